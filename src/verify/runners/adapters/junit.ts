import { rm } from 'node:fs/promises';
import { join, posix } from 'node:path';
import { toLoadError, toPlainText } from '../failure-messages.ts';
import { globInside, readInside } from '../files.ts';
import type { RawCase, RawReport, Runner, SuiteRun } from '../runner.ts';
import type { JunitCase } from './junit-xml.ts';

/** The adapter for any command that writes JUnit XML. It cannot inject canary tests. */
export const junit: Runner = {
  command: 'false',
  async prepare(run) {
    const glob = run.suite.report;
    if (!glob) return async () => undefined;
    await removeReports(run.root, glob);
    const none = { finished: false, cases: [], loadErrors: [] };
    return async () => (await readJunit(run.root, glob, createCaseReader(run))) ?? none;
  },
};

export const ctest: Runner = {
  tool: 'cmake',
  command: 'cmake -B build && cmake --build build && ctest --test-dir build',
  invocation: /(^|[ /])ctest(?= |$)/,
  hasNoCanary: true,
  async prepare(run) {
    await run.wrap(
      'ctest',
      '. "$harness/leave.sh"\nexec "$real" "$@" --output-on-failure --output-junit "$harness/ctest-$$.xml"',
    );
    return () =>
      readJunit(run.folder, 'ctest-*.xml', ({ name, status, message }) => ({
        file: null,
        name,
        status,
        message,
        group: null,
      }));
  },
};

export const bun: Runner = {
  tool: 'bun',
  command: 'bun test',
  invocation: /(^|[ /])bun test(?= |$)/,
  async prepare(run) {
    await run.wrap(
      'bun',
      `[ "$1" = test ] || exec "$real" "$@"
shift
. "$harness/leave.sh"
: >"$harness/bun-$$.xml"
exec "$real" test --preload "$harness/bun-canary.mjs" "$@" --reporter=junit --reporter-outfile="$harness/bun-$$.xml"`,
    );
    return async ({ output }) => {
      const raw = await readJunit(run.folder, 'bun-*.xml', createCaseReader(run));
      // The XML leaves out the files that did not load, and is not written if none did.
      const errors = toPlainText(output, [run.root]).matchAll(
        /^(?:::group::)?(\S+):\s+# Unhandled error between tests\n-+\n([^]*?)\n-{10,}/gm,
      );
      const loadErrors = [...errors].map(([, file = '', message = '']) =>
        toLoadError(posix.join(run.suite.dir, file), message),
      );
      return raw && { ...raw, loadErrors };
    };
  },
};

function createCaseReader(run: SuiteRun): (test: JunitCase) => RawCase {
  const findFile = createFileFinder(run);
  return (test) => {
    const { className, name, status, message } = test;
    const fullName = name.startsWith(className) ? name : `${className} > ${name}`;
    return { file: findFile(test), name: fullName, status, message, group: null };
  };
}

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

/** Removes the reports of earlier runs, and any that were committed. */
export async function removeReports(root: string, glob: string): Promise<void> {
  for (const stale of await globInside(root, glob)) await rm(join(root, stale));
}

/** Reads the reports at `glob`, if there are any. The run has finished if every one is complete. */
export async function readJunit(
  root: string,
  glob: string,
  toCase: (test: JunitCase, report: string) => RawCase,
): Promise<RawReport | undefined> {
  const reports = await globInside(root, glob);
  if (reports.length === 0) return undefined;
  const { parseJunit } = await import('./junit-xml.ts');
  const raw: RawReport = { finished: true, cases: [], loadErrors: [] };
  for (const report of reports) {
    const cases = parseJunit((await readInside(root, report)) ?? '');
    if (!cases) raw.finished = false;
    raw.cases = raw.cases.concat((cases ?? []).map((test) => toCase(test, report)));
  }
  return raw;
}
