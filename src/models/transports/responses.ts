import { createHash } from 'node:crypto';
import OpenAI from 'openai';
import type {
  Response,
  ResponseCreateParamsStreaming,
  ResponseInputImage,
  ResponseInputItem,
  ResponseInputText,
  ResponseOutputItem,
  ResponseStreamEvent,
} from 'openai/resources/responses/responses';
import { ModelError, parseModelError } from '../errors.ts';
import { getImages, getText, type Message, type Part, toDataUrl } from '../message.ts';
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

const breakpoint = { prompt_cache_breakpoint: { mode: 'explicit' } } as const;

/**
 * Calls OpenAI's Responses API, which Azure serves too. Nothing is stored on the server, so each
 * call carries the history.
 */
export async function send(call: Call): Promise<Turn> {
  const client = new OpenAI(buildClientOptions(call, 'openai'));
  const { data: stream, response } = await client.responses.create(buildBody(call)).withResponse();
  return toTurn(
    isJsonBody(response)
      ? ((await response.json()) as Response)
      : await collectStream(stream, call),
  );
}

function buildBody(call: Call): ResponseCreateParamsStreaming {
  const { endpoint, request, effort, quirks, cap } = call;
  const { system, messages, tools, replySchema } = request;
  const input = messages.flatMap((message) => toItems(message, call));
  return {
    model: endpoint.model,
    stream: true,
    store: false,
    ...(call.breakpoints
      ? { input: [toMarkedInstructions(system), ...input] }
      : { instructions: system, input }),
    tools: tools.map((tool) => ({ type: 'function', ...tool, strict: false })),
    max_output_tokens: cap,
    reasoning: effort && { effort },
    ...(!quirks.refused.includes('cache-key') && {
      prompt_cache_key: createHash('sha256').update(system).digest('hex').slice(0, 32),
    }),
    ...(!quirks.refused.includes('encrypted-reasoning') && {
      include: ['reasoning.encrypted_content'],
    }),
    ...(replySchema && {
      text: { format: { type: 'json_schema', name: 'reply', schema: replySchema, strict: false } },
    }),
  };
}

/** `instructions` takes no breakpoint, and all agents of a role share this much, in every run. */
function toMarkedInstructions(text: string): ResponseInputItem {
  return { role: 'developer', content: [{ type: 'input_text', text, ...breakpoint }] };
}

export function toItems(message: Message, call: Call): ResponseInputItem[] {
  switch (message.role) {
    case 'user':
      return [{ role: 'user', content: toContent(message.parts, call) }];
    case 'tool':
      return [
        {
          type: 'function_call_output',
          call_id: message.callId,
          output: toContent(message.parts, call),
        },
      ];
    case 'assistant': {
      // Anything but a list is a turn that came through Chat Completions.
      const raw = getRawItems<ResponseInputItem[]>(message, call.endpoint);
      return Array.isArray(raw)
        ? raw
        : [
            ...(message.text ? [{ role: 'assistant' as const, content: message.text }] : []),
            ...message.calls.map(({ id, name, arguments: args }) => ({
              type: 'function_call' as const,
              call_id: id,
              name,
              arguments: toValidArguments(args),
            })),
          ];
    }
  }
}

function toContent(
  parts: Part[],
  { breakpoints }: Call,
): string | (ResponseInputText | ResponseInputImage)[] {
  const isMarked = (part: Part): boolean => breakpoints?.parts.includes(part) ?? false;
  if (getImages(parts).length === 0 && !parts.some(isMarked)) return getText(parts);
  return parts.map((part) =>
    part.type === 'text'
      ? {
          type: 'input_text',
          text: part.text,
          ...(isMarked(part) && breakpoint),
        }
      : { type: 'input_image', image_url: toDataUrl(part), detail: 'auto' },
  );
}

async function collectStream(
  events: AsyncIterable<ResponseStreamEvent>,
  { http, onStart, request }: Call,
): Promise<Response> {
  // Only these events are sure to carry an item's encrypted reasoning.
  const items: ResponseOutputItem[] = [];
  const draft: Draft = { text: '', calls: [] };
  for await (const event of events) {
    if ('output_index' in event) onStart();
    switch (event.type) {
      case 'response.output_item.added':
        if (event.item.type === 'function_call')
          draft.calls.push({ name: event.item.name, arguments: '' });
        break;
      case 'response.output_text.delta':
      case 'response.function_call_arguments.delta': {
        http.countOutput(event.delta.length);
        const call = draft.calls.at(-1);
        if (event.type === 'response.output_text.delta') draft.text += event.delta;
        else if (call) call.arguments += event.delta;
        request.onPiece?.(() => draft);
        break;
      }
      case 'response.output_item.done':
        items.push(event.item);
        break;
      case 'error':
        throw parseModelError(undefined, event);
      case 'response.failed':
        // Azure can fail with no error, and send the cause in the next event.
        if (event.response.error) return event.response;
        break;
      case 'response.completed':
      case 'response.incomplete':
        return items.length > 0 ? { ...event.response, output: items } : event.response;
    }
  }
  throw createIncompleteError();
}

function toTurn({ status, error, incomplete_details, output, usage }: Response): Turn {
  if (error) throw parseModelError(undefined, error);
  if (status !== 'completed' && status !== 'incomplete') throw createIncompleteError();
  const parts = output.flatMap((item) => (item.type === 'message' ? item.content : []));
  const refusal = parts.find((part) => part.type === 'refusal')?.refusal;
  if (refusal || incomplete_details?.reason === 'content_filter')
    throw new ModelError('refusal', refusal ?? 'content filter');

  const truncated = status === 'incomplete';
  const whole = truncated && output.at(-1)?.type === 'function_call' ? output.slice(0, -1) : output;
  // The server rejects a reasoning item that nothing follows.
  const kept = whole.slice(0, whole.findLastIndex((item) => item.type !== 'reasoning') + 1);
  const cache: { cached_tokens?: number; cache_write_tokens?: number } =
    usage?.input_tokens_details ?? {};
  return {
    text: parts.map((part) => (part.type === 'output_text' ? part.text : '')).join(''),
    calls: kept
      .filter((item) => item.type === 'function_call')
      .map((item) => ({ id: item.call_id, name: item.name, arguments: item.arguments || '{}' })),
    truncated,
    raw: kept.length > 0 ? kept : undefined,
    tokens: {
      input: usage?.input_tokens ?? 0,
      cacheRead: cache.cached_tokens ?? 0,
      cacheWrite: cache.cache_write_tokens ?? 0,
      output: usage?.output_tokens ?? 0,
    },
  };
}
