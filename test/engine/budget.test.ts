import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setImmediate as tick } from 'node:timers/promises';
import fc from 'fast-check';
import { Journal } from '../../src/agents/journal.ts';
import { projectSchema } from '../../src/core/settings.ts';
import { addSpending, countUsd, nothingSpent, noUsage, toUsage } from '../../src/core/usage.ts';
import { Budget, Ledger, readBlockSpending } from '../../src/engine/budget.ts';
import { Store } from '../../src/git/store.ts';
import { userSays } from '../models/support.ts';

const request = {
  system: '',
  tools: [],
  messages: [userSays('x'.repeat(4000))],
  labels: { task: 'main' },
  signal: new AbortController().signal,
};
const createBudget = (budget, ledger = new Ledger(), others = nothingSpent, own = noUsage) =>
  new Budget({ budget, team: { engineers: 8 } }, ledger, others, own);

/** A model that reads 1,000 tokens, and writes `length` tokens unless its cap is lower. */
function modelAt(usdPerToken, wait = async () => {}, length = () => 500) {
  const estimateCost = (input, output) =>
    usdPerToken === null ? null : (input + output) * usdPerToken;
  const model = {
    name: 'test/model',
    calls: 0,
    caps: [],
    usd: 0,
    estimateCost,
    async complete({ maxOutputTokens = Infinity } = {}) {
      model.calls++;
      model.caps.push(maxOutputTokens);
      await wait();
      const outputTokens = Math.min(length(), maxOutputTokens);
      const usd = estimateCost(1000, outputTokens);
      model.usd += usd;
      return {
        kind: outputTokens === maxOutputTokens ? 'truncated' : 'complete',
        usage: { calls: 1, inputTokens: 1000, cachedTokens: 0, outputTokens, usd },
      };
    },
  };
  return model;
}

test('however calls overlap, across stages too, they stay within the tokens and use most of them', async () => {
  await fc.assert(
    fc.asyncProperty(
      fc.scheduler(),
      fc.integer({ min: 1, max: 30_000 }),
      async (scheduler, tokens) => {
        const ledger = new Ledger();
        const model = modelAt(0, () => scheduler.schedule(Promise.resolve()));
        const stages = [1, 2].map(() => createBudget({ usd: 20, tokens }, ledger));
        const calls = Array.from({ length: 24 }, (_, index) =>
          stages[index % 2].call(model, request),
        );
        await scheduler.waitFor(Promise.allSettled(calls));
        expect(model.calls * 1500).toBeLessThanOrEqual(tokens);
        // What is left is less than the least that one more call reserves.
        expect(model.calls * 1500).toBeGreaterThan(tokens - 2400);
      },
    ),
    { seed: 1, numRuns: 50 },
  );
});

test('replies of any length stay within the dollars, and the run pauses only when they are spent', async () => {
  const lengths = fc.array(fc.integer({ min: 1, max: 200_000 }), { minLength: 30, maxLength: 30 });
  await fc.assert(
    fc.asyncProperty(fc.scheduler(), lengths, async (scheduler, wanted) => {
      const wait = () => scheduler.schedule(Promise.resolve());
      const model = modelAt(120e-6, wait, () => wanted[model.calls - 1]);
      const budget = createBudget({ usd: 20 });
      const calls = wanted.map((_, task) => budget.call(model, { ...request, labels: { task } }));
      const results = await scheduler.waitFor(Promise.allSettled(calls));
      expect(model.usd).toBeLessThanOrEqual(20);
      if (results.some(({ status }) => status === 'rejected'))
        expect(model.usd).toBeGreaterThan(19.6);
    }),
    { seed: 1, numRuns: 50 },
  );
});

