import { UserError } from '../errors.ts';
import type { Message, ModelRequest } from '../models/model.ts';
import { mask } from '../secrets.ts';
import type { Agent, Finished } from './agent.ts';
import {
  currentConversation,
  currentEffort,
  entriesOf,
  latestStep,
  messagesOf,
  recap,
} from './conversation.ts';
import { reasonToStop } from './progress-watch.ts';
import { specOf } from './tools/tool.ts';
import { takeTurn } from './turn.ts';

const charactersPerToken = 3;
const mostRoom = 150_000;
const mostOverflows = 4;

/**
 * Runs an agent until it submits. Each step follows from the journal's latest entry and ends by adding one, so a retried
 * activity goes on exactly where the last attempt stopped.
 */
export async function runAgent<Submission>(
  agent: Agent<Submission>,
): Promise<Finished<Submission>> {
  const { journal, labels, model } = agent;
  const earlier = latestStep(journal.entries);
  if (earlier && earlier.kind !== 'done') await journal.append({ kind: 'claim' });
  if (!earlier || earlier.kind === 'gave-up') await startConversation(agent, 0);

  for (;;) {
    agent.signal.throwIfAborted();
    const step = latestStep(journal.entries);
    if (step?.kind === 'done')
      return { submission: step.submission as Submission, tree: step.tree };
    if (step?.kind === 'gave-up')
      throw new UserError(`The ${labels.stage} agent (${model.name}) was stopped. ${step.reason}`);
    if (step?.kind === 'reply') {
      await takeTurn(agent, step);
      continue;
    }
    const reason = reasonToStop(currentEffort(journal.entries));
    await (reason ? journal.append({ kind: 'gave-up', reason }) : askModel(agent));
  }
}

async function askModel<Submission>(agent: Agent<Submission>): Promise<void> {
  if (nearsWindow(agent)) await compact(agent, 0);
  for (let overflows = 0; overflows < mostOverflows; overflows++) {
    agent.report('thinking');
    const replying = agent.model.complete(requestOf(agent));
    agent.desk.prepare();
    const reply = await replying;
    if (reply.kind !== 'overflow') {
      const { message, model, usage } = reply;
      const masked = JSON.parse(mask(JSON.stringify(message)));
      return agent.journal.append({
        kind: 'reply',
        message: masked,
        cut: reply.kind === 'cut',
        model,
        usage,
      });
    }
    await compact(agent, overflows + 1);
  }
  throw new UserError(
    `The task does not fit the context window of ${agent.model.name}. Retry with a model that has a larger one.`,
  );
}

function requestOf<Submission>({
  journal,
  desk,
  submit,
  system,
  aids,
  labels,
  signal,
  notify,
}: Agent<Submission>): ModelRequest {
  const tools = [...desk.tools, { name: 'submit', ...submit }].map(specOf);
  const messages = messagesOf(currentConversation(journal.entries));
  return {
    system: mask(system),
    aids: { ...aids, brief: mask(aids.brief) },
    tools,
    messages,
    labels,
    signal,
    notify,
  };
}

function nearsWindow<Submission>({ journal, model }: Agent<Submission>): boolean {
  const conversation = currentConversation(journal.entries);
  const replies = entriesOf(conversation, 'reply');
  const latest = replies.at(-1);
  // A conversation of one turn would come back no shorter.
  if (!model.contextWindow || !latest || replies.length < 2) return false;
  const unsent: Message[] = entriesOf(conversation, 'results').at(-1)?.messages ?? [];
  const tokens =
    latest.usage.inputTokens +
    latest.usage.outputTokens +
    JSON.stringify(unsent).length / charactersPerToken;
  return tokens > model.contextWindow - Math.min(16_384, model.contextWindow / 4);
}

/** Providers refuse edited history, so a long conversation is replaced: the whole task again, and a recap. */
function compact<Submission>(agent: Agent<Submission>, squeeze: number): Promise<void> {
  agent.notify("The conversation is too long for the model's window; going on from a recap");
  return startConversation(agent, squeeze);
}

async function startConversation<Submission>(
  agent: Agent<Submission>,
  squeeze: number,
): Promise<void> {
  const { journal, model, desk } = agent;
  const windowCharacters = (model.contextWindow ?? Infinity) * charactersPerToken;
  // The material gets a third of the window, and a third of that again after each overflow.
  const room = Math.min(mostRoom, windowCharacters / 3) / 3 ** squeeze;
  const parts = [await agent.prompt(room)];
  if (entriesOf(journal.entries, 'reply').length > 0)
    parts.push(recap(journal.entries, await desk.changedFiles()));
  await journal.append({
    kind: 'prompt',
    system: mask(agent.system),
    text: mask(parts.join('\n\n')),
  });
}
