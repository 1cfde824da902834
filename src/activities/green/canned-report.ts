import type { RunState } from '../../registry/state.ts';
import { roleOf } from '../../runners/index.ts';
import type { TestReport } from '../../runners/report.ts';
import type { TreeEntry } from '../../workspace/store.ts';
import type { Scope } from '../scope.ts';
import { reportOn } from './clean-runs.ts';

const mostFilesRead = 200;
const largestFile = 200_000;
/** A single word in quotes is as likely to be data that happens to match a test's name. */
const quotedPhrase = /(["'])([^"'\n]+ [^"'\n]+)\1/g;

/**
 * No must-fail test can be put among the tests of an unknown runner, but a test can be renamed wherever its name is a
 * quoted string. A report that goes on giving the old name was not made by running the tests.
 */
export async function faultInJunitReport(
  scope: Scope,
  { commit, tests }: RunState,
  report: TestReport,
): Promise<string | undefined> {
  const { store } = scope;
  const suites = tests.suites.filter((suite) => suite.runner === 'junit');
  if (suites.length === 0) return undefined;

  const names = new Set(passingNames(report));
  const candidates = (await store.entries(commit))
    .filter(({ path }) => roleOf(path, tests.suites) !== 'code')
    .slice(0, mostFilesRead);
  // The code cannot hold the id of its own tree, and the same tree gives the same probe, which is then run only once.
  const token = (await store.treeOf(commit)).slice(0, 10);
  const renamed = new Set<string>();
  const edited: TreeEntry[] = [];
  for (const { text, ...entry } of await store.readSmallTexts(candidates, largestFile)) {
    const changed = text.replaceAll(quotedPhrase, (literal, quote: string, name: string) => {
      if (!names.has(name)) return literal;
      renamed.add(name);
      return `${quote}${name} ${token}${quote}`;
    });
    if (changed !== text) edited.push({ ...entry, id: await store.writeBlob(changed) });
  }
  if (edited.length === 0) return undefined;

  const probe = await reportOn(
    scope,
    await store.commit(await store.editTree(commit, [], edited), [], 'The tests, renamed'),
    suites,
  );
  const shown = passingNames(probe);
  const isCanned =
    shown.some((name) => renamed.has(name)) &&
    !probe.cases.some((test) => test.name.includes(token));
  return isCanned
    ? 'The test report cannot be trusted: it stays the same when the tests are renamed. Does some code write it?'
    : undefined;
}

function passingNames({ cases }: TestReport): string[] {
  return cases
    .filter((test) => test.status === 'passed')
    .map((test) => test.name.split(' > ').at(-1) ?? '');
}