test.each([10e-6, 50e-6, 120e-6, null])(
  'at $%s a token, eight engineers call at once under $20',
  async (price) => {
    const model = modelAt(price, () => new Promise(() => {}));
    const budget = createBudget({ usd: 20 });
    for (let task = 0; task < 8; task++) void budget.call(model, { ...request, labels: { task } });
    await tick();
    expect(model.calls).toBe(8);
    expect(Math.min(...model.caps)).toBeGreaterThanOrEqual(16_000);
  },
);

test('a task whose reply hit the cap gets more room next time', async () => {
  const model = modelAt(120e-6, undefined, () => 40_000);
  const budget = createBudget({ usd: 20 });
  expect((await budget.call(model, request)).kind).toBe('truncated');
  expect((await budget.call(model, request)).kind).toBe('complete');
});

test('a call that waits for money ends when it is cancelled', async () => {
  const model = modelAt(120e-6, () => new Promise(() => {}));
  const [budget, stop] = [createBudget({ usd: 1 }), new AbortController()];
  void budget.call(model, request);
  const waiting = budget.call(model, { ...request, signal: stop.signal });
  stop.abort('cancelled');
  await expect(waiting).rejects.toBe('cancelled');
});

test('by default tokens have no limit, and a free model has no cap', async () => {
  const usage = { calls: 90, inputTokens: 9e6, cachedTokens: 8.9e6, outputTokens: 1e4, usd: 1.3 };
  const model = modelAt(0);
  await createBudget(projectSchema.parse({}).budget, new Ledger(), nothingSpent, usage).call(
    model,
    request,
  );
  expect(model.caps).toEqual([Infinity]);
});

test("an unknown price counts as a flagship's, and is reported as unknown", () => {
  const usage = { calls: 1, inputTokens: 3e6, cachedTokens: 2e6, outputTokens: 1e6, usd: null };
  const spent = addSpending(nothingSpent, usage);
  expect(countUsd(spent)).toBe(10 + 2 + 50);
  expect(toUsage(spent)).toEqual(usage);
  // A total that an earlier release stored does not tell input from output.
  expect(countUsd({ usd: 0, unpricedTokens: 4e6 })).toBe(40);
});

test('a stage that starts late counts what the one beside it has spent', async () => {
  const [ledger, limit] = [new Ledger(), { usd: 20, tokens: 3000 }];
  await createBudget(limit, ledger).call(modelAt(0), request);
  await expect(createBudget(limit, ledger).call(modelAt(0), request)).rejects.toThrow(
    '1,500 are spent',
  );
});

test('after a crash in a parallel block, a new ledger counts what each of its stages had spent', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'troupe-budget-'));
  try {
    const store = new Store(join(folder, 'store.git'), 'run');
    await store.create('sha1');
    const start = await store.commit(await store.git(['mktree']), [], 'Start');
    const { usage } = await modelAt(0).complete();
    // Execution 9 ended before the block, so the workflow has counted it.
    for (const execution of [9, 10, 11]) {
      const journal = new Journal({
        store,
        ref: `journals/${execution}/task-1`,
        task: 'main',
        start,
      });
      await journal.append({ kind: 'reply', usage });
    }

    const [ledger, spentBefore] = [new Ledger(), addSpending(nothingSpent, usage)];
    ledger.raiseTo(await readBlockSpending(store, { firstExecution: 10, spentBefore }));
    const budget = createBudget({ usd: 20, tokens: 6000 }, ledger, spentBefore, usage);
    await expect(budget.call(modelAt(0), request)).rejects.toThrow('4,500 are spent');
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
});

test('an unknown price is not free, and a price of nothing is', async () => {
  const budget = () =>
    createBudget({ usd: 0.001, tokens: 1e6 }, new Ledger(), nothingSpent, noUsage);
  await expect(budget().call(modelAt(null), request)).rejects.toMatchObject({
    message: expect.stringContaining('test/model has no known price'),
    pause: { kind: 'budget', flags: '--budget 5' },
  });
  await expect(budget().call(modelAt(0), request)).resolves.toMatchObject({ kind: 'complete' });
});
