import { ModelError, parseModelError } from '../fault.ts';
import type { Line } from './line.ts';
import { endedEarly, type Turn, wellFormed } from './transport.ts';
import type Anthropic from '@anthropic-ai/sdk';

export interface Received extends Pick<Anthropic.Message, 'content' | 'stop_reason'> {
  usage?: Partial<Anthropic.MessageDeltaUsage>;
  error?: unknown;
  /** Each streamed call's arguments as the model wrote them, by the place of its block. */
  written?: string[];
}

/** Joins a stream into the message that it carries. */
export async function collect(
  events: AsyncIterable<Anthropic.RawMessageStreamEvent>,
  line: Line,
): Promise<Received> {
  const content: Anthropic.ContentBlock[] = [];
  const written: string[] = [];
  const message: Received = { content, written, stop_reason: null };
  for await (const event of events) {
    switch (event.type) {
      case 'message_start':
        message.usage = event.message.usage;
        break;
      case 'content_block_start':
        content[event.index] = event.content_block;
        break;
      case 'content_block_delta': {
        const { index, delta } = event;
        if (delta.type === 'input_json_delta')
          written[index] = (written[index] ?? '') + delta.partial_json;
        else extend(content[index], delta);
        line.wrote(
          'text' in delta
            ? delta.text.length
            : 'partial_json' in delta
              ? delta.partial_json.length
              : 0,
        );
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
  throw endedEarly();
}

function extend(
  block: Anthropic.ContentBlock | undefined,
  delta: Anthropic.RawContentBlockDelta,
): void {
  if (block?.type === 'text' && delta.type === 'text_delta') block.text += delta.text;
  if (block?.type === 'thinking' && delta.type === 'thinking_delta')
    block.thinking += delta.thinking;
  if (block?.type === 'thinking' && delta.type === 'signature_delta')
    block.signature = delta.signature;
}

export function turnOf({ content, stop_reason, usage = {}, error, written = [] }: Received): Turn {
  if (error) throw parseModelError(undefined, error);
  if (!stop_reason) throw endedEarly();
  if (stop_reason === 'refusal')
    throw new ModelError('refusal', 'the model stopped with a refusal');
  if (stop_reason === 'model_context_window_exceeded')
    throw new ModelError('overflow', 'the context window is full');

  const argumentsOf = (block: Anthropic.ToolUseBlock, index: number): string =>
    written[index] || JSON.stringify(block.input);
  const cacheRead = usage.cache_read_input_tokens ?? 0;
  const cacheWrite = usage.cache_creation_input_tokens ?? 0;
  return {
    text: content.map((block) => (block.type === 'text' ? block.text : '')).join(''),
    calls: content.flatMap((block, index) =>
      block.type === 'tool_use'
        ? [{ id: block.id, name: block.name, arguments: argumentsOf(block, index) }]
        : [],
    ),
    cut: stop_reason === 'max_tokens',
    raw: content
      .map((block, index) =>
        block.type === 'tool_use'
          ? { ...block, input: JSON.parse(wellFormed(argumentsOf(block, index))) }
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
