import type { TestReport } from '../../core/test-report.ts';
import { truncate } from '../../core/text.ts';

/** For saying how many entries, or how many characters of one, were left out. */
const roomForNotice = 60;
const minCharsEach = 500;

/** What is wrong, for a fixer's prompt: what stopped the run, then what did not load, then each distinct failure. */
export function describeFailures(report: TestReport, maxChars: number): string {
  const failed = report.cases.filter((test) => test.status === 'failed');
  const failures = [
    ...report.loadErrors.map(({ file, message }) => ({
      title: file ? `DID NOT LOAD ${file}` : 'ERROR',
      message,
    })),
    ...failed.map(({ id, message = '' }) => ({ title: `FAILED ${id}`, message })),
  ];
  const entries = [report.detail, ...distinctFirst(failures)].filter(Boolean);
  const whole = entries.join('\n\n');
  if (whole.length <= maxChars) return whole;

  let room = maxChars - roomForNotice;
  const share = Math.min(room, Math.max(minCharsEach, Math.floor(room / entries.length)));
  const shown: string[] = [];
  for (const entry of entries.map((text) => truncate(text, Math.max(share - roomForNotice, 0)))) {
    room -= `${entry}\n\n`.length;
    if (room < 0) break;
    shown.push(entry);
  }
  if (shown.length < entries.length)
    shown.push(`… and ${entries.length - shown.length} more. Run the tests to see them.`);
  return shown.join('\n\n').slice(0, Math.max(maxChars, 0));
}

/** Twenty tests that fail for one reason must not crowd out the one that fails for another. */
function distinctFirst(failures: { title: string; message: string }[]): string[] {
  const seen = new Set<string>();
  const distinct: string[] = [];
  const repeated: string[] = [];
  for (const { title, message } of failures) {
    const reason = message.replace(/^\s+at .*$/gm, '').trim();
    (seen.has(reason) ? repeated : distinct).push(`${title}\n${message}`.trim());
    seen.add(reason);
  }
  return [...distinct, ...repeated];
}
