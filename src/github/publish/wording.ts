import type { PushInput } from '../../activities/contract.ts';
import type { TestCounts } from '../../core/test-report.ts';
import { collapseWhitespace, formatScore, getFirstLine, truncate } from '../../core/text.ts';
import { escapeInline, formatList, formatQuote } from '../../engine/report/markdown.ts';
import { fitted, harmless } from '../comments.ts';

/** A finished run, as GitHub is told of it. */
export interface Result extends Pick<PushInput, 'outcome' | 'reasons'> {
  /** The branch's tip, or undefined if the run changed nothing. */
  commit: string | undefined;
  tests: TestCounts | null;
  documents: Partial<Record<'report' | 'prd' | 'design', string>>;
  /** The messages of its commits. */
  account: string;
}

/** With the headings around them, these stay within the size of one body. */
const room = { reasons: 5000, report: 30_000, document: 13_000 };

export function verdictOf({ outcome, reasons, commit, tests }: Result): string {
  const where = commit?.slice(0, 7);
  if (outcome === 'green')
    return `**Green.** Every test and check passed on ${where}${tests ? ` (${formatScore(tests)} tests)` : ''}.`;
  return `**Not green: the run ended as ${outcome}** on ${where}.\n\n${reasonsOf(reasons)}`;
}

export function reasonsOf(reasons: string[]): string {
  const lines = reasons.map((reason) =>
    escapeInline(getFirstLine(collapseWhitespace(reason), 1000)),
  );
  return fitted(harmless(formatList(lines)), room.reasons);
}

export function reportOf({ documents }: Result): string {
  return fitted(harmless(documents.report ?? ''), room.report);
}

/** A model wrote the document, so it is quoted: it can open no tag, link or image, nor close its fold. */
export function foldedDocument(title: string, text: string | undefined): string {
  return text
    ? folded(
        title,
        fitted(harmless(formatQuote(truncate(text, room.document - 1000))), room.document),
      )
    : '';
}

export function folded(title: string, markdown: string): string {
  return `<details>\n<summary>${title}</summary>\n\n${markdown}\n\n</details>`;
}
