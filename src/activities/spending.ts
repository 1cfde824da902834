import type { Usage } from '../models/model.ts';
import type { Spending } from './contract.ts';

export const nothingSpent: Spending = { calls: 0, inputTokens: 0, cachedTokens: 0, outputTokens: 0, usd: 0, unpricedTokens: 0 };

export function usageOf({ unpricedTokens, usd, ...counts }: Spending): Usage {
  return { ...counts, usd: unpricedTokens > 0 ? null : Number(usd.toFixed(6)) };
}
