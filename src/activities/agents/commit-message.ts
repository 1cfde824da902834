import { defused } from '../../defuse.ts';
import { paragraphs } from '../../text.ts';

const longestSubject = 72;

/** The agent's summary, under the task's own subject unless its first line makes a good one. */
export function commitMessage(summary: string, fallbackSubject: string): string {
  const text = defused(summary.replaceAll(/[^\P{Cc}\n\t]/gu, '')).trim();
  const [first = '', ...rest] = text.split('\n');
  const isSubject = first.length <= longestSubject && first.trim().split(/\s+/).length >= 3;
  const subject = isSubject ? first.trim().replace(/\.$/, '') : fallbackSubject;
  const body = isSubject ? rest.join('\n').trim() : text;
  // A lone word, such as "Done", tells nothing.
  return `${paragraphs(subject, text.includes(' ') && body)}\n`;
}
