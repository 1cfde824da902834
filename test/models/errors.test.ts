import { UserError } from '../../src/core/errors.ts';
import { ModelError, parseModelError } from '../../src/models/errors.ts';
import { openModel } from '../../src/models/open.ts';
import { withRetries } from '../../src/models/retries.ts';
import {
  access,
  delta,
  llm,
  request,
  say,
  sendJson,
  useCleanEnvironment,
  useServers,
  writeEvents,
} from './support.ts';

const serve = useServers();
useCleanEnvironment();

describe('telling errors apart', () => {
  test.each([
    [
      429,
      { error: { type: 'insufficient_quota', message: 'You exceeded your current quota' } },
      'credit',
    ],
    [
      429,
      [{ error: { status: 'RESOURCE_EXHAUSTED', message: 'You exceeded your current quota' } }],
      'rate-limit',
    ],
    [
      429,
      [{ error: { details: [{ violations: [{ quotaId: 'GenerateRequestsPerDayPerProject' }] }] } }],
      'credit',
    ],
    [
      429,
      {
        error: {
          type: 'rate_limit_error',
          details: { error_code: 'enforced_spend_limit_reached' },
        },
      },
      'credit',
    ],
    [400, { error: { message: 'You have reached your specified API usage limits' } }, 'credit'],
    [402, { error: { message: 'Insufficient credits' } }, 'credit'],
    [529, { error: { type: 'overloaded_error' } }, 'transient'],
    [502, 'Bad Gateway', 'transient'],
    [413, '', 'overflow'],
    [
      400,
      { error: { message: 'request (9000 tokens) exceeds the available context size' } },
      'overflow',
    ],
    [
      400,
      [{ error: { message: 'The input token count (2000000) exceeds the maximum' } }],
      'overflow',
    ],
    [400, [{ error: { message: 'API key not valid. Please pass a valid API key.' } }], 'key'],
    [400, { error: { code: 'content_filter' } }, 'refusal'],
    [
      400,
      { error: { message: 'registry.ollama.ai/library/gemma:2b does not support tools' } },
      'no-tools',
    ],
    [500, { error: { message: 'tools param requires --jinja flag' } }, 'no-tools'],
    [
      400,
      { object: 'error', message: '"auto" tool choice requires --enable-auto-tool-choice' },
      'no-tools',
    ],
    [400, { error: 'bad request' }, 'rejected'],
    [undefined, { code: 400, message: 'bad request' }, 'rejected'],
  ])('%s %j is %s', (status, body, kind) => {
    expect(parseModelError(status, body).kind).toBe(kind);
  });

  test('the wait is read from seconds, milliseconds, a date or the body', () => {
    const wait = (headers, body = {}) =>
      parseModelError(429, body, new Headers(headers)).retryAfterMs;
    expect(wait({ 'retry-after': '2' })).toBe(2000);
    expect(wait({ 'retry-after': '2', 'retry-after-ms': '1500' })).toBe(1500);
    expect(wait({ 'retry-after': new Date(Date.now() + 7_200_000).toUTCString() })).toBeGreaterThan(
      3_600_000,
    );
    expect(wait({}, [{ error: { details: [{ retryDelay: '34s' }] } }])).toBe(34_000);
    expect(wait({})).toBeUndefined();
    expect(wait({ 'retry-after': 'soon' })).toBeUndefined();
  });
});

describe('retry delays', () => {
  async function recordWaits(error) {
    const waits = [];
    const failing = { name: 'a/b', complete: () => Promise.reject(error) };
    await expect(
      withRetries(failing, 600_000, async (ms) => void waits.push(ms)).complete(request()),
    ).rejects.toBe(error);
    return waits;
  }
  const total = (waits) => waits.reduce((sum, ms) => sum + ms, 0);

  test('retries of a dead server stop within a minute', async () => {
    const waits = await recordWaits(new ModelError('transient', 'down'));
    expect(waits.length).toBeGreaterThan(5);
    expect(total(waits)).toBeLessThan(60_000);
  });

  test('a rate limit that has no Retry-After is given more than a minute', async () => {
    expect(total(await recordWaits(new ModelError('rate-limit', 'slow down')))).toBeGreaterThan(
      60_000,
    );
  });

  test('Retry-After is obeyed, within bounds', async () => {
    expect(await recordWaits(new ModelError('rate-limit', '', 250_000))).toEqual([
      250_000, 250_000,
    ]);
    expect(await recordWaits(new ModelError('rate-limit', '', 86_400_000))).toEqual([]);
    expect(await recordWaits(new ModelError('rate-limit', '', 0))).toHaveLength(20);
  });
});

