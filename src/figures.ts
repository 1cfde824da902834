import type { TestCounts } from './runners/report.ts';

/** As in `1 module` and `2 modules`. */
export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/** As in `5,000,000`. */
export function formatCount(count: number): string {
  return Math.round(count).toLocaleString('en-US');
}

/** As in `14/21`: passed, out of those that ran. */
export function formatScore({ passed, failed }: TestCounts): string {
  return `${passed}/${passed + failed}`;
}
