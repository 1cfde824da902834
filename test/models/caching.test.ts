import { toContent, toMessages } from '../../src/agents/journal.ts';
import { refuse, strict, thinking } from './services.ts';
import { request, useCleanEnvironment, useServers, writeEvents } from './support.ts';

const serve = useServers();
useCleanEnvironment();

const text = (words, breakpoint) => ({
  type: 'text',
  text: words,
  ...(breakpoint && { breakpoint }),
});
const shared = text('What every agent reads. '.repeat(300), true);
const asking = (...parts) => request({ messages: [{ role: 'user', parts }] });
const anthropicMark = { cache_control: { type: 'ephemeral' } };
const openAiMark = { prompt_cache_breakpoint: { mode: 'explicit' } };

test.each([[[shared, text('Mine')]], [[text('A', true), text('B', true)]], [[text('Plain')]]])(
  'a journal keeps the breakpoints of a prompt (%#)',
  (parts) => {
    const entry = JSON.parse(JSON.stringify({ kind: 'prompt', ...toContent(parts) }));
    expect(toMessages([entry])).toEqual([{ role: 'user', parts }]);
  },
);

test.each([
  ['anthropic/claude-sonnet-5-6', 'messages', 'text', anthropicMark],
  ['openai/gpt-6.2-sol', 'responses', 'input_text', openAiMark],
  ['openai/gpt-5.6-luna', 'chat', 'text', openAiMark],
  ['openrouter/anthropic/claude-sonnet-5-6', 'chat', 'text', anthropicMark],
  ['openrouter/openai/gpt-6.2-sol', 'chat', 'text', anthropicMark],
])('%s over %s gets the last two breakpoints', async (model, api, type, mark) => {
  const { open, requests } = await serve(strict(() => false));
  await open(model, { api }).complete(
    asking(...['A', 'B', 'C'].map((one) => text(one, true)), text('D')),
  );
  const { input, messages } = requests[0].body;
  expect((input ?? messages).at(-1).content).toEqual([
    { type, text: 'A' },
    { type, text: 'B', ...mark },
    { type, text: 'C', ...mark },
    { type, text: 'D' },
  ]);
});

test('over Responses, the system prompt ends at a breakpoint', async () => {
  const { open, requests } = await serve(strict(() => false));
  const request = asking(text('A'));
  await open('openai/gpt-6.2-sol', { api: 'responses' }).complete(request);
  expect(requests[0].body.input[0]).toEqual({
    role: 'developer',
    content: [{ type: 'input_text', text: request.system, ...openAiMark }],
  });
  expect(requests[0].body.instructions).toBeUndefined();
});

test.each(['openai/gpt-5.5', 'lab/m'])('%s gets plain text', async (model) => {
  const { open, requests } = await serve(strict(() => false));
  await open(model).complete(asking(text('A', true), text('B')));
  expect(requests[0].body.messages[1].content).toBe('A\n\nB');
});

test('a server that refuses breakpoints gets none', async () => {
  const refusal = "Unknown parameter: 'input[0].content[0].prompt_cache_breakpoint'.";
  const { open, requests } = await serve(
    strict((body) => Array.isArray(body.input[0].content) && refusal),
  );
  await open('azure/mine', { api_key: 'key-of-mine' }).complete(asking(text('A', true), text('B')));
  expect(requests[1].body.input[0].content).toBe('A\n\nB');
});

describe('calls that start together', () => {
  const start = [
    { type: 'message_start', message: {} },
    { type: 'content_block_start', index: 0, content_block: thinking },
  ];
  const end = [
    { type: 'message_delta', delta: { stop_reason: 'end_turn' } },
    { type: 'message_stop' },
  ];

  test('wait until the first reply with their prefix has started, and no longer', async () => {
    const [held, order] = [[], []];
    let writer;
    const { open } = await serve((response, count, { body }) => {
      const isShared = body.messages[0].content[0].text === shared.text;
      order.push(isShared ? 'shared' : 'other');
      held.push(response);
      if (isShared) writer ??= response;
      // By now every call has been made, so the rest are held back.
      if (count === 2) {
        order.push('started');
        writeEvents(writer, start);
      }
      if (count === 5) for (const one of held) writeEvents(one, end).end();
    });
    const prefixes = [shared, shared, shared, shared, text(`Not ${shared.text}`, true)];
    await Promise.all(
      prefixes.map((prefix, task) =>
        open('anthropic/m').complete(asking(prefix, text(`Task ${task}`))),
      ),
    );
    expect(order.slice(0, 2).sort()).toEqual(['other', 'shared']);
    expect(order.slice(2)).toEqual(['started', 'shared', 'shared', 'shared']);
  });

  test('go on if the first fails', async () => {
    const { open } = await serve((response, count) =>
      count === 1 ? refuse(response, 'No') : writeEvents(response, [...start, ...end]).end(),
    );
    const results = await Promise.allSettled(
      [1, 2, 3].map(() => open('anthropic/m').complete(asking(shared))),
    );
    expect(results.map(({ status }) => status).sort()).toEqual([
      'fulfilled',
      'fulfilled',
      'rejected',
    ]);
  });
});