describe('over HTTP', () => {
  test('a rate limit is retried, and the user is told why and how long', async () => {
    const server = await serve((response, count) =>
      count === 1
        ? sendJson(response, 429, { error: { message: 'Slow down' } }, { 'retry-after': '0.1' })
        : say(response, 'done'),
    );
    const asked = request();
    expect((await server.open().complete(asked)).message.text).toBe('done');
    expect(asked.notices).toEqual([
      'Waiting 0.1 s to try gateway/m again after a rate limit: HTTP 429: Slow down',
    ]);
  });

  test('a partial reply is dropped, and the call made again', async () => {
    const server = await serve((response, count) =>
      count === 1
        ? writeEvents(response, [delta({ content: 'half' })]).end()
        : say(response, 'whole'),
    );
    expect((await server.open().complete(request())).message.text).toBe('whole');
  });

  test('a bad key is not tried again, and is not echoed', async () => {
    const server = await serve((response) =>
      sendJson(response, 401, { error: { message: 'Bad key \u001b[31msk-secret-123\n' } }),
    );
    process.env.LAB_API_KEY = 'sk-secret-123';
    const error = await server
      .open('lab/m', { api_key_env: 'LAB_API_KEY' })
      .complete(request())
      .catch((thrown) => thrown);
    expect(error).toBeInstanceOf(UserError);
    expect(error.message).toBe(
      'lab/m rejected the API key (HTTP 401: Bad key ***). Check LAB_API_KEY.',
    );
    expect(server.requests).toHaveLength(1);
  });

  test('a redirect is not followed', async () => {
    const elsewhere = await serve((response) => say(response, 'hello'));
    const server = await serve((response) =>
      response.writeHead(307, { location: elsewhere.url }).end(),
    );
    await expect(server.open().complete(request())).rejects.toThrow(/redirects to/);
    expect(elsewhere.requests).toEqual([]);
  });

  test('an abort ends a wait with its reason', async () => {
    const server = await serve((response) =>
      sendJson(response, 429, {}, { 'retry-after': '1000' }),
    );
    const stop = new AbortController();
    await expect(
      server
        .open()
        .complete(request({ signal: stop.signal, notify: () => stop.abort('cancelled') })),
    ).rejects.toBe('cancelled');
  });
});

describe('fallbacks', () => {
  const chain = (url) =>
    openModel(
      'pm',
      llm({ model: 'a/one', fallbacks: ['a/two', 'a/three'] }),
      access({ providers: { a: { base_url: url } } }),
    );

  test('are tried in order, and the one that answers is used from then on', async () => {
    const server = await serve((response, _count, { body }) => {
      if (body.model === 'one') return sendJson(response, 402, {});
      return body.model === 'two'
        ? sendJson(response, 429, {}, { 'retry-after': '600' })
        : say(response, 'here');
    });
    const [model, asked] = [chain(server.url), request()];
    expect((await model.complete(asked)).model).toBe('a/three');
    await model.complete(asked);
    expect(server.requests.map(({ body }) => body.model)).toEqual(['one', 'two', 'three', 'three']);
    expect(asked.notices).toEqual([
      expect.stringMatching(/to a\/two: a\/one has no credit/),
      expect.stringMatching(/to a\/three: .*600 s/),
    ]);
    expect(model.name).toBe('a/three');
  });

  test('that all fail give every cause', async () => {
    const server = await serve((response) => sendJson(response, 404, {}));
    await expect(chain(server.url).complete(request())).rejects.toThrow(
      /a\/one was not found.*\na\/two .*\na\/three /,
    );
  });
});
