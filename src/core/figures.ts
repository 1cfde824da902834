import type { TestCounts } from './test-report.ts';
import { formatScore, pluralize } from './text.ts';
import type { Usage } from './usage.ts';

const thousand = 1000;
const million = 1_000_000;
const halfACent = 0.005;

export function formatDuration(ms: number): string {
  const seconds = Math.max(0, Math.floor(ms / 1000));
  if (seconds < 10) return `${(Math.max(0, Math.floor(ms / 100)) / 10).toFixed(1)}s`;
  if (seconds < 60) return `${seconds}s`;
  const minutes = Math.floor(seconds / 60);
  return minutes < 60
    ? `${minutes}m${padTwoDigits(seconds % 60)}s`
    : `${Math.floor(minutes / 60)}h${padTwoDigits(minutes % 60)}m`;
}

export function formatTokens(usage: Usage): string {
  const tokens = usage.inputTokens + usage.outputTokens;
  if (tokens < thousand) return `${tokens}`;
  return tokens < million
    ? `${(tokens / thousand).toFixed(1)}k`
    : `${(tokens / million).toFixed(2)}M`;
}

/** Formats a cost so that neither an unknown price nor a tiny one looks free. */
export function formatCost({ usd }: Usage): string {
  if (usd === null) return '$?';
  return usd > 0 && usd < halfACent ? '<$0.01' : `$${usd.toFixed(2)}`;
}

export function formatUsage(usage: Usage, separator: string = ', '): string {
  if (usage.calls === 0) return 'no model calls';
  const cost = usage.usd === null ? 'price unknown' : formatCost(usage);
  return [pluralize(usage.calls, 'call'), `${formatTokens(usage)} tokens`, cost].join(separator);
}

export function formatTests(counts: TestCounts): string {
  return `${formatScore(counts)} passed${counts.skipped > 0 ? `, ${counts.skipped} skipped` : ''}`;
}

function padTwoDigits(value: number): string {
  return String(value).padStart(2, '0');
}
