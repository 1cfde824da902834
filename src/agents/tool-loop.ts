import { UserError } from '../core/errors.ts';
import { mask } from '../core/secrets.ts';
import type { AssistantMessage, Message, ModelRequest, ToolCall } from '../models/model.ts';
import type { Agent, Finished, Objection } from './agent.ts';
import {
  filterEntries,
  findLatestStep,
  getCurrentAttempt,
  getCurrentConversation,
  toMessages,
  writeRecap,
} from './journal.ts';
import { findReasonToStop, warnOfCircle } from './stalls.ts';
import { readNote } from './text/history.ts';
import { parseArguments, ToolError, toToolSpec } from './tools/tool.ts';

const charactersPerToken = 3;
const maxRoom = 150_000;
const maxOverflows = 4;

/**
 * Runs an agent until it submits. Each step follows from the journal's latest entry and ends by adding one, so a retried
 * activity goes on exactly where the last attempt stopped.
 */
export async function runAgent<Submission>(
  agent: Agent<Submission>,
): Promise<Finished<Submission>> {
  const { journal, labels, model } = agent;
  const earlier = findLatestStep(journal.entries);
  if (earlier && earlier.kind !== 'done') await journal.append({ kind: 'claim' });
  if (!earlier || earlier.kind === 'gave-up') await startConversation(agent, 0);

  for (;;) {
    agent.signal.throwIfAborted();
    const step = findLatestStep(journal.entries);
    if (step?.kind === 'done')
      return { submission: step.submission as Submission, tree: step.tree };
    if (step?.kind === 'gave-up')
      throw new UserError(`The ${labels.stage} agent (${model.name}) was stopped. ${step.reason}`);
    if (step?.kind === 'reply') {
      await takeTurn(agent, step);
      continue;
    }
    const reason = findReasonToStop(getCurrentAttempt(journal.entries));
    await (reason ? journal.append({ kind: 'gave-up', reason }) : askModel(agent));
  }
}

async function askModel<Submission>(agent: Agent<Submission>): Promise<void> {
  if (nearsWindow(agent)) await compact(agent, 0);
  for (let overflows = 0; overflows < maxOverflows; overflows++) {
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
  const tools = [...desk.tools, { name: 'submit', ...submit }].map(toToolSpec);
  const messages = toMessages(getCurrentConversation(journal.entries));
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
  const conversation = getCurrentConversation(journal.entries);
  const replies = filterEntries(conversation, 'reply');
  const latest = replies.at(-1);
  // A conversation of one turn would come back no shorter.
  if (!model.contextWindow || !latest || replies.length < 2) return false;
  const unsent: Message[] = filterEntries(conversation, 'results').at(-1)?.messages ?? [];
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
  const room = Math.min(maxRoom, windowCharacters / 3) / 3 ** squeeze;
  const parts = [await agent.prompt(room)];
  if (filterEntries(journal.entries, 'reply').length > 0)
    parts.push(writeRecap(journal.entries, await desk.changedFiles()));
  await journal.append({
    kind: 'prompt',
    system: mask(agent.system),
    text: mask(parts.join('\n\n')),
  });
}

const maxObjections = 3;

type Ending<Submission> = Finished<Submission> | { objection: string } | { failure: string };

/** Acts on one reply, call by call, and journals what came of it. */
async function takeTurn<Submission>(
  agent: Agent<Submission>,
  reply: { message: AssistantMessage; cut: boolean },
): Promise<void> {
  const { journal } = agent;
  if (readNote(reply.message)?.isHalf)
    return journal.append({ kind: 'results', messages: [], usable: true });
  if (reply.cut || reply.message.calls.length === 0) {
    const text = reply.cut
      ? 'Your reply was cut off at the output limit, so nothing in it was done. Do the work in smaller pieces.'
      : 'Your reply held no tool call, and only tool calls count. Go on with the task, and call `submit` with the result.';
    return journal.append({ kind: 'results', messages: [{ role: 'user', text }], usable: false });
  }

  const messages: Message[] = [];
  const failedWrites: string[] = [];
  let ending: Ending<Submission> | undefined;
  let usable = false;
  for (const call of reply.message.calls) {
    let text: string;
    try {
      if (ending) throw new ToolError('This came after `submit`, so it was not run.');
      if (call.name === 'submit') {
        ending = await considerSubmission(agent, call, failedWrites);
        text = answerTo(ending);
      } else {
        text = await agent.desk.use(call, agent.report);
      }
      usable = true;
    } catch (error) {
      if (!(error instanceof ToolError)) throw error;
      text = `Error: ${error.message}`;
      const tool = agent.desk.tools.find(({ name }) => name === call.name);
      if (tool?.effect === 'writes') failedWrites.push(error.message);
      // A missing file or a missed edit is ordinary work; only arguments that cannot be read count against the model.
      usable ||= tool !== undefined && !error.unreadable;
    }
    messages.push({ role: 'tool', callId: call.id, text: mask(text) });
  }

  if (ending && 'submission' in ending)
    return journal.append({ kind: 'done', ...ending, messages });
  messages.push(...warnOfCircle(getCurrentAttempt(journal.entries), messages));
  const objection = ending && 'objection' in ending ? mask(ending.objection) : undefined;
  await journal.append({ kind: 'results', messages, usable, objection });
  // Vetting may have put files back, which doing the calls again would not.
  if (ending) await agent.desk.save();
  if (ending && 'failure' in ending)
    await journal.append({ kind: 'gave-up', reason: mask(ending.failure) });
}

function answerTo(ending: Ending<unknown>): string {
  if ('objection' in ending) return `Not accepted. ${ending.objection}`;
  return 'failure' in ending ? ending.failure : 'Accepted.';
}

async function considerSubmission<Submission>(
  agent: Agent<Submission>,
  call: ToolCall,
  failedWrites: string[],
): Promise<Ending<Submission>> {
  const submission = parseArguments(call.arguments, agent.submit.parameters);
  const raised = filterEntries(getCurrentAttempt(agent.journal.entries), 'results').flatMap(
    (results) => results.objection ?? [],
  );
  const isWorthRaising = ({ text, binding }: Objection): boolean =>
    raised.length < maxObjections && (binding || !raised.includes(mask(text)));

  // The model wrote `submit` before it could see that these had failed.
  const unseen = {
    text: `Part of this reply failed, so look before you submit again:\n${failedWrites.join('\n')}`,
  };
  if (failedWrites.length > 0 && isWorthRaising(unseen)) return { objection: unseen.text };

  const written = await agent.desk.tree();
  if (!agent.validate) return { submission, tree: written };
  agent.report('being checked');
  const { tree, objections } = await agent.validate(submission, written);
  if (tree !== written) await agent.desk.load(tree);

  const fresh = objections.filter(isWorthRaising);
  if (fresh[0]) return { objection: fresh[0].text };
  const binding = objections.find((objection) => objection.binding);
  return binding ? { failure: binding.text } : { submission, tree };
}
