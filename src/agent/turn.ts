import type { AssistantMessage, Message, ToolCall } from '../models/model.ts';
import { noteOf } from '../models/text/history.ts';
import { mask } from '../secrets.ts';
import type { Agent, Finished, Objection } from './agent.ts';
import { currentEffort, entriesOf } from './conversation.ts';
import { warningFor } from './progress-watch.ts';
import { parseArguments, ToolError } from './tools/tool.ts';

const mostObjections = 3;

type Ending<Submission> = Finished<Submission> | { objection: string } | { failure: string };

/** Acts on one reply, call by call, and journals what came of it. */
export async function takeTurn<Submission>(
  agent: Agent<Submission>,
  reply: { message: AssistantMessage; cut: boolean },
): Promise<void> {
  const { journal } = agent;
  if (noteOf(reply.message)?.isHalf)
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
  messages.push(...warningFor(currentEffort(journal.entries), messages));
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
  const raised = entriesOf(currentEffort(agent.journal.entries), 'results').flatMap(
    (results) => results.objection ?? [],
  );
  const isWorthRaising = ({ text, binding }: Objection): boolean =>
    raised.length < mostObjections && (binding || !raised.includes(mask(text)));

  // The model wrote `submit` before it could see that these had failed.
  const unseen = {
    text: `Part of this reply failed, so look before you submit again:\n${failedWrites.join('\n')}`,
  };
  if (failedWrites.length > 0 && isWorthRaising(unseen)) return { objection: unseen.text };

  const written = await agent.desk.tree();
  if (!agent.vet) return { submission, tree: written };
  agent.report('being checked');
  const { tree, objections } = await agent.vet(submission, written);
  if (tree !== written) await agent.desk.load(tree);

  const fresh = objections.filter(isWorthRaising);
  if (fresh[0]) return { objection: fresh[0].text };
  const binding = objections.find((objection) => objection.binding);
  return binding ? { failure: binding.text } : { submission, tree };
}
