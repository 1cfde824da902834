import type { RunState } from '../../registry/state.ts';
import type { LoadError, TestCase, TestReport } from '../../runners/report.ts';
import type { Scope } from '../scope.ts';

const pythonFrame = /^(\S+):\d+: in /gm;
const scriptFrame = /^\s+at (?:.*\()?(.+?):\d+:\d+\)?$/m;
/** With this, a name that the product has yet to define is an undefined name in the test. */
const importsEveryName = /^\s*from \S+ import \*/m;

/** QA's tests that load, but use a name which they never import. They are red, and no product could turn them green. */
export async function undefinedNamesIn(
  { store }: Scope,
  { commit, tests }: RunState,
  report: TestReport | null,
): Promise<LoadError[]> {
  const faults = new Map<string, LoadError>();
  for (const test of report?.cases ?? []) {
    const { file, message = '' } = test;
    if (!file || faults.has(file) || !tests.files.includes(file) || !failsOnOwnName(test)) continue;
    if (!importsEveryName.test((await store.readFile(commit, file)) ?? ''))
      faults.set(file, { file, message, cause: 'broken' });
  }
  return [...faults.values()];
}

/** The same error in the product is a bug that the test has found. */
function failsOnOwnName({ file, message = '' }: TestCase): boolean {
  if (/^E +NameError: name /m.test(message))
    return [...message.matchAll(pythonFrame)].at(-1)?.[1] === file;
  return (
    /^(ReferenceError: )?\S+ is not defined$/m.test(message) &&
    scriptFrame.exec(message)?.[1] === file
  );
}
