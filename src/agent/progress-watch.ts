import type { Message, ToolCall } from '../models/model.ts';
import { noteOf } from '../models/text/history.ts';
import { entriesOf } from './conversation.ts';
import type { Entry } from './journal.ts';

const mostTurns = 1000;
const mostUnusableReplies = 3;
const repeatsBeforeWarning = 3;
const repeatsBeforeStopping = 5;
const longestCycle = 3;
const mostEntriesInTurn = 6;
const timings = /\d{1,9}\.\d+|\d{1,9} ?ms\b/g;

const warning =
  'You are repeating the same steps with the same results. Try something different, or submit what you have.';

/** Why the agent should be stopped, if so. */
export function reasonToStop(effort: Entry[]): string | undefined {
  const results = entriesOf(effort, 'results').filter(endsTurn);
  const latest = results.slice(-mostUnusableReplies);
  if (latest.length === mostUnusableReplies && latest.every((result) => !result.usable)) {
    const reply = entriesOf(effort, 'reply').at(-1);
    const told = (reply && noteOf(reply.message)?.problem) ?? latest.at(-1)?.messages[0]?.text;
    return `${mostUnusableReplies} replies in a row could not be used. The last was told: ${told}`;
  }
  if (repeats(turnsOf(effort), repeatsBeforeStopping))
    return 'It is going in circles, repeating the same steps after a warning.';
  return results.length >= mostTurns ? `It has not finished in ${mostTurns} turns.` : undefined;
}

/** The message to add to these results, if they are what first makes a circle. */
export function warningFor(effort: Entry[], messages: Message[]): Message[] {
  const turns = turnsOf([...effort, { kind: 'results', messages, usable: true }]);
  const isNew =
    repeats(turns, repeatsBeforeWarning) && !repeats(turns.slice(0, -1), repeatsBeforeWarning);
  return isNew ? [{ role: 'user', text: warning }] : [];
}

/** The latest turns, each as its calls and results, less the timings that differ from run to run. */
function turnsOf(effort: Entry[]): string[] {
  const turns: string[] = [];
  let calls: ToolCall[] = [];
  for (const entry of effort.slice(-mostEntriesInTurn * longestCycle * repeatsBeforeStopping)) {
    if (entry.kind === 'reply') calls = entry.message.calls;
    if (entry.kind !== 'results' || !endsTurn(entry)) continue;
    const results = entry.messages
      .filter((message) => message.role === 'tool')
      .map(({ text }) => text.replaceAll(timings, ''));
    turns.push(JSON.stringify([calls.map((call) => [call.name, call.arguments]), results]));
  }
  return turns;
}

/** In the text protocol an answer may come in two replies, and nothing comes of the first. */
function endsTurn(results: { messages: Message[] }): boolean {
  return results.messages.length > 0;
}

function repeats(turns: string[], times: number): boolean {
  for (let cycle = 1; cycle <= longestCycle && cycle * times <= turns.length; cycle++) {
    if (turns.slice(-cycle * times).every((turn, index, latest) => turn === latest[index % cycle]))
      return true;
  }
  return false;
}
