import { posix } from 'node:path';
import { runForJunit } from '../junit-files.ts';
import type { JunitCase } from '../junit-xml.ts';
import type { Runner, SuiteRun } from '../runner.ts';

const noReport = 'troupe does not know this test runner. Under `tests:`, set `command` to one that writes JUnit XML, and `report` to that file.';

/** Any other command. Nothing is known of its tests, so no must-fail test can be put among them. */
export const junit: Runner = {
  program: 'false',
  async run(run) {
    if (!run.suite.report) return { result: { exitCode: 127, timedOut: false, output: noReport }, finished: false, cases: [], loadErrors: [] };
    const { result, finished, cases } = await runForJunit(run, [], run.suite.report);
    const fileOf = fileFinder(run);
    return {
      result,
      finished,
      loadErrors: [],
      cases: cases.map((test) => {
        const { className, name, status, message } = test;
        return { file: fileOf(test), name: className && !name.startsWith(className) ? `${className} > ${name}` : name, status, message, group: null };
      }),
    };
  },
};

/** Runners give a case's file as a path, or as a class name with or without dots, or not at all. */
function fileFinder({ files, root, suite }: SuiteRun): (test: JunitCase) => string | null {
  const byEnding = new Map<string, string>();
  for (const path of files) {
    const parts = path.replace(/\.\w+$/, '').split('/');
    parts.forEach((_, index) => byEnding.set(parts.slice(index).join('.'), path));
  }
  const known = new Set(files);
  return ({ file, className }) => {
    const named = posix.relative(root, posix.resolve(root, suite.dir, file ?? className));
    if (known.has(named)) return named;
    const names = className.includes('.') || /Test|Spec/.test(className) ? [className.replace(/\$.*/, ''), className.replace(/\.\w+$/, '')] : [];
    return names.map((name) => byEnding.get(name)).find(Boolean) ?? null;
  };
}
