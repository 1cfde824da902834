import { addUsage } from '../../core/usage.ts';
import type { Endpoint } from '../../models/endpoint.ts';
import { isModelError } from '../../models/fault.ts';
import type { AssistantMessage } from '../../models/message.ts';
import type { Model, ModelRequest, Reply } from '../../models/model.ts';
import { wrapModel } from '../../models/wrap.ts';
import type { TextContext } from './context.ts';
import { readNote } from './history.ts';
import { textNameOf, withTextProtocol } from './protocol.ts';

/** What this process has learnt about each model on each server, so that every agent need not find it out again. */
const callsTools = new Map<string, boolean>();

/** Uses tool calls, and changes to the text protocol if the server refuses tools or the model proves unable to call them. */
export function withTextWhenNeeded(model: Model, context: TextContext, endpoint: Endpoint): Model {
  const inText = withTextProtocol(model, context);
  const key = `${endpoint.baseUrl} ${endpoint.model}`;

  function changeToText(request: ModelRequest, why: string): Promise<Reply> {
    const notice = `${model.name} ${why}, so troupe is changing to its text protocol (llm.tools: text)`;
    if (callsTools.get(key) !== false) request.notify(notice);
    callsTools.set(key, false);
    return inText.complete(request);
  }

  /** Some servers take tools and never show them to the model. An unknown server gets a second chance, as its model may be large. */
  function ignoresTools(reply: AssistantMessage, earlier: AssistantMessage[]): boolean {
    if (callsTools.get(key) || [reply, ...earlier].some((turn) => turn.calls.length > 0))
      return false;
    return endpoint.local || (endpoint.custom && earlier.length > 0);
  }

  async function complete(request: ModelRequest): Promise<Reply> {
    if (request.tools.length === 0) return model.complete(request);
    const earlier = request.messages.filter((message) => message.role === 'assistant');
    if (callsTools.get(key) === false || earlier.at(-1)?.raw?.model === textNameOf(model))
      return inText.complete(request);

    let reply: Reply;
    try {
      reply = await model.complete(request);
    } catch (error) {
      if (!isModelError(error, 'no-tools')) throw error;
      return changeToText(request, `cannot call tools (${error.message})`);
    }
    if (reply.kind === 'overflow' || !ignoresTools(reply.message, earlier)) return reply;
    const again = await changeToText(request, 'answers without calling tools');
    return again.kind === 'overflow'
      ? again
      : { ...again, usage: addUsage(reply.usage, again.usage) };
  }

  return wrapModel(model, async (request) => {
    const reply = await complete(request);
    if (reply.kind === 'complete' && reply.message.calls.length > 0 && !readNote(reply.message))
      callsTools.set(key, true);
    return reply;
  });
}
