import type { Suite } from '../../core/test-report.ts';
import { blockEnd, maskJavaScript, withoutLayout } from '../runners/source-text.ts';

/** Vite's settings are the product's, but vitest takes its own from their `test` block. */
export function keepViteConfig(before: string, after: string, suites: Suite[]): string {
  if (!suites.some((suite) => suite.runner === 'vitest')) return after;
  const [old, current] = [testBlock(before), testBlock(after)];
  if (withoutLayout(old?.text ?? '') === withoutLayout(current?.text ?? '')) return after;
  if (!current) return before;
  return (
    after.slice(0, current.start) +
    (old?.text ?? 'test: {}') +
    after.slice(current.start + current.text.length)
  );
}

function testBlock(source: string): { start: number; text: string } | undefined {
  const masked = maskJavaScript(source.replace(/(['"])test\1(?=\s*:)/g, 'test  '));
  const match = /\btest\s*:\s*\{(?!\})/.exec(masked);
  return match
    ? { start: match.index, text: source.slice(match.index, blockEnd(masked, match.index)) }
    : undefined;
}
