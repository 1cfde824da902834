import { isObject } from './json.ts';

/** What model calls have used. */
export interface Usage {
  calls: number;
  /** All input, cached or not. */
  inputTokens: number;
  cachedTokens: number;
  outputTokens: number;
  /** Null if a price is unknown. */
  usd: number | null;
}

/** Usage as a budget counts it, with what has no known price kept apart. */
export interface Spending extends Usage {
  usd: number;
  unpricedTokens: number;
}

export const noUsage: Usage = {
  calls: 0,
  inputTokens: 0,
  cachedTokens: 0,
  outputTokens: 0,
  usd: 0,
};

/** One unknown price makes the total unknown. */
export function addUsage(a: Usage, b: Usage): Usage {
  return {
    calls: a.calls + b.calls,
    inputTokens: a.inputTokens + b.inputTokens,
    cachedTokens: a.cachedTokens + b.cachedTokens,
    outputTokens: a.outputTokens + b.outputTokens,
    usd: a.usd === null || b.usd === null ? null : a.usd + b.usd,
  };
}

export const nothingSpent: Spending = { ...noUsage, usd: 0, unpricedTokens: 0 };

export function toUsage({ unpricedTokens, usd, ...counts }: Spending): Usage {
  return { ...counts, usd: unpricedTokens > 0 ? null : Number(usd.toFixed(6)) };
}

export function addSpending(spent: Spending, usage: Usage): Spending {
  const unpriced = usage.usd === null ? usage.inputTokens + usage.outputTokens : 0;
  return {
    ...addUsage(spent, usage),
    usd: spent.usd + (usage.usd ?? 0),
    unpricedTokens: spent.unpricedTokens + unpriced,
  };
}

const charactersPerToken = 4;
/** Providers scale a picture down to about this many tokens, whatever its size in bytes. */
const tokensPerImage = 1500;

/** A rough count of the tokens in these parts of a request. */
export function estimateTokens(...parts: unknown[]): number {
  let images = 0;
  const text = JSON.stringify(parts, (_key, value: unknown) => {
    const isImage = isObject(value) && value.type === 'image';
    if (isImage) images++;
    return isImage ? null : value;
  });
  return Math.ceil(text.length / charactersPerToken) + images * tokensPerImage;
}
