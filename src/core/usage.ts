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
  /** Parts of `unpricedTokens`. The rest is uncached input. */
  unpricedCachedTokens?: number;
  unpricedOutputTokens?: number;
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

export const nothingSpent: Spending = {
  ...noUsage,
  usd: 0,
  unpricedTokens: 0,
  unpricedCachedTokens: 0,
  unpricedOutputTokens: 0,
};

export function toUsage(spent: Spending): Usage {
  const { calls, inputTokens, cachedTokens, outputTokens, usd, unpricedTokens } = spent;
  return {
    calls,
    inputTokens,
    cachedTokens,
    outputTokens,
    usd: unpricedTokens > 0 ? null : Number(usd.toFixed(6)),
  };
}

export function addSpending(spent: Spending, usage: Usage): Spending {
  const unpriced = usage.usd === null ? usage : noUsage;
  return {
    ...addUsage(spent, usage),
    usd: spent.usd + (usage.usd ?? 0),
    unpricedTokens: spent.unpricedTokens + unpriced.inputTokens + unpriced.outputTokens,
    unpricedCachedTokens: (spent.unpricedCachedTokens ?? 0) + unpriced.cachedTokens,
    unpricedOutputTokens: (spent.unpricedOutputTokens ?? 0) + unpriced.outputTokens,
  };
}

/** A flagship model's dollars per million tokens. Budgets count a model with no known price at this. */
export const assumedPrice = { input: 10, cacheRead: 1, output: 50 };

export function assumeCost(usage: Omit<Usage, 'calls' | 'usd'>): number {
  const { inputTokens, cachedTokens, outputTokens } = usage;
  const { input, cacheRead, output } = assumedPrice;
  const inputCost = (inputTokens - cachedTokens) * input + cachedTokens * cacheRead;
  return (inputCost + outputTokens * output) / 1_000_000;
}

/** The dollars that count against a budget. */
export function countUsd(spent: Spending): number {
  const { unpricedCachedTokens: cachedTokens = 0, unpricedOutputTokens: outputTokens = 0 } = spent;
  const inputTokens = spent.unpricedTokens - outputTokens;
  return spent.usd + assumeCost({ inputTokens, cachedTokens, outputTokens });
}

const bytesPerToken = 4;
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
  return Math.ceil(new TextEncoder().encode(text).length / bytesPerToken) + images * tokensPerImage;
}
