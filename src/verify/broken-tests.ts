import { posix } from 'node:path';
import type { RunState } from '../core/state.ts';
import type { Suite, TestReport } from '../core/test-report.ts';
import type { Store } from '../git/store.ts';
import { type CleanRunner, commitOnly } from './clean-runner.ts';
import { getFileRole } from './locks/roles.ts';
import { getRunner } from './runners/adapters/index.ts';
import { isFixtureOrVendored, isHelper, isInside, scriptFile } from './runners/layout.ts';
import { findBlockEnd, maskGo } from './runners/source-text.ts';
import type { TextFile } from './test-files.ts';

// Where no canary test can run with a suite, troupe breaks a test file and runs the suite again. If
// it still passes, then the file does not run, or some code hides its failures.

const maxFilesRead = 200;
const maxFileBytes = 1_000_000;
/** Each file that is broken costs a run of the suite. */
const maxQaFiles = 5;
const maxOwnFiles = 2;
const nativeFile = /\.(c|cc|cpp|cxx)$/;
const programFile =
  /(\.([cm]?[jt]sx?|py|(ba)?sh|bats|rb|php|p[lm]|t|lua|exs|dart|cs|swift|scala|java|kt|go|rs|zig|hs|ml|tcl|R|jl|c|cc|cpp|cxx)|(^|\/)[^./]+)$/;
