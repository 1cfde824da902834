import { chooseModel, listPriceWarnings } from '../../src/models/choose.ts';
import {
  accept,
  chatCall,
  findAnthropicRefusal,
  functionCall,
  refuse,
  strict,
  thinking,
  toolUse,
} from './services.ts';
import {
  access,
  delta,
  llm,
  request,
  sendJson,
  toolSays,
  useCleanEnvironment,
  userSays,
  useServers,
  writeEvents,
} from './support.ts';

const serve = useServers();
useCleanEnvironment();

const after = ({ message }, next = toolSays('c0', 'No.')) =>
  request({ messages: [...request().messages, message, next] });
const getCap = ({ body }) =>
  body.max_tokens ?? body.max_completion_tokens ?? body.max_output_tokens;

describe('prices', () => {
  test('each model with no known price is named once, with the setting that corrects it', () => {
    const providers = { openai: { api_key: 'k' }, openrouter: { api_key: 'k' } };
    const settings = llm({
      model: 'openai/new',
      overrides: { pm: 'openai/new' },
      fallbacks: ['openai/gpt-6.3-astra', 'openrouter/a/new', 'ollama/m'],
    });
    expect(listPriceWarnings(settings, access({ providers }))).toEqual([
      expect.stringMatching(/^openai\/new .*\$10 in and \$50 out.*prices: \{ "openai\/new"/),
    ]);
  });

  test.each([
    [{ cost: 0.25, is_byok: true, cost_details: { upstream_inference_cost: 5 } }, 5.25],
    [{ cost: 0, is_byok: true, cost_details: { upstream_inference_cost: 5 } }, 5],
    [{ cost: 5, is_byok: false, cost_details: { upstream_inference_cost: 5 } }, 5],
    [{ cost: 0.25, is_byok: true }, null],
    [{ cost: 0 }, 0],
  ])("OpenRouter's usage of %j costs %s", async (usage, usd) => {
    const { open } = await serve((response) =>
      writeEvents(response, [chatCall(0), { ...delta({}, 'stop'), usage }]).end(),
    );
    expect((await open('openrouter/a/new').complete(request())).usage.usd).toBe(usd);
  });
});

describe('a model that refuses tools in Chat Completions', () => {
  const advice =
    "Function tools with reasoning_effort are not supported for gpt-5.6 in /v1/chat/completions. To use function tools, use /v1/responses or set reasoning_effort to 'none'.";
  const openAi = strict((_body, path) => path === '/chat/completions' && advice);

  test('is called through Responses from then on, with its effort', async () => {
    const { open, requests } = await serve(openAi);
    const reply = await open('openai/gpt-5.6', {}, { effort: 'high' }).complete(request());
    await open('openai/gpt-5.6', {}, { effort: 'high' }).complete(after(reply));
    expect(requests.map(({ path }) => path)).toEqual([
      '/chat/completions',
      '/responses',
      '/responses',
    ]);
    expect(requests[2].body.reasoning).toEqual({ effort: 'high' });
  });

  test('continues in a process that has not learned that yet', async () => {
    const [first, second] = [await serve(openAi), await serve(openAi)];
    const reply = await first.open('openai/gpt-5.6').complete(request());
    await second.open('openai/gpt-5.6').complete(after(reply));
    expect(second.requests[1].body.input[2]).toEqual(functionCall('c0'));
  });

  test('reports that refusal if its gateway has no Responses', async () => {
    const { open } = await serve((response, count) =>
      count === 1 ? refuse(response, advice) : refuse(response, 'No route', 404),
    );
    await expect(open('openai/gpt-5.6').complete(request())).rejects.toThrow('use /v1/responses');
  });
});

describe('the cap on a reply', () => {
  test.each([
    ['anthropic/claude-sonnet-5-6', {}, undefined, { max_tokens: 128_000 }],
    ['anthropic/claude-sonnet-5-6', {}, 9000, { max_tokens: 9000 }],
    ['openai/gpt-5-pro', {}, 9000, { max_completion_tokens: 9000 }],
    ['openai/gpt-5-pro', { api: 'responses' }, 9000, { max_output_tokens: 9000 }],
    ['openrouter/anthropic/claude-sonnet-5-6', {}, 128_000, { max_tokens: 128_000 }],
    ['lab/m', {}, 9000, { max_tokens: 9000 }],
  ])('for %s %j at %s is %j', async (model, provider, maxOutputTokens, sent) => {
    const { open, requests } = await serve(strict(() => false));
    await open(model, provider).complete(request({ maxOutputTokens }));
    expect(requests[0].body).toMatchObject(sent);
  });

  test.each([
    [
      'Anthropic',
      'anthropic/claude-haiku-4-5',
      400,
      (body) => findAnthropicRefusal(body, 64_000),
      [100_000, 64_000, 64_000],
    ],
    [
      'OpenAI',
      'openai/gpt-4o',
      400,
      (body) =>
        body.max_completion_tokens > 16_384 &&
        'max_tokens is too large: 100000. This model supports at most 16384 completion tokens, whereas you provided 100000.',
      [100_000, undefined, undefined],
    ],
    [
      'a deployment of a reasoning model',
      'lab/mine',
      400,
      (body) =>
        body.max_tokens &&
        "Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead.",
      [100_000, 100_000, 100_000],
    ],
    [
      'a small window',
      'lab/m',
      400,
      (body) =>
        body.max_tokens &&
        "This model's maximum context length is 32768 tokens. However, you requested 100050 tokens (50 in the messages, 100000 in the completion).",
      [100_000, undefined, 100_000, undefined],
    ],
    [
      'a low rate limit',
      'lab/m',
      429,
      (body) =>
        body.max_tokens > 60_000 &&
        'Request too large for m on tokens per min (TPM): Limit 60000, Requested 100050.',
      [100_000, 50_000, 50_000],
    ],
    [
      'a small balance',
      'openrouter/a/m',
      402,
      (body) =>
        body.max_tokens > 3919 &&
        'This request requires more credits, or fewer max_tokens. You requested up to 100000 tokens, but can only afford 3919.',
      [100_000, 3919, 100_000, 3919],
    ],
  ])('is changed to suit %s', async (_who, model, status, findRefusal, caps) => {
    const { open, requests } = await serve(strict(findRefusal, status));
    for (let call = 0; call < 2; call++)
      expect((await open(model).complete(request({ maxOutputTokens: 100_000 }))).kind).toBe(
        'complete',
      );
    expect(requests.map(getCap)).toEqual(caps);
  });

  test('is not lowered to a balance that buys no useful reply', async () => {
    const { open } = await serve(
      strict(() => 'You requested up to 9000 tokens, but can only afford 12.', 402),
    );
    await expect(
      open('openrouter/a/m').complete(request({ maxOutputTokens: 9000 })),
    ).rejects.toThrow('has no credit');
  });
});

describe('a truncated reply', () => {
  const reasoning = { type: 'reasoning', encrypted_content: 'sealed' };
  test.each([
    [
      'chat',
      (response) =>
        writeEvents(response, [
          delta({ reasoning: 'sealed' }),
          chatCall(0),
          chatCall(1, '{"su'),
          delta({}, 'length'),
        ]).end(),
    ],
    [
      'responses',
      (response) =>
        sendJson(response, 200, {
          status: 'incomplete',
          output: [reasoning, functionCall('c0'), functionCall('c1')],
        }),
    ],
    [
      'messages',
      (response) =>
        sendJson(response, 200, {
          stop_reason: 'max_tokens',
          content: [thinking, toolUse('c0'), toolUse('c1', {})],
        }),
    ],
  ])('over %s keeps its whole calls and their reasoning', async (api, answer) => {
    const { open, requests } = await serve(answer);
    const reply = await open('lab/m', { api }).complete(request());
    expect(reply).toMatchObject({ kind: 'truncated', message: { calls: [{ id: 'c0' }] } });
    await open('lab/m', { api }).complete(after(reply));
    expect(JSON.stringify(requests[1].body)).toContain('sealed');
    expect(JSON.stringify(requests[1].body)).not.toContain('"c1"');
  });

  test.each(['lab/cut', 'vllm/cut'])('does not change %s to the text protocol', async (name) => {
    const { open, requests } = await serve((response) =>
      writeEvents(response, [delta({ content: 'First I will' }, 'length')]).end(),
    );
    const first = await open(name).complete(request());
    await open(name).complete(after(first, userSays('Write less.')));
    expect(requests.map(({ body }) => body.tools?.length)).toEqual([1, 1]);
  });
});

describe("Anthropic's thinking", () => {
  const turn = (items, calls = []) => ({
    message: { role: 'assistant', text: '', calls, raw: { model: 'anthropic/m', items } },
  });

  test('is not sent back if nothing follows it', async () => {
    const { open, requests } = await serve(strict((body) => findAnthropicRefusal(body)));
    await open('anthropic/m').complete(after(turn([thinking]), userSays('Call a tool.')));
    expect(requests.map(({ body }) => body.messages.length)).toEqual([1]);
  });

  test('is left out if it is bound to other tools', async () => {
    const refusal =
      'messages.1.content.0: Invalid `signature` in `thinking` block. The block is bound to a different conversation.';
    const { open, requests } = await serve(
      strict((body) => JSON.stringify(body).includes('sealed') && refusal),
    );
    const calls = [{ id: 'c0', name: 'submit', arguments: '{}' }];
    await open('anthropic/m').complete(after(turn([thinking, toolUse('c0')], calls)));
    expect(requests[1].body.messages[1].content).toMatchObject([{ type: 'tool_use' }]);
  });
});

test("Azure's rate limit is read from the event after a failure with no error", async () => {
  const error = {
    type: 'too_many_requests',
    code: 'too_many_requests',
    message: 'Too Many Requests. Please retry after 0 seconds.',
  };
  const events = [
    { type: 'response.failed', response: { status: 'failed', error: null, output: [] } },
    { type: 'error', error },
  ];
  const { open } = await serve((response, count, seen) =>
    count === 1 ? writeEvents(response, events).end() : accept(response, seen),
  );
  const asked = request();
  await open('azure/mine', { api_key: 'key-of-azure' }).complete(asked);
  expect(asked.notices).toEqual([
    expect.stringContaining('Waiting 0 s to try azure/mine again after a rate limit'),
  ]);
});

describe('an option that a model refuses', () => {
  test.each([
    [
      'anthropic/claude-haiku-4-5',
      'output_config',
      'This model does not support the effort parameter.',
    ],
    [
      'azure/mine',
      'reasoning',
      "Unsupported parameter: 'reasoning.effort' is not supported with this model.",
    ],
    ['azure/mine', 'include', 'Encrypted content is not supported with this model.'],
    ['vllm/qwen3-coder', 'reasoning_effort', '"qwen3-coder" does not support thinking'],
    ['lab/m', 'stream_options', 'Unrecognized request argument supplied: stream_options'],
  ])('is dropped and stays dropped: %s, %s', async (model, field, message) => {
    const { open, requests } = await serve(strict((body) => field in body && message));
    for (let call = 0; call < 2; call++)
      await open(model, { api_key: 'key-of-mine' }, { effort: 'high' }).complete(request());
    expect(requests.map(({ body }) => field in body)).toEqual([true, false, false]);
  });

  test("is not guessed from a deployment's name", async () => {
    const { open, requests } = await serve(strict(() => false));
    await open('azure/gpt-4-successor', { api_key: 'key-of-mine' }, { effort: 'high' }).complete(
      request(),
    );
    expect(requests[0].body.reasoning).toEqual({ effort: 'high' });
  });
});

describe('a free Gemini key', () => {
  test('gets a model that has a free tier', () => {
    process.env.GEMINI_API_KEY = 'free-key';
    expect(chooseModel(llm(), access())).toBe('gemini/gemini-flash-latest');
  });

  test('is told at once that a Pro model has none', async () => {
    const message =
      'You exceeded your current quota.\n* Quota exceeded for metric: generativelanguage.googleapis.com/generate_content_free_tier_requests, limit: 0, model: gemini-3.1-pro';
    const { open } = await serve((response) =>
      sendJson(response, 429, [{ error: { code: 429, message } }]),
    );
    await expect(open('gemini/gemini-pro-latest').complete(request())).rejects.toThrow(
      'has no free tier',
    );
  });
});
