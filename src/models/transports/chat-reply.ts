import { randomBytes } from 'node:crypto';
import { ModelError, parseModelError } from '../fault.ts';
import type { ToolCall } from '../message.ts';
import type { Line } from './line.ts';
import { endedEarly, type Tokens, type Turn } from './transport.ts';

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
}

/** The reasoning that came with a turn: fields of the message, and Gemini's signature on each call. */
export interface ChatRaw {
  fields: Pick<Delta, 'reasoning' | 'reasoning_content' | 'reasoning_details' | 'extra_content'>;
  callExtras: unknown[];
}

/** Joins the pieces of one Chat Completions reply. */
export class ChatReply {
  text = '';
  private refusal = '';
  private finish: string | undefined;
  private usage: ChatUsage = {};
  private readonly calls: (ToolCall & { index?: number; extra?: unknown })[] = [];
  private readonly fields: ChatRaw['fields'] = {};

  constructor(private readonly line: Line) {}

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
    this.line.wrote(text.length);
    this.text += text;
    this.refusal += delta.refusal ?? '';
    this.addReasoning(delta);
    for (const piece of delta.tool_calls ?? []) this.addCall(piece, !choice?.delta);
  }

  end(finish = this.finish): Turn {
    if (this.refusal || finish?.startsWith('content_filter'))
      throw new ModelError('refusal', this.refusal || 'content filter');
    if (!finish || /error|abort|insufficient|malformed/i.test(finish)) throw endedEarly();
    const callExtras = this.calls.map((call) => call.extra);
    const reasoned = Object.keys(this.fields).length > 0 || callExtras.some(Boolean);
    return {
      text: this.text,
      calls: this.calls.map((call) => ({
        id: call.id || newCallId(),
        name: call.name,
        arguments: call.arguments || '{}',
      })),
      cut: /length|max_tokens/i.test(finish),
      raw: reasoned ? ({ fields: this.fields, callExtras } satisfies ChatRaw) : undefined,
      tokens: tokensOf(this.usage),
      usd: this.usage.cost,
    };
  }

  private addCall(piece: CallPiece, whole: boolean): void {
    const { name, arguments: args } = piece.function ?? {};
    let call = whole ? undefined : this.callContinuedBy(piece);
    if (!call) this.calls.push((call = { index: piece.index, id: '', name: '', arguments: '' }));
    const fragment = typeof args === 'object' && args ? JSON.stringify(args) : String(args ?? '');
    this.line.wrote(fragment.length + (name?.length ?? 0));
    call.id ||= piece.id ?? '';
    call.name ||= name ?? '';
    call.arguments += fragment;
    call.extra ??= piece.extra_content;
  }

  /** Some servers number every call 0 or not at all, and some give no ids. */
  private callContinuedBy({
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

/** OpenRouter streams one block of reasoning in many pieces, and wants it back whole. */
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

function tokensOf(usage: ChatUsage): Tokens {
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

function newCallId(): string {
  return `call_${randomBytes(8).toString('hex')}`;
}
