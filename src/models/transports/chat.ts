import OpenAI from 'openai';
import type {
  ChatCompletionContentPart,
  ChatCompletionCreateParamsStreaming,
  ChatCompletionMessageParam,
} from 'openai/resources/chat/completions';
import type { Endpoint } from '../endpoint.ts';
import {
  type AssistantMessage,
  getImages,
  getText,
  type Image,
  type Message,
  type Part,
  toDataUrl,
} from '../message.ts';
import { type ChatChunk, type ChatRaw, ChatReply } from './chat-reply.ts';
import { clientOptions } from './client-options.ts';
import { watchForLoops } from './loops.ts';
import { type Call, isWholeBody, rawFor, type Turn, wellFormed } from './transport.ts';

/** Chat Completions, as OpenAI and the many servers that imitate it speak it. */
export async function send(call: Call): Promise<Turn> {
  const client = new OpenAI(clientOptions(call, 'openai'));
  const { data: stream, response } = await client.chat.completions
    .create(bodyOf(call))
    .withResponse();
  const reply = new ChatReply(call.line);
  const mayBeSmall = call.endpoint.local || call.request.tools.length === 0;
  const isLooping = watchForLoops();
  for await (const chunk of isWholeBody(response) ? [await response.json()] : stream) {
    reply.add(chunk as ChatChunk);
    if (mayBeSmall && isLooping(reply.text)) return reply.end('length');
  }
  return reply.end();
}

function bodyOf({ endpoint, request, effort }: Call): ChatCompletionCreateParamsStreaming {
  const { system, messages, tools, replySchema, temperature } = request;
  return {
    model: endpoint.model,
    stream: true,
    stream_options: { include_usage: true },
    messages: [
      { role: 'system', content: system },
      ...moveImagesOutOfResults(messages).map((message) => toChat(message, endpoint)),
    ],
    ...(tools.length > 0 && { tools: tools.map((tool) => ({ type: 'function', function: tool })) }),
    ...(replySchema && {
      response_format: { type: 'json_schema', json_schema: { name: 'reply', schema: replySchema } },
    }),
    ...(temperature !== undefined && !effort && { temperature }),
    ...(effort &&
      (endpoint.provider === 'openrouter'
        ? { reasoning: { effort } }
        : { reasoning_effort: effort })),
    ...(endpoint.name.startsWith('openrouter/anthropic/') && {
      cache_control: { type: 'ephemeral' },
    }),
    // On a CPU, reading a long prompt would otherwise look like a stall.
    ...(endpoint.provider === 'llamacpp' && { return_progress: true }),
  };
}

/** A tool's result can hold only text here, so its images follow the last result in a user's message. */
function moveImagesOutOfResults(messages: Message[]): Message[] {
  const waiting: Image[] = [];
  return messages.flatMap((message, index): Message[] => {
    if (message.role === 'tool') waiting.push(...getImages(message.parts));
    const isDue = waiting.length > 0 && messages[index + 1]?.role !== 'tool';
    return isDue ? [message, { role: 'user', parts: waiting.splice(0) }] : [message];
  });
}

/** Text alone goes as a string, which is all that some servers take. */
function toContent(parts: Part[]): string | ChatCompletionContentPart[] {
  if (getImages(parts).length === 0) return getText(parts);
  return parts.map((part) =>
    part.type === 'text' ? part : { type: 'image_url', image_url: { url: toDataUrl(part) } },
  );
}

function toChat(message: Message, endpoint: Endpoint): ChatCompletionMessageParam {
  switch (message.role) {
    case 'user':
      return { role: 'user', content: toContent(message.parts) };
    case 'tool':
      return { role: 'tool', tool_call_id: message.callId, content: getText(message.parts) };
    case 'assistant':
      return toAssistant(message, endpoint);
  }
}

/** What Gemini takes in place of a signature, on a call that another model made. */
const unsigned = { google: { thought_signature: 'skip_thought_signature_validator' } };

function toAssistant(message: AssistantMessage, endpoint: Endpoint): ChatCompletionMessageParam {
  const raw = rawFor<ChatRaw>(message, endpoint);
  const calls = message.calls.map(({ id, name, arguments: args }, index) => ({
    id,
    type: 'function' as const,
    function: { name, arguments: wellFormed(args) },
    extra_content: raw
      ? (raw.callExtras[index] ?? undefined)
      : endpoint.provider === 'gemini'
        ? unsigned
        : undefined,
  }));
  if (calls.length === 0)
    return { role: 'assistant', content: message.text || '(no reply)', ...raw?.fields };
  return { role: 'assistant', content: message.text, tool_calls: calls, ...raw?.fields };
}
