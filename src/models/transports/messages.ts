import Anthropic from '@anthropic-ai/sdk';
import type { Endpoint } from '../endpoint.ts';
import { type AssistantMessage, getImages, getText, type Message, type Part } from '../message.ts';
import { clientOptions } from './client-options.ts';
import { collect, type Received, turnOf } from './messages-reply.ts';
import { type Call, isWholeBody, rawFor, type Turn, wellFormed } from './transport.ts';

/** Anthropic's Messages API. */
export async function send(call: Call): Promise<Turn> {
  const client = new Anthropic({ ...clientOptions(call, 'anthropic'), authToken: null });
  // `messages.create` prints warnings about old models to the console.
  const posted = client.post<AsyncIterable<Anthropic.RawMessageStreamEvent>>('/v1/messages', {
    body: bodyOf(call),
    stream: true,
  });
  const { data: stream, response } = await posted.withResponse();
  return turnOf(
    isWholeBody(response)
      ? ((await response.json()) as Received)
      : await collect(stream, call.line),
  );
}

function bodyOf({ endpoint, request, effort }: Call): Anthropic.MessageCreateParamsStreaming {
  const cache_control = { type: 'ephemeral' } as const;
  return {
    model: endpoint.model,
    stream: true,
    max_tokens: /claude-3-(?!7)/.test(endpoint.model) ? 4096 : 32_000,
    // One breakpoint ends what all agents of a role share; the other moves along with the conversation.
    system: [{ type: 'text', text: request.system, cache_control }],
    cache_control,
    tools: request.tools.map(({ parameters, ...tool }) => ({
      ...tool,
      input_schema: { ...parameters, type: 'object' },
    })),
    messages: toMessages(request.messages, endpoint),
    ...(effort && { output_config: { effort } }),
  };
}

function toMessages(history: Message[], endpoint: Endpoint): Anthropic.MessageParam[] {
  const turns: { role: 'user' | 'assistant'; content: Anthropic.ContentBlockParam[] }[] = [];
  // Another model's call ids may repeat from turn to turn, or hold characters that Anthropic refuses.
  const renamed = new Map<string, string>();

  function rebuild({ text, calls }: AssistantMessage): Anthropic.ContentBlockParam[] {
    const uses = calls.map((call, index): Anthropic.ToolUseBlockParam => {
      const id = `call_${turns.length}_${index}`;
      renamed.set(call.id, id);
      return {
        type: 'tool_use',
        id,
        name: call.name,
        input: JSON.parse(wellFormed(call.arguments)),
      };
    });
    return [...textBlocks(text), ...uses];
  }

  function blocksOf(message: Message): Anthropic.ContentBlockParam[] {
    switch (message.role) {
      case 'user':
        return toBlocks(message.parts);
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
        return rawFor<Anthropic.ContentBlockParam[]>(message, endpoint) ?? rebuild(message);
    }
  }

  for (const message of history) {
    const role = message.role === 'assistant' ? 'assistant' : 'user';
    const content = blocksOf(message);
    const last = turns.at(-1);
    if (last?.role === role) last.content.push(...content);
    else if (content.length > 0) turns.push({ role, content: [...content] });
  }
  return turns;
}

function toBlocks(parts: Part[]): (Anthropic.TextBlockParam | Anthropic.ImageBlockParam)[] {
  return parts.flatMap<Anthropic.TextBlockParam | Anthropic.ImageBlockParam>((part) =>
    part.type === 'text'
      ? textBlocks(part.text)
      : { type: 'image', source: { type: 'base64', media_type: part.mediaType, data: part.data } },
  );
}

/** An empty text block is refused. */
function textBlocks(text: string): Anthropic.TextBlockParam[] {
  return text.trim() ? [{ type: 'text', text }] : [];
}
