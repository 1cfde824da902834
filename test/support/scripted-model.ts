import { estimateTokens } from '../../src/core/usage.ts';
import { getText } from '../../src/models/message.ts';

/** A script's reply which says that the conversation does not fit the model's window. */
export const overflow = { overflow: true };

/**
 * A `Model` in memory, for the scripts that `startModelServer` takes. A request has `run`, `stage`,
 * `task`, `turn`, `prompt` and `last` as it does there, and `tools` and `messages` in place of HTTP.
 */
export function createScriptedModel(answer, contextWindow) {
  const name = 'scripted/model';
  const requests = [];
  return {
    name,
    requests,
    contextWindow,
    estimateCost: () => 0,
    async complete(modelRequest) {
      const request = toScriptRequest(modelRequest);
      requests.push(request);
      const reply = await answer(request);
      if (reply === overflow) return { kind: 'overflow' };

      const { text = '', calls = [], finish } = Array.isArray(reply) ? { calls: reply } : reply;
      const isTruncated = finish === 'length';
      const toolCalls = calls.map((call, index) => toToolCall(call, request.turn, index));
      return {
        kind: isTruncated ? 'truncated' : 'complete',
        message: { role: 'assistant', text, calls: isTruncated ? [] : toolCalls },
        model: name,
        usage: {
          calls: 1,
          inputTokens: estimateTokens(request.prompt),
          cachedTokens: 0,
          outputTokens: estimateTokens(text, toolCalls),
          usd: 0,
        },
      };
    },
  };
}

function toScriptRequest({ labels, system, tools, messages }) {
  const texts = [system, ...messages.map((message) => message.text ?? getText(message.parts))];
  const roles = ['system', ...messages.map(({ role }) => role)];
  return {
    ...labels,
    turn: roles.filter((role) => role === 'assistant').length,
    prompt: texts.join('\n'),
    last: texts.slice(roles.lastIndexOf('assistant') + 1).join('\n'),
    tools,
    messages,
  };
}

function toToolCall({ name, arguments: args }, turn, index) {
  const text = typeof args === 'string' ? args : JSON.stringify(args);
  return { id: `call_${turn}_${index}`, name, arguments: text };
}
