import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { Journal } from '../../src/agents/journal.ts';
import { addSpending, nothingSpent, noUsage } from '../../src/core/usage.ts';
import { Budget, Ledger, readBlockSpending } from '../../src/engine/budget.ts';
import { Store } from '../../src/git/store.ts';
import { userSays } from '../models/support.ts';

const request = { system: '', tools: [], messages: [userSays('x'.repeat(4000))] };

function modelAt(usdPerToken, wait = async () => {}) {
  const estimateCost = (input, output) =>
    usdPerToken === null ? null : (input + output) * usdPerToken;
  const model = {
    name: 'test/model',
    calls: 0,
    estimateCost,
    async complete() {
      model.calls++;
      await wait();
      return {
        kind: 'reply',
        usage: {
          calls: 1,
          inputTokens: 1000,
          cachedTokens: 0,
          outputTokens: 500,
          usd: estimateCost(1000, 500),
        },
      };
    },
  };
  return model;
}

test('however calls overlap, across stages too, they stay within the budget and use most of it', async () => {
  await fc.assert(
    fc.asyncProperty(
      fc.scheduler(),
      fc.integer({ min: 1, max: 30_000 }),
      async (scheduler, tokens) => {
        const ledger = new Ledger();
        const model = modelAt(0, () => scheduler.schedule(Promise.resolve()));
        const stages = [1, 2].map(
          () => new Budget({ usd: 20, tokens }, ledger, nothingSpent, noUsage),
        );
        const calls = Array.from({ length: 24 }, (_, index) =>
          stages[index % 2].call(model, request),
        );
        await scheduler.waitFor(Promise.allSettled(calls));
        expect(model.calls * 1500).toBeLessThanOrEqual(tokens);
        // What is left is less than the estimate for one more call.
        expect(model.calls * 1500).toBeGreaterThan(tokens - 2100);
      },
    ),
    { seed: 1, numRuns: 50 },
  );
});

test('a stage that starts late counts what the one beside it has spent', async () => {
  const [ledger, limit] = [new Ledger(), { usd: 20, tokens: 3000 }];
  await new Budget(limit, ledger, nothingSpent, noUsage).call(modelAt(0), request);
  await expect(
    new Budget(limit, ledger, nothingSpent, noUsage).call(modelAt(0), request),
  ).rejects.toThrow('1,500 are spent');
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
    const budget = new Budget({ usd: 20, tokens: 6000 }, ledger, spentBefore, usage);
    await expect(budget.call(modelAt(0), request)).rejects.toThrow('4,500 are spent');
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
});

test('an unknown price is not free, and a price of nothing is', async () => {
  const budget = () => new Budget({ usd: 0.001, tokens: 1e6 }, new Ledger(), nothingSpent, noUsage);
  await expect(budget().call(modelAt(null), request)).rejects.toMatchObject({
    message: expect.stringContaining('test/model has no known price'),
    pause: { kind: 'budget', flags: '--budget 5' },
  });
  await expect(budget().call(modelAt(0), request)).resolves.toMatchObject({ kind: 'reply' });
});
