import { delta, sendJson, writeEvents } from './support.ts';

// Fakes that answer as the services do, for `useServers`.

export const refuse = (response, message, status = 400) =>
  sendJson(response, status, { error: { type: 'invalid_request_error', message } });

export const toolUse = (id, input = { summary: 'Done' }) => ({
  type: 'tool_use',
  id,
  name: 'submit',
  input,
});
export const thinking = { type: 'thinking', thinking: 'Hm', signature: 'sealed' };
export const functionCall = (id) => ({
  type: 'function_call',
  call_id: id,
  name: 'submit',
  arguments: '{}',
});
export const chatCall = (index, args = '{}') =>
  delta({
    tool_calls: [{ index, id: `c${index}`, function: { name: 'submit', arguments: args } }],
  });

/** Ends a reply that calls `submit`, in the API that the path names. */
export function accept(response, { path }) {
  if (path.endsWith('/messages'))
    return sendJson(response, 200, { content: [toolUse('c0')], stop_reason: 'tool_use' });
  if (path.endsWith('/responses'))
    return sendJson(response, 200, { status: 'completed', output: [functionCall('c0')] });
  return writeEvents(response, [chatCall(0), delta({}, 'tool_calls')]).end();
}

/** A server that refuses a request if `findRefusal(body, path)` gives a message, and else accepts it. */
export const strict = (findRefusal, status) => (response, _count, seen) => {
  const message = findRefusal(seen.body, seen.path);
  return message ? refuse(response, message, status) : accept(response, seen);
};

/** Anthropic's checks of a request, for a model with this limit on its replies. */
export function findAnthropicRefusal({ max_tokens, messages }, limit = 128_000) {
  if (max_tokens > limit)
    return `max_tokens: ${max_tokens} > ${limit}, which is the maximum allowed number of output tokens for this model`;
  if (messages.some(({ content }) => content.at(-1).type === 'thinking'))
    return 'messages.1: The final block in an assistant message cannot be `thinking`.';
}
