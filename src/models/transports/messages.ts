import Anthropic from '@anthropic-ai/sdk';
import { ModelError, parseModelError } from '../errors.ts';
import { type AssistantMessage, getImages, getText, type Message, type Part } from '../message.ts';
import { maxCap } from '../quirks.ts';
import type { Draft } from '../model.ts';
import {
  buildClientOptions,
  type Call,
  createIncompleteError,
  getRawItems,
  isJsonBody,
  toValidArguments,
  type Turn,
} from './transport.ts';

/** Calls Anthropic's Messages API. */
export async function send(call: Call): Promise<Turn> {
  const client = new Anthropic({ ...buildClientOptions(call, 'anthropic'), authToken: null });
  // `messages.create` prints warnings about old models to the console.
  const posted = client.post<AsyncIterable<Anthropic.RawMessageStreamEvent>>('/v1/messages', {
    body: buildBody(call),
    stream: true,
  });
  const { data: stream, response } = await posted.withResponse();
  return toTurn(
    isJsonBody(response)
      ? ((await response.json()) as ReceivedMessage)
      : await collectStream(stream, call),
  );
}

function buildBody(call: Call): Anthropic.MessageCreateParamsStreaming {
  const { endpoint, request, effort, cap = maxCap, breakpoints } = call;
  const cache_control = breakpoints && ({ type: 'ephemeral' } as const);
  return {
    model: endpoint.model,
    stream: true,
    max_tokens: cap,
    // One cache breakpoint follows the system prompt, which all agents of a role share. The other
    // moves with the conversation.
    system: [{ type: 'text', text: request.system, cache_control }],
    cache_control,
    tools: request.tools.map(({ parameters, ...tool }) => ({
      ...tool,
      input_schema: { ...parameters, type: 'object' },
    })),
    messages: toMessages(call),
    ...(effort && { output_config: { effort } }),
  };
}

export function toMessages({ request, endpoint, breakpoints }: Call): Anthropic.MessageParam[] {
  const turns: { role: 'user' | 'assistant'; content: Anthropic.ContentBlockParam[] }[] = [];
  // Another model's call ids may repeat from turn to turn, or hold characters that Anthropic
  // refuses.
  const renamed = new Map<string, string>();

  function rebuild({ text, calls }: AssistantMessage): Anthropic.ContentBlockParam[] {
    const uses = calls.map((call, index): Anthropic.ToolUseBlockParam => {
      const id = `call_${turns.length}_${index}`;
      renamed.set(call.id, id);
      return {
        type: 'tool_use',
        id,
        name: call.name,
        input: JSON.parse(toValidArguments(call.arguments)),
      };
    });
    return [...toTextBlocks(text), ...uses];
  }

  function convertMessage(message: Message): Anthropic.ContentBlockParam[] {
    switch (message.role) {
      case 'user':
        return toBlocks(message.parts, breakpoints?.parts);
      case 'tool':
        return [
          {
            type: 'tool_result',
            tool_use_id: renamed.get(message.callId) ?? message.callId,
            content:
              getImages(message.parts).length > 0
                ? toBlocks(message.parts)
                : getText(message.parts),
          },
        ];
      case 'assistant':
        renamed.clear();
        return dropTrailingThinking(
          getRawItems<Anthropic.ContentBlockParam[]>(message, endpoint) ?? rebuild(message),
        );
    }
  }

  for (const message of request.messages) {
    const role = message.role === 'assistant' ? 'assistant' : 'user';
    const content = convertMessage(message);
    const last = turns.at(-1);
    if (last?.role === role) last.content.push(...content);
    else if (content.length > 0) turns.push({ role, content: [...content] });
  }
  return turns;
}

/** Drops thinking that nothing follows, which the API rejects. */
function dropTrailingThinking(
  blocks: Anthropic.ContentBlockParam[],
): Anthropic.ContentBlockParam[] {
  return blocks.slice(0, blocks.findLastIndex(({ type }) => !type.endsWith('thinking')) + 1);
}

function toBlocks(
  parts: Part[],
  marked: Part[] = [],
): (Anthropic.TextBlockParam | Anthropic.ImageBlockParam)[] {
  return parts.flatMap<Anthropic.TextBlockParam | Anthropic.ImageBlockParam>((part) =>
    part.type === 'text'
      ? toTextBlocks(part.text).map((block) =>
          marked.includes(part) ? { ...block, cache_control: { type: 'ephemeral' } } : block,
        )
      : { type: 'image', source: { type: 'base64', media_type: part.mediaType, data: part.data } },
  );
}

