import { posix } from 'node:path';
import { runForJunit } from '../junit-files.ts';
import type { JunitCase } from '../junit-xml.ts';
import type { Runner, SuiteRun } from '../runner.ts';

const unknownRunner = {
  exitCode: 127,
  timedOut: false,
  output:
    'troupe does not know this runner. Under `tests:`, set `command` to one that writes JUnit XML, and `report` to that file.',
};

/** Any other command. Nothing is known of its tests, so no must-fail test can be put among them. */
export const junit: Runner = {
  program: 'false',
  async run(run) {
    if (!run.suite.report)
      return { result: unknownRunner, finished: false, cases: [], loadErrors: [] };
    const { result, finished, cases } = await runForJunit(run, [], run.suite.report);
    const fileOf = fileFinder(run);
    return {
      result,
      finished,
      loadErrors: [],
      cases: cases.map((test) => {
        const { className, name, status, message } = test;
        const fullName = name.startsWith(className) ? name : `${className} > ${name}`;
        return { file: fileOf(test), name: fullName, status, message, group: null };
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
    // A bare word, such as the `test` that some runners give every case, is no class.
    if (!/\.|Test|Spec/.test(className)) return null;
    return (
      byEnding.get(className.replace(/\$.*/, '')) ??
      byEnding.get(className.replace(/\.\w+$/, '')) ??
      null
    );
  };
}
