import { entriesOf } from '../agent/conversation.ts';
import { readJournal } from '../agent/journal.ts';
import type { Usage } from '../models/model.ts';
import { addUsage, noUsage } from '../models/usage.ts';
import type { Store } from '../workspace/store.ts';
import type { Spending } from './contract.ts';

export const nothingSpent: Spending = { ...noUsage, usd: 0, unpricedTokens: 0 };

export function usageOf({ unpricedTokens, usd, ...counts }: Spending): Usage {
  return { ...counts, usd: unpricedTokens > 0 ? null : Number(usd.toFixed(6)) };
}

export function spendingWith(spent: Spending, usage: Usage): Spending {
  const unpriced = usage.usd === null ? usage.inputTokens + usage.outputTokens : 0;
  return { ...addUsage(spent, usage), usd: spent.usd + (usage.usd ?? 0), unpricedTokens: spent.unpricedTokens + unpriced };
}

/** What the replies in these journals cost: in all, and beyond the calls that have been `reported`. */
export async function journalledUsage(
  store: Store, tips: Map<string, string>, reported: Usage = noUsage,
): Promise<{ usage: Usage; unreported: Usage }> {
  const journals = await Promise.all([...tips.values()].map((tip) => readJournal(store, tip)));
  const replies = entriesOf(journals.flat().sort((a, b) => a.at - b.at), 'reply');
  const unreported = replies.slice(reported.calls).map((reply) => reply.usage).reduce(addUsage, noUsage);
  return { usage: addUsage(reported, unreported), unreported };
}
