import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';

export const firstTokenSeconds = 1;
export const tokensPerSecond = 80;
const chunkMs = 50;

export function toTokens(characters) {
  return Math.ceil(characters / 4);
}

/**
 * Starts a Chat Completions server. `script(request)` returns each reply as `{ text, calls: [{
 * name, args }] }`, and the reply takes a model's time multiplied by `scale`. Each call is
 * recorded, with times from `performance.now()`.
 */
export async function startSimulatedModel(script, scale) {
  const calls = [];

  async function answer(incoming, response) {
    const began = performance.now();
    const bytes = await buffer(incoming);
    const body = JSON.parse(bytes);
    const labels = {
      stage: incoming.headers['x-troupe-stage'],
      task: incoming.headers['x-troupe-task'],
    };
    const reply = script({
      ...labels,
      tools: body.tools ?? [],
      messages: body.messages.map(toPlainText),
    });
    const input = JSON.stringify([body.tools, body.messages]);
    const usage = {
      prompt_tokens: toTokens(input.length),
      completion_tokens: toTokens(getLength([reply.text ?? '', reply.calls ?? []])),
    };
    const firstMs = 1000 * scale * firstTokenSeconds;
    const writingMs = (1000 * scale * usage.completion_tokens) / tokensPerSecond;
    const call = {
      ...labels,
      began,
      input,
      reply,
      bytes: bytes.length,
      modelMs: firstMs + writingMs,
    };
    calls.push(call);

    const message = toMessage(reply, calls.length);
    const ending = { finish_reason: message.tool_calls ? 'tool_calls' : 'stop' };
    const head = { id: `reply_${calls.length}`, created: 1, model: body.model };
    if (body.stream) {
      const send = (part) =>
        response.write(
          `data: ${JSON.stringify({ ...head, object: 'chat.completion.chunk', ...part })}\n\n`,
        );
      response.writeHead(200, { 'content-type': 'text/event-stream' });
      const deltas = toDeltas(message, Math.max(1, writingMs / chunkMs));
      for (const [index, delta] of deltas.entries()) {
        await until(began + firstMs + (writingMs * (index + 1)) / deltas.length);
        send({ choices: [{ index: 0, delta }] });
      }
      send({ choices: [{ index: 0, delta: {}, ...ending }], usage });
      response.end('data: [DONE]\n\n');
    } else {
      await until(began + call.modelMs);
      response.writeHead(200, { 'content-type': 'application/json' });
      response.end(
        JSON.stringify({
          ...head,
          object: 'chat.completion',
          choices: [{ index: 0, message, ...ending }],
          usage,
        }),
      );
    }
    call.ended = performance.now();
  }

  const server = createServer({ noDelay: true }, (incoming, response) => {
    if (!incoming.url.endsWith('/chat/completions')) return response.writeHead(404).end('{}');
    answer(incoming, response).catch((error) =>
      response.writeHead(400).end(JSON.stringify({ error: { message: error.stack } })),
    );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}/v1`,
    calls,
    close: () => server.close().closeAllConnections(),
  };
}

async function until(time) {
  if (time > performance.now()) await sleep(time - performance.now());
}

function toPlainText({ role, content }) {
  return {
    role,
    text: Array.isArray(content) ? content.map((part) => part.text).join('\n') : (content ?? ''),
  };
}

/**
 * Returns a value's length without JSON escapes, so that a file costs the same in a tool call as in
 * a code block.
 */
function getLength(value) {
  if (typeof value !== 'object') return String(value).length;
  return Object.entries(value).reduce(
    (length, [key, part]) => length + key.length + getLength(part),
    0,
  );
}

function toMessage({ text = '', calls = [] }, number) {
  const toolCalls = calls.map(({ name, args }, index) => ({
    id: `call_${number}_${index}`,
    type: 'function',
    function: { name, arguments: JSON.stringify(args) },
  }));
  return { role: 'assistant', content: text, ...(calls.length > 0 && { tool_calls: toolCalls }) };
}

/** Splits a message into about `count` stream deltas. */
function toDeltas({ role, content, tool_calls: calls = [] }, count) {
  const size = Math.ceil(
    [content, ...calls.map((call) => call.function.arguments)].join('').length / count,
  );
  const split = (text) =>
    Array.from({ length: Math.ceil(text.length / size) }, (_, index) =>
      text.slice(index * size, (index + 1) * size),
    );
  const toCallDeltas = (call, index) =>
    split(call.function.arguments).map((piece, position) => {
      const opening = position === 0 ? call : { function: {} };
      return {
        tool_calls: [{ ...opening, index, function: { ...opening.function, arguments: piece } }],
      };
    });
  const [first, ...rest] = [
    ...split(content).map((piece) => ({ content: piece })),
    ...calls.flatMap(toCallDeltas),
  ];
  return [{ role, ...first }, ...rest];
}
