import type { AssistantMessage, ToolCall } from '../models/message.ts';
import { type Entry, filterEntries, type JournalMessage } from './journal.ts';

// Notices an agent that is getting nowhere.

const maxTurns = 1000;
const maxUnusableReplies = 3;
const repeatsBeforeWarning = 3;
const repeatsBeforeStopping = 5;
const maxCycleLength = 3;
const maxEntriesInTurn = 6;
const timings = /\d{1,9}\.\d+|\d{1,9} ?ms\b/g;

const warning =
  'You are repeating the same steps with the same results. Try something different, or submit what you have.';

/** Why the agent should be stopped, if so. `explain` may know better why a reply was unusable. */
export function findReasonToStop(
  attempt: Entry[],
  explain: (reply: AssistantMessage) => string | undefined,
): string | undefined {
  const results = filterEntries(attempt, 'results').filter(endsTurn);
  const latest = results.slice(-maxUnusableReplies);
  if (latest.length === maxUnusableReplies && latest.every((result) => !result.usable)) {
    const reply = filterEntries(attempt, 'reply').at(-1);
    const told = (reply && explain(reply.message)) ?? latest.at(-1)?.messages[0]?.text;
    return `${maxUnusableReplies} replies in a row could not be used. The last was told: ${told}`;
  }
  if (isRepeating(listTurns(attempt), repeatsBeforeStopping))
    return 'It is going in circles, repeating the same steps after a warning.';
  return results.length >= maxTurns ? `It has not finished in ${maxTurns} turns.` : undefined;
}

/** The message to add to these results, if they are what first makes a circle. */
export function warnOfCircle(attempt: Entry[], messages: JournalMessage[]): JournalMessage[] {
  const turns = listTurns([...attempt, { kind: 'results', messages, usable: true }]);
  const isNew =
    isRepeating(turns, repeatsBeforeWarning) &&
    !isRepeating(turns.slice(0, -1), repeatsBeforeWarning);
  return isNew ? [{ role: 'user', text: warning }] : [];
}

/** The latest turns, each as its calls and results, less the timings that differ from run to run. */
function listTurns(attempt: Entry[]): string[] {
  const turns: string[] = [];
  let calls: ToolCall[] = [];
  for (const entry of attempt.slice(-maxEntriesInTurn * maxCycleLength * repeatsBeforeStopping)) {
    if (entry.kind === 'reply') calls = entry.message.calls;
    if (entry.kind !== 'results' || !endsTurn(entry)) continue;
    const results = entry.messages
      .filter((message) => message.role === 'tool')
      .map(({ text }) => text.replaceAll(timings, ''));
    turns.push(JSON.stringify([calls.map((call) => [call.name, call.arguments]), results]));
  }
  return turns;
}

/** False after a partial reply, to which nothing was answered. */
function endsTurn(results: { messages: JournalMessage[] }): boolean {
  return results.messages.length > 0;
}

function isRepeating(turns: string[], times: number): boolean {
  for (let cycle = 1; cycle <= maxCycleLength && cycle * times <= turns.length; cycle++) {
    if (turns.slice(-cycle * times).every((turn, index, latest) => turn === latest[index % cycle]))
      return true;
  }
  return false;
}
