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
  /** What the unpriced tokens count as. Where it is absent, they all count as input. */
  assumedUsd?: number;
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

export const nothingSpent: Spending = { ...noUsage, usd: 0, unpricedTokens: 0, assumedUsd: 0 };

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

/** Adds usage to a total, or with a `sign` of -1 takes it back. */
export function changeSpending(spent: Spending, usage: Usage, sign: 1 | -1): Spending {
  const isUnpriced = usage.usd === null;
  const unpricedTokens = isUnpriced ? usage.inputTokens + usage.outputTokens : 0;
  return {
    calls: spent.calls + sign * usage.calls,
    inputTokens: spent.inputTokens + sign * usage.inputTokens,
    cachedTokens: spent.cachedTokens + sign * usage.cachedTokens,
    outputTokens: spent.outputTokens + sign * usage.outputTokens,
    usd: spent.usd + sign * (usage.usd ?? 0),
    unpricedTokens: spent.unpricedTokens + sign * unpricedTokens,
    assumedUsd: getAssumedUsd(spent) + (isUnpriced ? sign * assumeCost(usage) : 0),
  };
}

export function addSpending(spent: Spending, usage: Usage): Spending {
  return changeSpending(spent, usage, 1);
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
  return spent.usd + getAssumedUsd(spent);
}

function getAssumedUsd({ assumedUsd, unpricedTokens }: Spending): number {
  return assumedUsd ?? (unpricedTokens * assumedPrice.input) / 1_000_000;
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
