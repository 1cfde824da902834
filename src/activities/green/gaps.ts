import type { TestCase } from '../../runners/report.ts';
import type { CleanReport } from './clean-runs.ts';
import type { Expectations } from './expectations.ts';

/** Where tests that must run did not, a line each. */
export function gapsIn(report: CleanReport, expectations: Expectations): string[] {
  const { required, files, maySkip, mayAlter } = expectations;
  const shown = new Set(report.cases.map((test) => test.file));
  // Some JUnit reports name no files at all.
  const namesFiles = report.cases.length === 0 || report.cases.some((test) => test.file !== null);
  const lost = new Set(
    required
      .flatMap((earlier) => lostTests(earlier, report.cases, expectations))
      .map((test) => test.id),
  );
  const skipped = report.cases.filter(
    (test) => test.status === 'skipped' && (lost.has(test.id) || !maySkip(test)),
  );
  for (const { id } of skipped) lost.delete(id);
  return [
    ...report.altered
      .filter((file) => !mayAlter(file))
      .map((file) => `${file} was rewritten while the suite ran`),
    ...[...lost].map((id) => `The test '${id}' ran before the change and does not now`),
    ...files
      .filter((file) => namesFiles && !shown.has(file))
      .map((file) => `No test of ${file} ran`),
    ...skipped.map((test) => `The test '${test.id}' was skipped`),
  ];
}

/**
 * A test is not lost if it has only changed its id: QA may rename or move it, and some names hold a date or a random
 * value. So each one that is gone may be stood in for by one that is new.
 */
function lostTests(
  earlier: TestCase[],
  now: TestCase[],
  { isSealed, files }: Expectations,
): TestCase[] {
  const statuses = new Map(now.map((test) => [test.id, test.status]));
  const known = new Set(earlier.map((test) => test.id));
  const missing = earlier.filter((test) => (statuses.get(test.id) ?? 'skipped') === 'skipped');
  if (missing.length === 0) return [];
  const newcomers = now.filter(
    (test) => test.status !== 'skipped' && !known.has(test.id) && isSealed(test.file),
  );

  return missing.filter((test) => {
    if (statuses.has(test.id)) return true;
    const standIn = newcomers.findIndex(
      ({ file, name }) => file === test.file || (name === test.name && files.includes(file ?? '')),
    );
    if (standIn >= 0) newcomers.splice(standIn, 1);
    return standIn < 0;
  });
}
