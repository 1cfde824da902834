import { randomBytes } from 'node:crypto';
import OpenAI from 'openai';
import type {
  ChatCompletionContentPart,
  ChatCompletionCreateParamsStreaming,
  ChatCompletionMessageParam,
} from 'openai/resources/chat/completions';
import { type Endpoint, isOpenRouter } from '../endpoint.ts';
import { ModelError, parseModelError } from '../errors.ts';
import {
  type AssistantMessage,
  getImages,
  getText,
  type Image,
  type Message,
  type Part,
  toDataUrl,
  type ToolCall,
} from '../message.ts';
import type { Draft } from '../model.ts';
import type { HttpClient } from './http.ts';
import {
  buildClientOptions,
  type Call,
  createIncompleteError,
  getRawItems,
  isJsonBody,
  type Tokens,
  toValidArguments,
  type Turn,
} from './transport.ts';

/** Calls the Chat Completions API, of OpenAI or of a compatible server. */
export async function send(call: Call): Promise<Turn> {
  const client = new OpenAI(buildClientOptions(call, 'openai'));
  const { data: stream, response } = await client.chat.completions
    .create(buildBody(call))
    .withResponse();
  const reply = new ChatReply(call.http);
  const mayBeSmall = call.endpoint.local || call.request.tools.length === 0;
  const isLooping = createLoopDetector();
  for await (const chunk of isJsonBody(response) ? [await response.json()] : stream) {
    reply.add(chunk as ChatChunk);
    if (reply.hasStarted) call.onStart();
    call.request.onPiece?.(() => reply.toDraft());
    if (mayBeSmall && isLooping(reply.text)) return reply.end('length');
  }
  return reply.end();
}

function buildBody(call: Call): ChatCompletionCreateParamsStreaming {
  const { endpoint, request, effort, quirks, cap, breakpoints } = call;
  const { system, messages, tools, replySchema, temperature } = request;
  return {
    model: endpoint.model,
    stream: true,
    ...(!quirks.refused.includes('stream-options') && { stream_options: { include_usage: true } }),
    ...(cap && { [quirks.capField]: cap }),
    messages: [
      { role: 'system', content: system },
      ...moveImagesOutOfResults(messages).map((message) => toChat(message, call)),
    ],
    ...(tools.length > 0 && { tools: tools.map((tool) => ({ type: 'function', function: tool })) }),
    ...(replySchema && {
      response_format: { type: 'json_schema', json_schema: { name: 'reply', schema: replySchema } },
    }),
    ...(temperature !== undefined && !effort && { temperature }),
    ...(effort &&
      (isOpenRouter(endpoint) ? { reasoning: { effort } } : { reasoning_effort: effort })),
    ...(breakpoints &&
      endpoint.model.startsWith('anthropic/') && {
        cache_control: { type: 'ephemeral' },
      }),
    // On a CPU, reading a long prompt would otherwise look like a stall.
    ...(endpoint.provider === 'llamacpp' && { return_progress: true }),
  };
}

/**
 * Moves images from tool results to a user message after the last result, since a result can hold
 * only text in this API.
 */
function moveImagesOutOfResults(messages: Message[]): Message[] {
  const waiting: Image[] = [];
  return messages.flatMap((message, index): Message[] => {
    if (message.role === 'tool') waiting.push(...getImages(message.parts));
    const isDue = waiting.length > 0 && messages[index + 1]?.role !== 'tool';
    return isDue ? [message, { role: 'user', parts: waiting.splice(0) }] : [message];
  });
}

/**
 * Converts parts to message content. Plain text becomes a string, which is all that some servers
 * accept.
 */
function toContent(
  parts: Part[],
  { endpoint, breakpoints }: Call,
): string | ChatCompletionContentPart[] {
  const isMarked = (part: Part): boolean => breakpoints?.parts.includes(part) ?? false;
  if (getImages(parts).length === 0 && !parts.some(isMarked)) return getText(parts);
  // OpenRouter translates Anthropic's mark for every provider.
  const mark = isOpenRouter(endpoint)
    ? { cache_control: { type: 'ephemeral' } }
    : { prompt_cache_breakpoint: { mode: 'explicit' as const } };
  return parts.map((part) =>
    part.type === 'text'
      ? { type: 'text', text: part.text, ...(isMarked(part) && mark) }
      : { type: 'image_url', image_url: { url: toDataUrl(part) } },
  );
}

function toChat(message: Message, call: Call): ChatCompletionMessageParam {
  switch (message.role) {
    case 'user':
      return { role: 'user', content: toContent(message.parts, call) };
    case 'tool':
      return { role: 'tool', tool_call_id: message.callId, content: getText(message.parts) };
    case 'assistant':
      return toAssistant(message, call.endpoint);
  }
}

