import { defused } from '../../github/defuse.ts';

const longestSubject = 72;

/** The agent's summary, under the task's own subject unless its first line makes a good one. */
export function commitMessage(summary: string, fallbackSubject: string): string {
  const text = defused(summary.replaceAll(/[^\P{Cc}\n\t]/gu, '')).trim();
  const [first = '', ...rest] = text.split('\n');
  const isSubject = first.length <= longestSubject && first.trim().split(/\s+/).length >= 3;
  const [subject, body] = isSubject ? [first.trim().replace(/\.$/, ''), rest.join('\n').trim()] : [fallbackSubject, text.includes(' ') ? text : ''];
  return body ? `${subject}\n\n${body}\n` : `${subject}\n`;
}
