import { once } from 'node:events';
import http from 'node:http';
import https from 'node:https';
import { json } from 'node:stream/consumers';

const charactersPerToken = 4;
/**
 * An attempt ends after this many identical replies in a row, because the tool is stuck in a loop.
 */
const maxRepeats = 4;

/**
 * Starts a loopback proxy between the tools and the model. It counts calls and tokens in the same
 * way for every tool, adds the API key, and rejects calls once an attempt reaches its limits.
 */
export async function startMeter({ url, model, key, maxCalls, maxOutputTokens }) {
  let attempt;

  async function forward(incoming, response) {
    if (!incoming.url.endsWith('/chat/completions')) return response.writeHead(404).end('{}');
    const { usage, exchanges } = attempt;
    const body = await json(incoming);
    if (
      usage.calls >= maxCalls ||
      usage.outputTokens >= maxOutputTokens ||
      isRepeating(exchanges)
    ) {
      attempt.capped = true;
      // No tool tries again after this status.
      return response
        .writeHead(401)
        .end(JSON.stringify({ error: { message: 'The limit for this task was reached.' } }));
    }
    usage.calls++;
    const request = {
      ...body,
      model,
      ...(body.stream && { stream_options: { include_usage: true } }),
    };
    const labels = Object.entries(incoming.headers).filter(([name]) =>
      name.startsWith('x-troupe-'),
    );
    const headers = {
      ...Object.fromEntries(labels),
      'content-type': 'application/json',
      ...(key && { authorization: `Bearer ${key}` }),
    };
    const { text, tokens } = readReply(
      await relay(`${url}/chat/completions`, headers, request, response),
    );
    // A tool that disconnects early never gets the server's count.
    usage.inputTokens +=
      tokens?.prompt_tokens ?? Math.ceil(JSON.stringify(body.messages).length / charactersPerToken);
    usage.outputTokens += tokens?.completion_tokens ?? Math.ceil(text.length / charactersPerToken);
    exchanges.push({
      stage: incoming.headers['x-troupe-stage'],
      messages: body.messages,
      reply: text,
    });
  }

  const server = http.createServer((incoming, response) => {
    const current = attempt;
    current.pending.push(
      forward(incoming, response).catch((error) => {
        current.error = error;
        response.destroy();
      }),
    );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  return {
    url: `http://127.0.0.1:${server.address().port}/v1`,
    /**
     * Runs one attempt with fresh counters. Throws if the model's server failed, because the tool
     * is not to blame for that.
     */
    async measure(work) {
      attempt = {
        usage: { calls: 0, inputTokens: 0, outputTokens: 0 },
        exchanges: [],
        pending: [],
        capped: false,
      };
      const result = await work();
      await Promise.all(attempt.pending);
      if (attempt.error) throw new Error(`The model at ${url} failed: ${attempt.error.message}`);
      return {
        ...result,
        usage: attempt.usage,
        capped: attempt.capped,
        exchanges: attempt.exchanges,
      };
    },
    close: () => server.close(),
  };
}

function isRepeating(exchanges) {
  // Different stages may rightly get the same reply, such as an approval.
  const latest = exchanges.slice(-maxRepeats).map(({ stage, reply }) => `${stage} ${reply}`);
  return latest.length === maxRepeats && new Set(latest).size === 1;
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