/** The placeholder signature that Gemini accepts on another model's call. */
const placeholderSignature = { google: { thought_signature: 'skip_thought_signature_validator' } };

function toAssistant(message: AssistantMessage, endpoint: Endpoint): ChatCompletionMessageParam {
  const items = getRawItems<ChatRaw | unknown[]>(message, endpoint);
  // A list is a turn that came through the Responses API.
  const raw = Array.isArray(items) ? undefined : items;
  const calls = message.calls.map(({ id, name, arguments: args }, index) => ({
    id,
    type: 'function' as const,
    function: { name, arguments: toValidArguments(args) },
    extra_content: raw
      ? (raw.callExtras[index] ?? undefined)
      : endpoint.provider === 'gemini'
        ? placeholderSignature
        : undefined,
  }));
  if (calls.length === 0)
    return { role: 'assistant', content: message.text || '(no reply)', ...raw?.fields };
  return { role: 'assistant', content: message.text, tool_calls: calls, ...raw?.fields };
}

/** A piece of a stream or a whole body, with the fields that servers add to OpenAI's. */
export interface ChatChunk {
  choices?:
    { delta?: Delta; message?: Delta; finish_reason?: string | null; error?: unknown }[] | null;
  usage?: ChatUsage | null;
  x_groq?: { usage?: ChatUsage };
  error?: unknown;
}

interface Delta {
  content?: string | { type: string; text?: string }[] | null;
  refusal?: string | null;
  tool_calls?: CallPiece[] | null;
  reasoning?: string | null;
  reasoning_content?: string | null;
  reasoning_details?: Detail[] | null;
  extra_content?: unknown;
}

interface CallPiece {
  index?: number;
  id?: string | null;
  function?: { name?: string | null; arguments?: unknown };
  extra_content?: unknown;
}

type Detail = {
  type?: string;
  index?: number;
  text?: string;
  summary?: string;
  signature?: string;
};

interface ChatUsage {
  prompt_tokens?: number;
  completion_tokens?: number;
  total_tokens?: number;
  prompt_tokens_details?: { cached_tokens?: number; cache_write_tokens?: number } | null;
  cost?: number;
  is_byok?: boolean;
  cost_details?: { upstream_inference_cost?: number | null } | null;
}

/**
 * The reasoning that came with a turn: fields of the message, and Gemini's signature on each call.
 */
export interface ChatRaw {
  fields: Pick<Delta, 'reasoning' | 'reasoning_content' | 'reasoning_details' | 'extra_content'>;
  callExtras: unknown[];
}

/** Joins the pieces of one Chat Completions reply. */
class ChatReply {
  text = '';
  private refusal = '';
  private finish: string | undefined;
  private usage: ChatUsage = {};
  private readonly calls: (ToolCall & { index?: number; extra?: unknown })[] = [];
  private readonly fields: ChatRaw['fields'] = {};

  constructor(private readonly http: HttpClient) {}

  get hasStarted(): boolean {
    return this.text !== '' || this.calls.length > 0 || Object.keys(this.fields).length > 0;
  }

  add(chunk: ChatChunk): void {
    const choice = chunk.choices?.[0];
    const error = chunk.error ?? choice?.error;
    if (error) throw parseModelError(undefined, error);
    this.usage = chunk.usage ?? chunk.x_groq?.usage ?? this.usage;
    this.finish = choice?.finish_reason || this.finish;

    const delta = choice?.delta ?? choice?.message ?? {};
    const text = Array.isArray(delta.content)
      ? delta.content.map((part) => part.text ?? '').join('')
      : (delta.content ?? '');
    this.http.countOutput(text.length);
    this.text += text;
    this.refusal += delta.refusal ?? '';
    this.addReasoning(delta);
    for (const piece of delta.tool_calls ?? []) this.addCall(piece, !choice?.delta);
  }

  toDraft(): Draft {
    const calls = this.calls.map(({ name, arguments: args }) => ({ name, arguments: args }));
    return { text: this.text, calls };
  }