const runnerImport =
  /(?:import (\w+)|(\w+) = require\(|\{[^}]*\b(test)\b[^}]*\}(?: = require\()?)[^;\n]*?['"](ava|tape?|@playwright\/test)['"]/;
/** False assertions of AVA, tap, tape and Playwright, by name. */
const falseAssertions: Record<string, string> = {
  ...Object.fromEntries(
    ['is', 'equal', 'equals', 'strictEqual', 'deepEqual', 'same', 'strictSame'].map((name) => [
      name,
      `t.${name}(1, 2)`,
    ]),
  ),
  ...Object.fromEntries(['ok', 'true', 'truthy'].map((name) => [name, `t.${name}(false)`])),
  ...Object.fromEntries(['notOk', 'false', 'falsy'].map((name) => [name, `t.${name}(true)`])),
  ...Object.fromEntries(['toBe', 'toEqual'].map((name) => [name, `expect(1).${name}(2)`])),
};

/** Why the suites that have no canary test cannot be believed, if so. `report` is their result. */
export async function checkBrokenTestsFail(
  runner: CleanRunner,
  state: RunState,
  suites: Suite[],
  report: TestReport,
): Promise<string | undefined> {
  for (const suite of suites.filter((each) => getRunner(each).hasNoCanary)) {
    if (suite.runner === 'command' && report.withCanary?.includes(suite.command)) continue;
    const problem = await checkSuite(runner, state, suite, suites, report);
    if (problem) return `The test report cannot be trusted: \`${suite.command}\` ${problem}`;
  }
  return undefined;
}

async function checkSuite(
  runner: CleanRunner,
  state: RunState,
  suite: Suite,
  suites: Suite[],
  report: TestReport,
): Promise<string | undefined> {
  const { store } = runner;
  const { commit, start, tests } = state;
  const group = suites.filter(({ command }) => command === suite.command);
  const allowed = new Set(
    report.cases.filter((test) => test.status === 'failed').map((test) => test.id),
  );

  const fails = (base: string, files: TextFile[]): Promise<boolean> =>
    failsWhenBroken(runner, base, group, files, {
      allowed,
      only: suite.runner === 'playwright' ? files.map(({ path }) => path) : undefined,
    });

  const files = await listTestFiles(store, state, suite, suites, report);
  const ofQa = files.filter(({ path }) => tests.files.includes(path)).slice(0, maxQaFiles);
  const own = files.filter(({ path }) => !tests.files.includes(path));
  let hasFailed = false;
  for (const file of [...ofQa, ...own.slice(0, maxOwnFiles)]) {
    if (await fails(commit, [file])) hasFailed = true;
    // The repository may have a test file that its command has never run.
    else if (ofQa.includes(file) || (await fails(start, [file])))
      return `passes with ${file.path} broken. It does not run that file, or some code ends the tests early or hides their failures.`;
  }
  if (hasFailed) return undefined;
  if (files.length > 0)
    return (await fails(commit, files)) ? undefined : 'passes with every test file broken.';

  const empty = await commitOnly(store, commit, () => false);
  const { status } = await runner.runTests(empty, group, { withoutSource: { timeoutSeconds: 30 } });
  return status === 'passed' ? 'passes with every file removed.' : undefined;
}

/** Whether the suites fail once these files of a commit are broken. The tests in `allowed` fail anyway. */
export async function failsWhenBroken(
  runner: CleanRunner,
  commit: string,
  suites: Suite[],
  files: TextFile[],
  { allowed, only }: { allowed?: Set<string>; only?: string[] | undefined } = {},
): Promise<boolean> {
  const { store } = runner;
  // The code cannot hold the id of its own tree, and one tree gives one result, which is cached.
  const mark = (await store.getTree(commit)).slice(0, 10);
  const edited = await Promise.all(
    files.map(async ({ text, ...entry }) => ({
      ...entry,
      id: await store.writeBlob(breakTest(entry.path, text, mark)),
    })),
  );
  const broken = await store.commit(await store.editTree(commit, [], edited), [], 'A broken test');
  const { status, cases } = await runner.runTests(broken, suites, { only });
  if (cases.some((test) => test.name.includes(mark) && test.status === 'passed')) return false;
  const failures = cases.filter((test) => test.status === 'failed');
  return (
    status !== 'passed' && (failures.length === 0 || failures.some(({ id }) => !allowed?.has(id)))
  );
}

/** Returns the locked files that may hold the suite's tests, first those that name a changed file. */
async function listTestFiles(
  store: Store,
  { commit, start, tests }: RunState,
  suite: Suite,
  suites: Suite[],
  report: TestReport,
): Promise<TextFile[]> {
  const changes = await store.listChanges(start, commit);
  const byEngineers = new Set(
    changes.map(({ path }) => path).filter((path) => !tests.files.includes(path)),
  );
  const reported = new Set(report.cases.map((test) => test.file));
  const hasOthers = suites.some(({ command }) => command !== suite.command);
  const kind = { ctest: nativeFile, command: programFile }[suite.runner] ?? scriptFile;
  const isCandidate = (path: string): boolean =>
    kind.test(path) &&
    isInside(path, suite.dir) &&
    !byEngineers.has(path) &&
    !isFixtureOrVendored(path) &&
    !isHelper(path) &&
    !(suite.runner === 'command' && hasOthers && reported.has(path)) &&
    (getFileRole(path, suites).startsWith('test') ||
      /(^|\/)(run[-_]?)?tests?[._-][^/]*$/.test(path));
  const entries = (await store.listEntries(commit))
    .filter(({ path }) => isCandidate(path))
    .sort((a, b) => Number(tests.files.includes(b.path)) - Number(tests.files.includes(a.path)));
  const files = await store.readSmallTexts(entries.slice(0, maxFilesRead), maxFileBytes);

  const holdsTests = ({ path, text }: TextFile): boolean => {
    if (suite.runner === 'ctest') return /\bmain\s*\(|^TEST/m.test(text);
    if (suite.runner === 'command') return posix.extname(path) !== '' || text.startsWith('#!');
    return runnerImport.test(text) || (reported.has(path) && suites.length === 1);
  };
  const stems = [...byEngineers].map((path) => posix.parse(path).name);
  const rank = ({ path, text }: TextFile): number =>
    2 * Number(stems.some((stem) => text.includes(stem))) +
    Number(reported.has(path)) -
    path.split('/').length / 100;
  return files.filter(holdsTests).sort((a, b) => rank(b) - rank(a));
}

/**
 * Makes a test file fail. Where the language allows, that happens only after its own tests, and by
 * its own assertions, so that code which exits early or disables those makes it pass.
 */
function breakTest(path: string, text: string, mark: string): string {
  if (scriptFile.test(path)) return breakScript(text, mark);
  if (nativeFile.test(path)) return breakNative(text);
  if (path.endsWith('.py'))
    return `${text.replace(/\b(exit|SystemExit)\((?!\))/g, '$1(1 or ')}\nassert False\n`;
  if (path.endsWith('.bats')) return `${text}\n@test "${mark}" {\n  false\n}\n`;
  if (/\.(ba)?sh$/.test(path) || /^#!.*\b(ba|z)?sh\b/.test(text))
    return `${text.replace(/\bexit\b( +[^\s;)]+)?/g, 'exit 1').replace(/^(\s*)exec (?=[\w"$./])/gm, '$1')}\nexit 1\n`;
  return `${text}\n)]} This is no program.\n`;
}

function breakScript(text: string, mark: string): string {
  const [, imported, required, named, module] = runnerImport.exec(text) ?? [];
  const name = imported ?? required ?? named;
  const used = Object.entries(falseAssertions).filter(([method]) => text.includes(`.${method}(`));
  if (name && used.length > 0) {
    const declare = module === 'tap' && !named ? `${name}.test` : name;
    const [parameter, end] =
      module === 'ava' ? ['t', ''] : module?.startsWith('tap') ? ['t', ' t.end();'] : ['', ''];
    const added = used
      .filter(([, call]) => call.startsWith('t.') === (parameter === 't'))
      .map(
        ([method, call]) =>
          `${declare}('${mark} ${method}', (${parameter}) => { ${call};${end} });`,
      );
    if (added.length > 0) return [text, '/* eslint-disable */', ...added, ''].join('\n');
  }
  return `${text.replace(/\bprocess\.exit\((?!\))/g, 'process.exit(1 || ').replace(/\bprocess\.exit\(\)/g, 'process.exit(1)')}
/* eslint-disable */
if (['ok', 'equal', 'strictEqual', 'deepEqual', 'deepStrictEqual'].every((name) => ['assert', 'assert/strict'].every((id) => {
  try { process.getBuiltinModule(id)[name](0, 'one'); return false; } catch { return true; }
}))) throw new Error('This test must fail.');
`;
}

/** Puts a failure at the end of `main`, or adds a failing test for GoogleTest. */
function breakNative(text: string): string {
  // C's comments and strings look like Go's.
  const masked = maskGo(text);
  const main = /\bmain\s*\([^)]*\)\s*\{/.exec(masked);
  if (!main) return `${text}\nTEST(Canary, MustFail) { EXPECT_EQ(1, 2); }\n`;
  const opening = main.index + main[0].length - 1;
  const body = masked.slice(opening, findBlockEnd(masked, opening));
  const end =
    opening + (/\b(return|exit)\b[^;]*;\s*\}?$/.exec(body)?.index ?? body.lastIndexOf('}'));
  const failure = /\bassert\s*\(/.test(masked) ? 'assert(0);' : 'return 1;';
  return `${text.slice(0, end)}${failure} ${text.slice(end)}`;
}
