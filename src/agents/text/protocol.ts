import { joinParagraphs } from '../../core/text.ts';
import { addUsage } from '../../core/usage.ts';
import type { Endpoint } from '../../models/endpoint.ts';
import { isModelError } from '../../models/errors.ts';
import { type AssistantMessage, type Message, toParts } from '../../models/message.ts';
import { type Model, type ModelRequest, type Reply, wrapModel } from '../../models/model.ts';
import type { TextContext, TextRequest } from './context.ts';
import { type Action, chooseFormat, type ParsedReply, type ReplyFormat } from './formats.ts';
import {
  hasReplied,
  readBeforeReplacing,
  readNote,
  toPlainHistory,
  type TurnNote,
} from './history.ts';

/**
 * The system prompt. Every agent has the same one, and its role comes last, so that a local server
 * can reuse its prompt cache.
 */
const system =
  'You are one of a team that turns a requirement into tested code. Do exactly what your task says.';

/** Sampling temperatures. A low one works best, but repeats the same wrong answer on a retry. */
const temperatures = { first: 0.2, retry: 0.6 };

const maxReplyLength = 200_000;
const tooLong: ParsedReply = { problem: 'It was too long, or repeated itself. Write less.' };

interface Prompt {
  format: ReplyFormat;
  messages: Message[];
  temperature: number;
}

/**
 * Adapts a model that cannot call tools: it is prompted in plain text, and its reply is parsed into
 * tool calls.
 */
export function withTextProtocol(model: Model, context: TextContext): Model {
  let acceptsTemperature = true;
  let acceptsSchemas = true;

  /** Sends the prompt. If the server rejects the temperature or the schema, retries without it. */
  async function ask(request: ModelRequest, prompt: Prompt): Promise<Reply> {
    const temperature = acceptsTemperature ? prompt.temperature : undefined;
    const replySchema = acceptsSchemas ? prompt.format.schema : undefined;
    try {
      return await model.complete({
        ...request,
        system,
        tools: [],
        messages: prompt.messages,
        temperature,
        replySchema,
      });
    } catch (error) {
      if (!isModelError(error, 'no-schema', 'rejected')) throw error;
      if (acceptsTemperature && error.message.includes('temperature')) acceptsTemperature = false;
      else if (replySchema) acceptsSchemas = false;
      else throw error;
      return ask(request, prompt);
    }
  }

  return wrapModel(model, async (original) => {
    const request = { ...original, context };
    const prompt = await buildPrompt(request);
    const reply = await ask(original, prompt);
    if (reply.kind === 'overflow' || reply.message.calls.length > 0) return reply;

    const { text } = reply.message;
    const parsed =
      reply.kind === 'truncated' || text.length > maxReplyLength
        ? tooLong
        : prompt.format.parse(text);
    const { actions, ...note } = await toActions(parsed, request);
    const calls = actions.map(({ name, args }, index) => ({
      id: `text_${request.messages.length}_${index}`,
      name,
      arguments: JSON.stringify(args),
    }));
    const items: TurnNote = { textProtocol: true, ...note };
    return {
      ...reply,
      message: { role: 'assistant', text, calls, raw: { model: getTextModelName(model), items } },
    };
  });
}

/**
 * Returns the `raw.model` of a text protocol turn. No model has this name, so the turn's note is
 * never sent to a server.
 */
function getTextModelName(model: Model): string {
  return `${model.name} in text`;
}

/**
 * Builds the next prompt from the conversation alone, so that a crash between the two parts of an
 * answer loses neither.
 */
async function buildPrompt(request: TextRequest): Promise<Prompt> {
  const last = request.messages.at(-1);
  if (last?.role === 'assistant' && readNote(last)?.isHalf)
    return buildFollowUp(last, { ...request, messages: request.messages.slice(0, -1) });

  const format = await chooseFormat(request);
  const isRetry = request.context.isRetry || hasReplied(request.messages);
  // Shown its own wrong file, a small model copies it, whatever it is told.
  const freshTask = await request.context.composeFreshTask();
  const history = freshTask
    ? request.messages.with(0, { role: 'user', parts: toParts(freshTask) })
    : request.messages;
  return {
    format,
    messages: toPlainHistory(
      history,
      joinParagraphs(request.context.role, format.instruction),
      format.replacesEarlier,
    ),
    temperature: temperatures[isRetry ? 'retry' : 'first'],
  };
}

async function buildFollowUp({ text }: AssistantMessage, earlier: TextRequest): Promise<Prompt> {
  const asked = await buildPrompt(earlier);
  const parsed = asked.format.parse(text);
  if (!('followUp' in parsed)) return asked;
  return {
    format: parsed.followUp,
    messages: [
      ...asked.messages,
      { role: 'assistant', text, calls: [] },
      { role: 'user', parts: toParts(parsed.followUp.instruction) },
    ],
    temperature: temperatures.first,
  };
}

async function toActions(
  parsed: ParsedReply,
  request: TextRequest,
): Promise<{ actions: Action[] } & Omit<TurnNote, 'textProtocol'>> {
  if ('followUp' in parsed) return { actions: [], isHalf: true };
  return 'actions' in parsed
    ? readBeforeReplacing(parsed.actions, request)
    : { actions: [], problem: parsed.problem };
}

/**
 * Whether each model on each server can call tools. It is shared by the process, so that only one
 * agent has to find out.
 */
const toolSupport = new Map<string, boolean>();

/**
 * Uses tool calls, and switches to the text protocol if the server rejects tools or the model
 * cannot call them.
 */
export function withTextFallback(model: Model, context: TextContext, endpoint: Endpoint): Model {
  const textModel = withTextProtocol(model, context);
  const key = `${endpoint.baseUrl} ${endpoint.model}`;

  function switchToText(request: ModelRequest, why: string): Promise<Reply> {
    const notice = `${model.name} ${why}, so troupe is switching to its text protocol (llm.tools: text)`;
    if (toolSupport.get(key) !== false) request.notify(notice);
    toolSupport.set(key, false);
    return textModel.complete(request);
  }

  /**
   * Whether the model seems to ignore its tools, which some servers accept but never show it. An
   * unknown server gets a second chance, as its model may be large.
   */
  function ignoresTools(reply: AssistantMessage, earlier: AssistantMessage[]): boolean {
    if (toolSupport.get(key) || [reply, ...earlier].some((turn) => turn.calls.length > 0))
      return false;
    // A truncated reply may have ended before its first call.
    if (reply.truncated) return false;
    return endpoint.local || (endpoint.custom && earlier.some((turn) => !turn.truncated));
  }

  async function complete(request: ModelRequest): Promise<Reply> {
    if (request.tools.length === 0) return model.complete(request);
    const earlier = request.messages.filter((message) => message.role === 'assistant');
    if (toolSupport.get(key) === false || earlier.at(-1)?.raw?.model === getTextModelName(model))
      return textModel.complete(request);

    let reply: Reply;
    try {
      reply = await model.complete(request);
    } catch (error) {
      if (!isModelError(error, 'no-tools')) throw error;
      return switchToText(request, `cannot call tools (${error.message})`);
    }
    if (reply.kind === 'overflow' || !ignoresTools(reply.message, earlier)) return reply;
    const again = await switchToText(request, 'answers without calling tools');
    return again.kind === 'overflow'
      ? again
      : { ...again, usage: addUsage(reply.usage, again.usage) };
  }

  return wrapModel(model, async (request) => {
    const reply = await complete(request);
    if (reply.kind === 'complete' && reply.message.calls.length > 0 && !readNote(reply.message))
      toolSupport.set(key, true);
    return reply;
  });
}
