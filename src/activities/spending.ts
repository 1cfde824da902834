import { entriesOf } from '../agent/conversation.ts';
import { readJournal } from '../agent/journal.ts';
import type { Usage } from '../models/model.ts';
import { addUsage, noUsage } from '../models/usage.ts';
import type { Store } from '../workspace/store.ts';
import type { Block, Spending } from './contract.ts';

export const nothingSpent: Spending = { ...noUsage, usd: 0, unpricedTokens: 0 };

export function usageOf({ unpricedTokens, usd, ...counts }: Spending): Usage {
  return { ...counts, usd: unpricedTokens > 0 ? null : Number(usd.toFixed(6)) };
}

export function spendingWith(spent: Spending, usage: Usage): Spending {
  const unpriced = usage.usd === null ? usage.inputTokens + usage.outputTokens : 0;
  return {
    ...addUsage(spent, usage),
    usd: spent.usd + (usage.usd ?? 0),
    unpricedTokens: spent.unpricedTokens + unpriced,
  };
}

/** All that a run has spent, in the middle of a `parallel` block. A stage's input is silent on the stages beside it. */
export async function spentWithin(
  store: Store,
  { firstExecution, spentBefore }: Block,
): Promise<Spending> {
  const executionOf = (ref: string): number => Number(ref.split('/')[1]);
  const tips = [...(await store.refs.list('journals'))].filter(
    ([ref]) => executionOf(ref) >= firstExecution,
  );
  const journals = await Promise.all(tips.map(([, tip]) => readJournal(store, tip)));
  return entriesOf(journals.flat(), 'reply')
    .map((reply) => reply.usage)
    .reduce(spendingWith, spentBefore);
}

/** What the replies in these journals cost: in all, and beyond the calls that have been `reported`. */
export async function journalledUsage(
  store: Store,
  tips: Map<string, string>,
  reported: Usage = noUsage,
): Promise<{ usage: Usage; unreported: Usage }> {
  const journals = await Promise.all([...tips.values()].map((tip) => readJournal(store, tip)));
  const replies = entriesOf(
    journals.flat().sort((a, b) => a.at - b.at),
    'reply',
  );
  const unreported = replies
    .slice(reported.calls)
    .map((reply) => reply.usage)
    .reduce(addUsage, noUsage);
  return { usage: addUsage(reported, unreported), unreported };
}
