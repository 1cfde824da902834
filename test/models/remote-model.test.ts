import { resolveEndpoint } from '../../src/models/endpoint.ts';
import { stripReasoning } from '../../src/models/message.ts';
import { createRemoteModel } from '../../src/models/remote-model.ts';
import {
  access,
  delta,
  request,
  say,
  sendJson,
  toolSays,
  useCleanEnvironment,
  useServers,
  writeEvents,
} from './support.ts';

const serve = useServers();
useCleanEnvironment();

async function remote(answer, provider = {}, name = 'lab/m', effort = undefined) {
  const server = await serve(answer);
  const settings = access({
    providers: { [name.split('/')[0]]: { base_url: server.url, ...provider } },
  });
  return { ...server, model: createRemoteModel(resolveEndpoint(name, settings), effort, settings) };
}
const streaming = (events) => (response) => writeEvents(response, events).end();
const replyTo = async (events, provider = {}) =>
  (await remote(streaming(events), provider)).model.complete(request());
const piece = (index, id, name, args) =>
  delta({ tool_calls: [{ index, id, function: { name, arguments: args } }] });

const thought = { type: 'reasoning', id: 'rs_1', summary: [], encrypted_content: 'sealed' };
const functionCall = {
  type: 'function_call',
  id: 'fc_1',
  call_id: 'call.1',
  name: 'submit',
  arguments: '{"a":1}',
};
const streams = {
  chat: [
    delta({ reasoning_details: [{ type: 'reasoning.text', index: 0, text: 'sea' }] }),
    delta({
      reasoning_details: [{ type: 'reasoning.text', index: 0, text: 'led', signature: 'signed' }],
    }),
    piece(0, 'call.1', 'submit', '{"a"'),
    piece(0, undefined, undefined, ':1}'),
    delta({}, 'tool_calls'),
  ],
  responses: [
    { type: 'response.output_item.done', item: thought },
    { type: 'response.output_item.done', item: functionCall },
    { type: 'response.completed', response: { status: 'completed', output: [] } },
  ],
  messages: [
    {
      type: 'message_start',
      message: {
        usage: { input_tokens: 1, cache_read_input_tokens: 20, cache_creation_input_tokens: 300 },
      },
    },
    {
      type: 'content_block_start',
      index: 0,
      content_block: { type: 'thinking', thinking: '', signature: '' },
    },
    {
      type: 'content_block_delta',
      index: 0,
      delta: { type: 'signature_delta', signature: 'sealed' },
    },
    {
      type: 'content_block_start',
      index: 1,
      content_block: { type: 'tool_use', id: 'toolu_1', name: 'submit', input: {} },
    },
    {
      type: 'content_block_delta',
      index: 1,
      delta: { type: 'input_json_delta', partial_json: '{"a":1}' },
    },
    {
      type: 'message_delta',
      delta: { stop_reason: 'tool_use' },
      usage: { input_tokens: null, output_tokens: 7 },
    },
    { type: 'message_stop' },
  ],
};
const continuing = ({ message }) =>
  request({
    messages: [
      ...request().messages,
      JSON.parse(JSON.stringify(message)),
      toolSays(message.calls[0].id, 'No.'),
    ],
  });

