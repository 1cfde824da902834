import type { TestCounts } from '../../runners/report.ts';

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

export function score({ passed, failed }: TestCounts): string {
  return `${passed}/${passed + failed}`;
}