  end(finish = this.finish): Turn {
    if (this.refusal || finish?.startsWith('content_filter'))
      throw new ModelError('refusal', this.refusal || 'content filter');
    if (!finish || /error|abort|insufficient|malformed/i.test(finish))
      throw createIncompleteError();
    const truncated = /length|max_tokens/i.test(finish);
    // Some servers close the JSON of the call that was cut, so it may look whole.
    const calls = truncated ? this.calls.slice(0, -1) : this.calls;
    const callExtras = calls.map((call) => call.extra);
    const reasoned = Object.keys(this.fields).length > 0 || callExtras.some(Boolean);
    return {
      text: this.text,
      calls: calls.map((call) => ({
        id: call.id || createCallId(),
        name: call.name,
        arguments: call.arguments || '{}',
      })),
      truncated,
      raw: reasoned ? ({ fields: this.fields, callExtras } satisfies ChatRaw) : undefined,
      tokens: toTokens(this.usage),
      usd: readCost(this.usage),
    };
  }

  private addCall(piece: CallPiece, whole: boolean): void {
    const { name, arguments: args } = piece.function ?? {};
    let call = whole ? undefined : this.findContinuedCall(piece);
    if (!call) this.calls.push((call = { index: piece.index, id: '', name: '', arguments: '' }));
    const fragment = typeof args === 'object' && args ? JSON.stringify(args) : String(args ?? '');
    this.http.countOutput(fragment.length + (name?.length ?? 0));
    call.id ||= piece.id ?? '';
    call.name ||= name ?? '';
    call.arguments += fragment;
    call.extra ??= piece.extra_content;
  }

  /**
   * Finds the call that a piece continues. Some servers number every call 0 or not at all, and some
   * give no ids.
   */
  private findContinuedCall({
    index,
    id,
    function: named,
  }: CallPiece): (typeof this.calls)[number] | undefined {
    if (index === undefined && id) return this.calls.findLast((call) => call.id === id);
    if (index === undefined) return named?.name ? undefined : this.calls.at(-1);
    const call = this.calls.findLast((earlier) => earlier.index === index);
    return named?.name && id && call?.id && call.id !== id ? undefined : call;
  }

  private addReasoning(delta: Delta): void {
    for (const field of ['reasoning', 'reasoning_content'] as const) {
      if (delta[field]) this.fields[field] = (this.fields[field] ?? '') + delta[field];
    }
    if (delta.extra_content) this.fields.extra_content = delta.extra_content;
    for (const detail of delta.reasoning_details ?? [])
      addDetail((this.fields.reasoning_details ??= []), detail);
  }
}

/**
 * Appends a piece of reasoning. OpenRouter streams one block in many pieces, and expects it back
 * whole.
 */
function addDetail(details: Detail[], piece: Detail): void {
  const last = details.at(-1);
  const field = piece.type === 'reasoning.summary' ? 'summary' : 'text';
  if (
    last &&
    last.type === piece.type &&
    last.index === piece.index &&
    piece.type !== 'reasoning.encrypted'
  ) {
    const joined = (last[field] ?? '') + (piece[field] ?? '');
    Object.assign(last, piece, { [field]: joined, signature: piece.signature || last.signature });
  } else {
    details.push(piece);
  }
}

function toTokens(usage: ChatUsage): Tokens {
  const input = usage.prompt_tokens ?? 0;
  return {
    input,
    cacheRead: usage.prompt_tokens_details?.cached_tokens ?? 0,
    cacheWrite: usage.prompt_tokens_details?.cache_write_tokens ?? 0,
    // Gemini bills thinking as output, but counts it only in the total.
    output: Math.max(
      usage.completion_tokens ?? 0,
      input > 0 ? (usage.total_tokens ?? 0) - input : 0,
    ),
  };
}

/** OpenRouter's cost. With the user's own key for the provider, `cost` is only OpenRouter's fee. */
function readCost({ cost, is_byok, cost_details }: ChatUsage): number | undefined {
  const upstream = is_byok ? cost_details?.upstream_inference_cost : 0;
  const total = typeof cost === 'number' && typeof upstream === 'number' ? cost + upstream : -1;
  return total >= 0 ? total : undefined;
}

function createCallId(): string {
  return `call_${randomBytes(8).toString('hex')}`;
}

const loopWindow = 3000;
const maxLoopPeriod = loopWindow / 3;
const loopCheckInterval = 200;

/**
 * Returns a function that detects repetition at the end of a growing text. A small model that
 * starts to repeat itself continues until its context window is full.
 */
function createLoopDetector(): (text: string) => boolean {
  let nextCheck = loopWindow;
  return (text) => {
    if (text.length < nextCheck) return false;
    nextCheck = text.length + loopCheckInterval;
    // Loops often count as they go: test_1, test_2, …
    const tail = text.slice(-loopWindow).replace(/\d+/g, '0');
    for (let period = 1; period <= Math.min(maxLoopPeriod, tail.length / 3); period++) {
      if (tail.startsWith(tail.slice(period))) return true;
    }
    return false;
  };
}