describe.each(['chat', 'responses', 'messages'])('the %s API', (api) => {
  const events = streams[api];

  test('returns reasoning to the model that wrote it, and to no other', async () => {
    const author = await remote(streaming(events), { api });
    const other = await remote(streaming(events), { api }, 'lab/other');
    const reply = await author.model.complete(request());
    expect(reply.message.calls).toMatchObject([{ name: 'submit', arguments: '{"a":1}' }]);
    await Promise.all([author, other].map(({ model }) => model.complete(continuing(reply))));
    expect(JSON.stringify(author.requests[1].body)).toContain('"sealed"');
    expect(JSON.stringify(other.requests[0].body)).toMatch(/^(?!.*sealed).*\\?"a\\?":1.*No\./);
  });

  test('rejects a stream that ends early', async () => {
    for (let length = 0; length < events.length; length++) {
      await expect(replyTo(events.slice(0, length), { api })).rejects.toMatchObject({
        kind: 'transient',
      });
    }
  });

  test('gives up on a stalled stream', async () => {
    const { model } = await remote((response) => writeEvents(response, events.slice(0, -1)), {
      api,
      idle_timeout: 0.1,
    });
    await expect(model.complete(request())).rejects.toMatchObject({ kind: 'stalled' });
  });

  test("throws the signal's reason on an abort", async () => {
    const stop = new AbortController();
    const cancelMidway = (response) =>
      writeEvents(response, events.slice(0, -1)).write('\n', () => stop.abort('cancelled'));
    const { model } = await remote(cancelMidway, { api });
    await expect(model.complete(request({ signal: stop.signal }))).rejects.toBe('cancelled');
  });

  test("labels the request, and sends nothing of another provider's account", async () => {
    Object.assign(process.env, {
      OPENAI_API_KEY: 'mine',
      OPENAI_ORG_ID: 'mine',
      ANTHROPIC_API_KEY: 'mine',
      ANTHROPIC_AUTH_TOKEN: 'mine',
    });
    process.env.OPENAI_CUSTOM_HEADERS = process.env.ANTHROPIC_CUSTOM_HEADERS =
      'X-Gateway: mine\nauthorization: mine';
    const { model, requests } = await remote(streaming(events), { api });
    await model.complete(
      request({ labels: { run: 'run-1', stage: 'todo api/100%', task: 'café\r\n\ud800' } }),
    );
    expect(requests[0].headers).toMatchObject({
      'x-troupe-run': 'run-1',
      'x-troupe-stage': 'todo api/100%',
      'x-troupe-task': 'caf%C3%A9%0D%0A%EF%BF%BD',
    });
    expect(JSON.stringify(requests[0].headers)).not.toMatch(/mine|authorization|api-key/);
  });

  test('sends its key and the effort, and no temperature or forced tool', async () => {
    const { model, requests } = await remote(
      streaming(events),
      { api, api_key: 'key' },
      'lab/m',
      'high',
    );
    await model.complete(request());
    const expected = {
      chat: {
        path: '/chat/completions',
        headers: { authorization: 'Bearer key' },
        body: { reasoning_effort: 'high' },
      },
      responses: {
        path: '/responses',
        headers: { authorization: 'Bearer key' },
        body: { store: false, reasoning: { effort: 'high' } },
      },
      messages: {
        path: '/v1/messages',
        headers: { authorization: 'Bearer key' },
        body: { output_config: { effort: 'high' }, cache_control: { type: 'ephemeral' } },
      },
    };
    expect(requests[0]).toMatchObject(expected[api]);
    expect(JSON.stringify(requests[0].body)).not.toMatch(/temperature|tool_choice/);
  });
});

test.each([
  ['chat', [delta({ refusal: 'No.' }, 'stop')]],
  [
    'responses',
    [
      {
        type: 'response.completed',
        response: {
          status: 'completed',
          output: [{ type: 'message', content: [{ type: 'refusal', refusal: 'No.' }] }],
        },
      },
    ],
  ],
  [
    'messages',
    [{ type: 'message_delta', delta: { stop_reason: 'refusal' } }, { type: 'message_stop' }],
  ],
])('a refusal over %s is an error', async (api, events) => {
  await expect(replyTo(events, { api })).rejects.toMatchObject({ kind: 'refusal' });
});

test("Anthropic's cached input counts as input", async () => {
  expect((await replyTo(streams.messages, { api: 'messages' })).usage).toEqual({
    calls: 1,
    inputTokens: 321,
    cachedTokens: 20,
    outputTokens: 7,
    usd: null,
  });
});

test("Anthropic gets another model's calls under ids that it accepts", async () => {
  const { model, requests } = await remote(
    streaming(streams.messages),
    { api: 'messages' },
    'lab/claude',
  );
  await model.complete(continuing(await replyTo(streams.chat)));
  const [, call, result] = requests[0].body.messages;
  expect(call.content[0].id).toBe('call_1_0');
  expect(result.content[0].tool_use_id).toBe('call_1_0');
});

test("Gemini gets its signature back, and a placeholder on another model's call", async () => {
  const signed = {
    id: 'c',
    function: { name: 'submit', arguments: '{"cut' },
    extra_content: { google: { thought_signature: 'sealed' } },
  };
  const { model, requests } = await remote(
    streaming([delta({ tool_calls: [signed] }, 'stop')]),
    {},
    'gemini/m',
  );
  await model.complete(continuing(await model.complete(request())));
  await model.complete(continuing(await replyTo(streams.chat)));
  const [own, foreign] = requests.slice(1).map(({ body }) => body.messages[2].tool_calls[0]);
  expect(own).toMatchObject({ extra_content: signed.extra_content, function: { arguments: '{}' } });
  expect(foreign.extra_content.google.thought_signature).toBe('skip_thought_signature_validator');
});

