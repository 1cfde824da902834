import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';

export const call = (name, args) => ({ name, arguments: args });
export const write = (path, content) => call('write_file', { path, content });
export const writeAll = (files) =>
  Object.entries(files).map(([path, content]) => write(path, content));
export const shell = (command) => call('run', { command });
export const submit = (args = { summary: 'Done' }) => call('submit', args);

/**
 * A scripted Chat Completions server on loopback.
 *
 * `answer(request, response)` returns a list of calls, or `{ text, calls, finish }`, or nothing if it has dealt with
 * `response` itself. A request has `run`, `stage`, `task`, `turn` (replies so far in its conversation), `prompt` (all
 * its text), `last` (the text since the latest reply), `body` and `headers`.
 */
export async function startModelServer(answer) {
  const requests = [];
  const server = createServer(async (incoming, response) => {
    if (!incoming.url.endsWith('/chat/completions')) return response.writeHead(404).end('{}');
    try {
      const request = describe(await json(incoming), incoming.headers);
      requests.push(request);
      const reply = await answer(request, response);
      if (reply) stream(response, Array.isArray(reply) ? { calls: reply } : reply, request);
    } catch (error) {
      response
        .writeHead(400)
        .end(JSON.stringify({ error: { message: `The test's script failed: ${error.stack}` } }));
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}/v1`,
    requests,
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}

function describe(body, headers) {
  const getText = ({ content }) =>
    Array.isArray(content) ? content.map((part) => part.text ?? '').join('\n') : (content ?? '');
  const joinTexts = (messages) => messages.map(getText).join('\n');
  return {
    run: headers['x-troupe-run'],
    stage: headers['x-troupe-stage'],
    task: headers['x-troupe-task'],
    turn: body.messages.filter((message) => message.role === 'assistant').length,
    prompt: joinTexts(body.messages),
    last: joinTexts(
      body.messages.slice(
        body.messages.findLastIndex((message) => message.role === 'assistant') + 1,
      ),
    ),
    body,
    headers,
  };
}

function stream(response, { text, calls = [], finish }, request) {
  const envelope = {
    id: 'scripted',
    object: 'chat.completion.chunk',
    created: 1,
    model: request.body.model,
  };
  const send = (chunk) => response.write(`data: ${JSON.stringify({ ...envelope, ...chunk })}\n\n`);
  const toolCalls = calls.map(({ name, arguments: args }, index) => ({
    index,
    id: `call_${request.turn}_${index}`,
    type: 'function',
    function: { name, arguments: typeof args === 'string' ? args : JSON.stringify(args) },
  }));
  const delta = {
    role: 'assistant',
    content: text ?? null,
    ...(calls.length > 0 && { tool_calls: toolCalls }),
  };
  const tokens = (value) => Math.ceil(JSON.stringify(value).length / 4);
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  send({ choices: [{ index: 0, delta, finish_reason: null }] });
  send({
    choices: [
      { index: 0, delta: {}, finish_reason: finish ?? (calls.length > 0 ? 'tool_calls' : 'stop') },
    ],
  });
  send({
    choices: [],
    usage: { prompt_tokens: tokens(request.body), completion_tokens: tokens(delta) },
  });
  response.end('data: [DONE]\n\n');
}
