import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { sum } from '../support/table.js';
import { getLength, listPrefixes, PromptCache, toTokens } from './cache.js';
import { messages, responses } from './protocols.js';

export const firstTokenSeconds = 1;
export const tokensPerSecond = 80;
const pingMs = 5000;

/**
 * Starts a model server. `script({ headers, blocks })` returns each reply as `{ text, calls: [{
 * name, args }] }`, and the reply takes a model's time multiplied by `scale`. Each call is
 * recorded, with times from `performance.now()`.
 */
export async function startSimulatedModel(script, scale) {
  const calls = [];
  const cache = new PromptCache();

  async function answer(protocol, request, response) {
    const body = await json(request);
    const began = performance.now();
    const { headers } = request;
    const { key, blocks } = protocol.readPrompt(body);
    const reply = script({ headers, blocks: blocks.map(({ content }) => content) });
    const parts = [reply.text, ...(reply.calls ?? [])].filter(Boolean);
    const tokens = parts.map((part) => toTokens(getLength(part)));
    const toMs = (count) => 1000 * scale * (firstTokenSeconds + count / tokensPerSecond);
    const call = {
      stage: headers['x-troupe-stage'],
      task: headers['x-troupe-task'],
      reply,
      began,
      firstTokenAt: began + toMs(0),
      modelMs: toMs(sum(tokens)),
      outputTokens: sum(tokens),
      prefixes: listPrefixes(key, blocks),
      cacheLifetimeMs: protocol.cacheLifetimeMs,
    };
    const usage = { ...cache.use(call), output: call.outputTokens };
    const events = protocol.formatReply(reply, { id: calls.push(call), model: body.model, usage });

    const send = (list) => response.write(list.map(formatEvent).join(''));
    await until(call.firstTokenAt);
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    send(events.opening);
    const pings = setInterval(() => send([{ type: 'ping' }]), pingMs);
    // Each tool call is sent once it is written, since a tool may run it before the reply ends.
    for (const [index, part] of events.parts.entries()) {
      await until(began + toMs(sum(tokens.slice(0, index + 1))));
      send(part);
    }
    clearInterval(pings);
    send(events.closing);
    response.end();
    call.ended = performance.now();
  }

  const server = createServer({ noDelay: true }, (request, response) => {
    const protocol = [messages, responses].find(({ path }) => request.url.split('?')[0] === path);
    if (!protocol) return response.writeHead(404).end('{}');
    answer(protocol, request, response).catch(({ message }) =>
      response.writeHead(400).end(JSON.stringify({ error: { message } })),
    );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    calls,
    close: () => server.close().closeAllConnections(),
  };
}

function formatEvent(event) {
  return `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`;
}

async function until(time) {
  if (time > performance.now()) await sleep(time - performance.now());
}