describe('Chat Completions as other servers speak it', () => {
  test.each([
    [
      'interleaved',
      [
        piece(0, 'a', 'f', '{"n":'),
        piece(1, 'b', 'f', '{"n":'),
        piece(0, null, null, '1}'),
        piece(1, '', '', '2}'),
      ],
    ],
    [
      'all numbered 0',
      [piece(0, 'a', 'f', '{"n":1}'), piece(0, 'b', 'f', '{"n":'), piece(0, 'b', 'f', '2}')],
    ],
    [
      'with neither number nor id',
      [
        piece(undefined, '', 'f', { n: 1 }),
        piece(undefined, '', 'f', '{"n":'),
        piece(undefined, '', '', '2}'),
      ],
    ],
  ])('calls %s are told apart', async (_how, pieces) => {
    const { calls } = (await replyTo([...pieces, delta({}, 'stop')])).message;
    expect(calls).toMatchObject([
      { name: 'f', arguments: '{"n":1}' },
      { name: 'f', arguments: '{"n":2}' },
    ]);
    expect(calls[0].id).not.toBe(calls[1].id);
  });

  test('a truncated reply holds no calls', async () => {
    expect(await replyTo([piece(0, 'a', 'write_file', '{}'), delta({}, 'length')])).toMatchObject({
      kind: 'truncated',
      message: { calls: [] },
    });
  });

  test.each([undefined, { prompt_tokens: 0, completion_tokens: -5 }, { prompt_tokens: 'many' }])(
    'usage of %j is estimated',
    async (usage) => {
      const reply = await replyTo([{ ...delta({ content: 'word '.repeat(100) }, 'stop'), usage }]);
      expect(reply.usage.inputTokens).toBeGreaterThan(20);
      expect(reply.usage.outputTokens).toBeGreaterThan(100);
    },
  );

  test('an error inside a successful body is read', async () => {
    const { model } = await remote((response) =>
      sendJson(response, 200, { error: { code: 402, message: 'No credits' } }),
    );
    await expect(model.complete(request())).rejects.toMatchObject({ kind: 'credit' });
  });

  test('a reply without end is stopped', async () => {
    const { model } = await remote((response) =>
      writeEvents(response, Array(50).fill(delta({ content: 'x'.repeat(100_000) }))),
    );
    await expect(model.complete(request())).rejects.toMatchObject({ kind: 'too-long' });
  });

  test('a local model that repeats itself is truncated', async () => {
    const lines = Array.from({ length: 300 }, (_, count) =>
      delta({ content: `def test_${count}():\n    assert True\n` }),
    );
    const { model } = await remote((response) => writeEvents(response, lines), {}, 'llamacpp/m');
    expect((await model.complete(request())).kind).toBe('truncated');
  });

  test.each([
    ['\n<think>APPROVED?</think>\nNo.', 'No.'],
    ['<think>never closed', ''],
    ['opened by the template\n</think>\n\nNo.', 'No.'],
    [
      'Strip `<think>` and\n</think>\nfrom replies.',
      'Strip `<think>` and\n</think>\nfrom replies.',
    ],
  ])('%j without its reasoning is %j', async (text, stripped) => {
    expect(stripReasoning(text)).toBe(stripped);
    expect((await replyTo([delta({ content: text }, 'stop')])).message.text).toBe(stripped);
  });
});

describe('concurrent calls', () => {
  test('run in parallel to OPENAI_BASE_URL', async () => {
    const waiting = [];
    const server = await serve(
      (response) =>
        waiting.push(response) === 8 && waiting.forEach((held) => say(held, 'together')),
    );
    process.env.OPENAI_BASE_URL = server.url;
    const replies = await Promise.all(
      Array.from({ length: 8 }, () => server.open('openai/m').complete(request())),
    );
    expect(replies.map((reply) => reply.message.text)).toEqual(Array(8).fill('together'));
  });

  test('queue for a local server, whichever model they ask for, and leave the queue on an abort', async () => {
    const stop = new AbortController();
    let release;
    const server = await serve((response, count) => {
      if (count > 1) return say(response, 'later');
      release = () => say(response, 'first');
      stop.abort('cancelled');
    });
    const ask = (model, fields = {}) =>
      server.open(model).complete(request({ tools: [], ...fields }));
    const [first, aborted, last] = [
      ask('vllm/a'),
      ask('vllm/b', { signal: stop.signal }),
      ask('vllm/c'),
    ];
    await expect(aborted).rejects.toBe('cancelled');
    expect(server.requests).toHaveLength(1);
    release();
    await Promise.all([first, last]);
    expect(server.requests.map(({ body }) => body.model)).toEqual(['a', 'c']);
  });
});