/** Converts text to blocks, leaving out an empty one, which the API rejects. */
function toTextBlocks(text: string): Anthropic.TextBlockParam[] {
  return text.trim() ? [{ type: 'text', text }] : [];
}

export interface ReceivedMessage extends Pick<Anthropic.Message, 'content' | 'stop_reason'> {
  usage?: Partial<Anthropic.MessageDeltaUsage>;
  error?: unknown;
  /** Each streamed call's arguments as the model wrote them, by block index. */
  written?: string[];
}

/** Joins a stream into the message that it carries. */
export async function collectStream(
  events: AsyncIterable<Anthropic.RawMessageStreamEvent>,
  { http, onStart, request }: Pick<Call, 'http' | 'onStart' | 'request'>,
): Promise<ReceivedMessage> {
  const content: Anthropic.ContentBlock[] = [];
  const written: string[] = [];
  const message: ReceivedMessage = { content, written, stop_reason: null };
  for await (const event of events) {
    switch (event.type) {
      case 'message_start':
        onStart();
        message.usage = event.message.usage;
        break;
      case 'content_block_start':
        content[event.index] = event.content_block;
        break;
      case 'content_block_delta': {
        const { index, delta } = event;
        if (delta.type === 'input_json_delta')
          written[index] = (written[index] ?? '') + delta.partial_json;
        else appendDelta(content[index], delta);
        http.countOutput(
          'text' in delta
            ? delta.text.length
            : 'partial_json' in delta
              ? delta.partial_json.length
              : 0,
        );
        request.onPiece?.(() => toDraft(content, written));
        break;
      }
      case 'message_delta':
        message.stop_reason = event.delta.stop_reason;
        message.usage = {
          ...message.usage,
          ...Object.fromEntries(Object.entries(event.usage ?? {}).filter(([, count]) => count)),
        };
        break;
      case 'message_stop':
        return message;
    }
  }
  throw createIncompleteError();
}

function toDraft(content: Anthropic.ContentBlock[], written: string[]): Draft {
  return {
    text: content.map((block) => (block.type === 'text' ? block.text : '')).join(''),
    calls: content.flatMap((block, index) =>
      block.type === 'tool_use' ? [{ name: block.name, arguments: written[index] ?? '' }] : [],
    ),
  };
}

function appendDelta(
  block: Anthropic.ContentBlock | undefined,
  delta: Anthropic.RawContentBlockDelta,
): void {
  if (block?.type === 'text' && delta.type === 'text_delta') block.text += delta.text;
  if (block?.type === 'thinking' && delta.type === 'thinking_delta')
    block.thinking += delta.thinking;
  if (block?.type === 'thinking' && delta.type === 'signature_delta')
    block.signature = delta.signature;
}

export function toTurn({
  content,
  stop_reason,
  usage = {},
  error,
  written = [],
}: ReceivedMessage): Turn {
  if (error) throw parseModelError(undefined, error);
  if (!stop_reason) throw createIncompleteError();
  if (stop_reason === 'refusal')
    throw new ModelError('refusal', 'the model stopped with a refusal');
  if (stop_reason === 'model_context_window_exceeded')
    throw new ModelError('overflow', 'the context window is full');

  const getArguments = (block: Anthropic.ToolUseBlock, index: number): string =>
    written[index] || JSON.stringify(block.input);
  const truncated = stop_reason === 'max_tokens';
  const whole = truncated && content.at(-1)?.type === 'tool_use' ? content.slice(0, -1) : content;
  const cacheRead = usage.cache_read_input_tokens ?? 0;
  const cacheWrite = usage.cache_creation_input_tokens ?? 0;
  return {
    text: content.map((block) => (block.type === 'text' ? block.text : '')).join(''),
    calls: whole.flatMap((block, index) =>
      block.type === 'tool_use'
        ? [{ id: block.id, name: block.name, arguments: getArguments(block, index) }]
        : [],
    ),
    truncated,
    raw: whole
      .map((block, index) =>
        block.type === 'tool_use'
          ? { ...block, input: JSON.parse(toValidArguments(getArguments(block, index))) }
          : block,
      )
      .filter((block) => block.type !== 'text' || block.text.trim()),
    tokens: {
      input: (usage.input_tokens ?? 0) + cacheRead + cacheWrite,
      cacheRead,
      cacheWrite,
      output: usage.output_tokens ?? 0,
    },
  };
}
