import { addUsage, noUsage } from '../../src/core/usage.ts';
import { resolveEndpoint } from '../../src/models/endpoint.ts';
import { openModel } from '../../src/models/open.ts';
import { calculateCost } from '../../src/models/prices.ts';
import { access, llm, useCleanEnvironment } from './support.ts';

useCleanEnvironment();
const providers = {
  openai: { api_key: 'k' },
  anthropic: { api_key: 'k' },
  gemini: { api_key: 'k' },
  openrouter: { api_key: 'k' },
  lab: { base_url: 'http://127.0.0.1:9', context_window: 5000 },
};
const open = (model, prices = {}) => openModel('pm', llm({ model }), access({ providers, prices }));

test.each([
  ['openai/gpt-6.2-sol', 0.3],
  ['openrouter/openai/gpt-6.2-sol', 0.3],
  ['openai/gpt-4.1', 0.28],
  ['gemini/gemini-2.5-pro', 0.225],
  ['ollama/gpt-4.1', 0],
])('100,000 tokens in and 10,000 out of %s cost $%d', (model, usd) => {
  expect(open(model).estimateCost(100_000, 10_000)).toBeCloseTo(usd);
});

test.each(['openai/unheard-of', 'lab/m', 'ollama/big:480b-cloud'])(
  'the price of %s is unknown, not zero',
  (model) => {
    expect(open(model).estimateCost(1, 1)).toBeNull();
  },
);

test("the user's own price comes first", () => {
  expect(
    open('openai/gpt-6.2-sol', { 'openai/gpt-6.2-sol': { input: 1, output: 2 } }).estimateCost(
      1e6,
      1e6,
    ),
  ).toBe(3);
});

test('cache reads and writes have their own prices', () => {
  const endpoint = resolveEndpoint('anthropic/claude-sonnet-5-6', access({ providers }));
  expect(
    calculateCost(endpoint, { input: 3e6, cacheRead: 1e6, cacheWrite: 1e6, output: 0 }, {}),
  ).toBeCloseTo(2 + 0.1 + 2.5);
});

test.each([
  ['lab/m', 5000],
  ['anthropic/claude-sonnet-5-6', 1_000_000],
  ['openai/gpt-4o', 128_000],
  ['vllm/gpt-4o', undefined],
])('the context window of %s is %s', (model, tokens) => {
  expect(open(model).contextWindow).toBe(tokens);
});

test('one unknown price makes a total unknown', () => {
  const call = { calls: 1, inputTokens: 5, cachedTokens: 2, outputTokens: 3, usd: 0.5 };
  expect(addUsage(addUsage(noUsage, call), call)).toEqual({
    calls: 2,
    inputTokens: 10,
    cachedTokens: 4,
    outputTokens: 6,
    usd: 1,
  });
  expect(addUsage(call, { ...call, usd: null }).usd).toBeNull();
});
