import { rm } from 'node:fs/promises';
import { join, posix } from 'node:path';
import { globInside, readInside } from '../files.ts';
import type { RawCase, RawReport, Runner, SuiteRun } from '../runner.ts';
import type { JunitCase } from './junit-xml.ts';

const unknownRunner = {
  exitCode: 127,
  timedOut: false,
  output:
    'troupe does not know this runner. Under `tests:`, set `command` to one that writes JUnit XML, and `report` to that file.',
};

/** The adapter for any command that writes JUnit XML. It cannot inject canary tests. */
export const junit: Runner = {
  program: 'false',
  async run(run) {
    if (!run.suite.report)
      return { result: unknownRunner, finished: false, cases: [], loadErrors: [] };
    const findFile = createFileFinder(run);
    return runForJunit(run, [], run.suite.report, (test) => {
      const { className, name, status, message } = test;
      const fullName = name.startsWith(className) ? name : `${className} > ${name}`;
      return { file: findFile(test), name: fullName, status, message, group: null };
    });
  },
};

/** Returns a function that finds a case's file, from a path or a class name. */
function createFileFinder({ files, root, suite }: SuiteRun): (test: JunitCase) => string | null {
  const bySuffix = new Map<string, string>();
  for (const path of files) {
    const parts = path.replace(/\.\w+$/, '').split('/');
    parts.forEach((_, index) => bySuffix.set(parts.slice(index).join('.'), path));
  }
  const known = new Set(files);
  return ({ file, className }) => {
    const named = posix.relative(root, posix.resolve(root, suite.dir, file ?? className));
    if (known.has(named)) return named;
    // A bare word, such as the `test` that some runners give every case, is no class.
    if (!/\.|Test|Spec/.test(className)) return null;
    return (
      bySuffix.get(className.replace(/\$.*/, '')) ??
      bySuffix.get(className.replace(/\.\w+$/, '')) ??
      null
    );
  };
}

/**
 * Starts the runner and reads the reports that it writes at `glob`. Older ones are removed first.
 * The run counts as finished if there is a report, and every report is complete.
 */
export async function runForJunit(
  run: SuiteRun,
  args: string[],
  glob: string,
  toCase: (test: JunitCase, report: string) => RawCase,
): Promise<RawReport> {
  for (const stale of await globInside(run.root, glob)) await rm(join(run.root, stale));
  const result = await run.start(args);

  const { parseJunit } = await import('./junit-xml.ts');
  const reports = await globInside(run.root, glob);
  const raw: RawReport = { result, finished: reports.length > 0, cases: [], loadErrors: [] };
  for (const report of reports) {
    const cases = parseJunit((await readInside(run.root, report)) ?? '');
    if (!cases) raw.finished = false;
    raw.cases = raw.cases.concat((cases ?? []).map((test) => toCase(test, report)));
  }
  return raw;
}
