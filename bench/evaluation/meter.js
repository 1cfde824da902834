import { once } from 'node:events';
import http from 'node:http';
import https from 'node:https';
import { json } from 'node:stream/consumers';

const charactersPerToken = 4;

/**
 * Gives `work` the address of a loopback proxy to the model, which counts calls and tokens in the same
 * way for every tool, adds the API key, and refuses calls past the limit. Throws if the model's server
 * failed, because the tool is not to blame for that.
 */
export async function measureCalls({ url, model, maxCalls }, work) {
  const usage = { calls: 0, callsInARow: 0, inputTokens: 0, outputTokens: 0 };
  const exchanges = [];
  const pending = [];
  let failure;

  async function forward(incoming, response) {
    if (!incoming.url.endsWith('/chat/completions')) return response.writeHead(404).end('{}');
    const body = await json(incoming);
    // No tool tries again after this status.
    if (usage.calls >= maxCalls)
      return response.writeHead(401).end('{"error":{"message":"The limit was reached."}}');
    usage.calls++;

    const labels = Object.entries(incoming.headers).filter(([name]) => /^x-troupe-/.test(name));
    const speaker = labels.map(([, value]) => value).join(' ');
    // A conversation waits for its own last call. A new one has waited for every call that has ended.
    const isNew = !body.messages.some(({ role }) => role === 'assistant');
    const previous = exchanges.findLast((exchange) => exchange.speaker === speaker);
    const position = 1 + (isNew ? usage.callsInARow : previous.position);

    const key = process.env.OPENAI_API_KEY;
    const headers = {
      ...Object.fromEntries(labels),
      'content-type': 'application/json',
      ...(key && { authorization: `Bearer ${key}` }),
    };
    const request = { ...body, model, stream_options: { include_usage: true } };
    const exchange = { speaker, position, messages: body.messages };
    exchanges.push(exchange);
    const { text, tokens } = readReply(
      await relay(`${url.replace(/\/+$/, '')}/chat/completions`, headers, request, response),
    );
    exchange.reply = text;
    usage.callsInARow = Math.max(usage.callsInARow, position);
    // A tool that disconnects early never gets the server's count.
    usage.inputTokens +=
      tokens?.prompt_tokens ?? Math.ceil(JSON.stringify(body.messages).length / charactersPerToken);
    usage.outputTokens += tokens?.completion_tokens ?? Math.ceil(text.length / charactersPerToken);
  }

  const server = http.createServer((incoming, response) => {
    const forwarding = forward(incoming, response).catch((error) => {
      failure = error;
      response.destroy();
    });
    pending.push(forwarding);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  try {
    const result = await work(`http://127.0.0.1:${server.address().port}/v1`);
    await Promise.all(pending);
    if (failure) throw new Error(`The model at ${url} failed: ${failure.message}`);
    return { ...result, usage, exchanges };
  } finally {
    server.close();
  }
}

/**
 * Streams the reply to the tool, and returns its body. Unlike `fetch`, this has no time-out of its
 * own, so a slow model still works.
 */
async function relay(url, headers, request, response) {
  const outgoing = (url.startsWith('https:') ? https : http).request(url, {
    method: 'POST',
    headers,
    agent: false,
  });
  response.on('close', () => outgoing.destroy());
  let body = '';
  try {
    const [reply] = await once(outgoing.end(JSON.stringify(request)), 'response');
    if ([401, 403, 404].includes(reply.statusCode))
      throw new Error(`HTTP ${reply.statusCode}. Check --url, --model and OPENAI_API_KEY.`);
    response.writeHead(reply.statusCode, {
      'content-type': reply.headers['content-type'] ?? 'application/json',
    });
    for await (const chunk of reply.setEncoding('utf8')) {
      body += chunk;
      response.write(chunk);
    }
    response.end();
  } catch (error) {
    if (!response.destroyed) throw error;
  }
  return body;
}

function readReply(body) {
  const events = body.startsWith('{')
    ? [body]
    : [...body.matchAll(/^data: ?(\{.*)\r?\n/gm)].map(([, data]) => data);
  const parts = events.map((event) => JSON.parse(event));
  const pieces = parts.map(({ choices }) => choices?.[0]?.delta ?? choices?.[0]?.message ?? {});
  const getText = ({ content, tool_calls: calls }) =>
    [content, ...(calls ?? []).map((call) => call.function?.arguments)].join('');
  return {
    text: pieces.map(getText).join(''),
    tokens: parts.findLast((part) => part.usage)?.usage,
  };
}
