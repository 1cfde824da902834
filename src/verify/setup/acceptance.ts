import { UserError } from '../../core/errors.ts';
import type { SetupCommands } from '../../core/setup.ts';
import { createInitialState } from '../../core/state.ts';
import type { Suite, TestCase, TestReport } from '../../core/test-report.ts';
import { getFirstLine, joinParagraphs, pluralize } from '../../core/text.ts';
import { classifyCommand } from '../../environment/ci/classify.ts';
import { isInstallInput } from '../../environment/install/manifests.ts';
import type { Store } from '../../git/store.ts';
import { checkBrokenTestsFail, failsWhenBroken } from '../broken-tests.ts';
import type { CleanRunner } from '../clean-runner.ts';
import { checkCommand } from '../commands.ts';
import { shortenList } from '../expectations.ts';
import { listSteps, toRootCommand } from '../runners/detect/command.ts';
import { describeFailures, getLastLines } from '../runners/failure-messages.ts';
import { choosesTests, readTestFiles, type TextFile } from '../test-files.ts';

// Decides whether the setup agent's commands may stand for the repository's own. Passing is not
// enough: a weaker command passes too, where the tests really fail.

/** The commands under trial, with a runner whose settings hold them. */
export interface Trial {
  runner: CleanRunner;
  commit: string;
  commands: SetupCommands;
  /** The suites that detection gives. */
  detected: Suite[];
  /** Runs the tests even if they have run before, since the user may have fixed something since. */
  skipCache?: boolean;
}

/** The commands' result on the commit. */
export interface TrialRun extends Trial {
  suites: Suite[];
  report: TestReport;
}

/** Why the commands are refused, or else the test files that they were checked against. */
export type Judgement = { error: string } | { files: string[]; warnings: string[] };

const maxFailureLength = 8000;
const writesCode =
  /\b(sed|perl)\b[^;&|\n]* (-[a-zA-Z]*i|--in-place)|(^|[;&|(] *)(patch|git (apply|am|checkout|reset|restore|revert|stash)) |\b(echo|printf|cat)\b[^|]*(>|\| *tee( -a)?) *\S+\.(py|pth|[cm]?[jt]sx?|go|rs|java|rb|sh|c|h|cpp)\b/m;

/** Runs the commands on a clean checkout, and judges them. `first` is the run that failed without them. */
export async function judgeSetup(trial: Trial, first: TestReport | null): Promise<Judgement> {
  const { runner, commit, skipCache = false } = trial;
  const refusal = await checkWording(trial);
  if (refusal) return { error: refusal };

  const suites = await runner.detectSuites(commit);
  const report = await runner.runTests(commit, suites, { listsModified: true, skipCache });
  if (report.status !== 'passed') {
    const failures = describeFailures(report, maxFailureLength);
    return { error: joinParagraphs('On a clean checkout, the commands do not pass.', failures) };
  }
  const run = { ...trial, suites, report };
  const error =
    (await checkFilesAreKept(run)) ??
    (await findLostTests(first, run)) ??
    (await compareWithDetected(run)) ??
    (await runChecks(trial));
  if (error) return { error };

  const coverage = await checkEveryFileRuns(run, []);
  if ('error' in coverage) return coverage;
  const state = createInitialState(commit, commit, {});
  const distrust = await checkBrokenTestsFail(runner, state, suites, report);
  return distrust
    ? { error: `${distrust} Only commands that run tests go in \`test\`.` }
    : coverage;
}

/**
 * Shows that the commands run each test file but those in `known`. A file that the report does not
 * name is broken, and the commands must then fail.
 */
export async function checkEveryFileRuns(run: TrialRun, known: string[]): Promise<Judgement> {
  const { runner, commit, suites, report } = run;
  const all = await readTestFiles(runner.store, commit, suites);
  const shown = new Set([...known, ...report.cases.map(({ file }) => file)]);
  // Go's own command leaves out a file with a build constraint.
  const unseen = all.filter(({ path, text }) => !shown.has(path) && !/^\/\/go:build /m.test(text));
  const files = all.map(({ path }) => path);
  if (unseen.length === 0) return { files, warnings: [] };
  // What the repository's own command leaves out is its own choice.
  const declared = listDeclared(run);
  if (declared.length > 0 && declared.every((suite) => includesSuite(run, suite)))
    if (!report.exitCodeOnly) return { files, warnings: [] };

  const deadline = performance.now() + runner.run.settings.tests.timeout * 1000;
  for (const [index, file] of sortByDoubt(unseen, run).entries()) {
    if (performance.now() > deadline) {
      const count = pluralize(unseen.length - index, 'test file');
      return {
        files,
        warnings: [`There was no time to show that the test command runs ${count}.`],
      };
    }
    if (!(await failsWhenBroken(runner, commit, suites, [file])))
      return {
        error: `The commands must run every test file, and they still pass when ${file.path} is broken.`,
      };
  }
  return { files, warnings: [] };
}

/** First the files that neither a command nor a reported test's folder points at. */
function sortByDoubt(files: TextFile[], { commands, report }: TrialRun): TextFile[] {
  const text = [...commands.test, ...report.cases.map(({ file }) => file)].join('\n');
  const rank = ({ path }: TextFile): number =>
    Number(text.includes(path)) + Number(text.includes(path.replace(/[^/]+$/, '')));
  return files.toSorted((a, b) => rank(a) - rank(b));
}

/** Refuses a choice of tests, and an edit of code, unless the repository itself spells it out. */
async function checkWording({ runner, commit, commands }: Trial): Promise<string | undefined> {
  const { install = [], test, checks, env } = commands;
  for (const [choice] of [...test, ...Object.values(env)].join('\n').matchAll(choosesTests)) {
    if (!(await hasOption(runner.store, commit, choice)))
      return `\`${choice}\` leaves tests out, and the repository does not ask for it. Run them all.`;
  }
  for (const command of [...install, ...test, ...checks].filter((line) => writesCode.test(line))) {
    if (!(await isInRepository(runner.store, commit, command)))
      return `\`${getFirstLine(command, 120)}\` writes or edits code. The tests must pass on the code as it is.`;
  }
  return undefined;
}

async function checkFilesAreKept(run: TrialRun): Promise<string | undefined> {
  const { runner, commit, commands, report } = run;
  const modified = (report.modified ?? []).filter((path) => !isInstallInput(path));
  if (modified.length === 0) return undefined;
  for (const command of commands.test) {
    const isOwn =
      run.detected.some((suite) => suite.command === command) ||
      (await isInRepository(runner.store, commit, command));
    if (!isOwn)
      return `The commands change or remove ${modified.slice(0, 5).join(', ')}. The tests must pass on the files as they are.`;
  }
  return undefined;
}

/**
 * Runs the detected commands that were left out, with the new install and variables. Their tests, and
 * the linters in them, may have been hidden by the first error.
 */
async function compareWithDetected(run: TrialRun): Promise<string | undefined> {
  const { runner, commit, detected } = run;
  const dropped = detected.filter((suite) => !includesSuite(run, suite));
  if (dropped.length === 0) return undefined;
  const theirs = await runner.runTests(commit, dropped).catch((error: unknown) => {
    // The program of a wrongly detected command may well be missing.
    if (error instanceof UserError) return null;
    throw error;
  });
  const lost = await findLostTests(theirs, run);
  if (lost || !theirs || theirs.status === 'passed') return lost;

  const [declared] = listDeclared(run).filter((suite) => dropped.includes(suite));
  if (!declared) return undefined;
  const refusal = `The repository's own \`${declared.command}\` fails with this set-up, and a command that does less cannot replace it`;
  const ranWell =
    theirs.cases.length > 0 && theirs.cases.every(({ status }) => status !== 'failed');
  if (ranWell) return `${refusal}:\n${getLastLines(theirs.output ?? '')}`;
  const { store } = runner;
  const files = await store.listFiles(commit);
  const read = (path: string): Promise<string | undefined> => store.readFile(commit, path);
  for (const { dir, words } of await listSteps(declared.command, '.', { files, read })) {
    const line = words.join(' ');
    if (classifyCommand(line) !== 'check' && !/lint/.test(line)) continue;
    const { exitCode, output } = await runner.runCommands(commit, [toRootCommand(dir, line)]);
    if (exitCode !== 0) return `${refusal}. Its \`${line}\` fails:\n${getLastLines(output)}`;
  }
  return undefined;
}

/** Names the tests that ran under another command, passing or not, and that do not pass under these. */
async function findLostTests(
  earlier: TestReport | null,
  { runner, commit, report }: TrialRun,
): Promise<string | undefined> {
  // A runner of the repository's own making names no tests, so there is nothing to compare.
  const unread = (report.exitCodeOnly ?? []).map((command) => command.split(' && ').at(-1) ?? '');
  const areOwn = await Promise.all(
    unread.map((line) => isInRepository(runner.store, commit, line)),
  );
  if (unread.length > 0 && areOwn.every(Boolean)) return undefined;

  const ran = (earlier?.cases ?? []).filter(
    ({ status, name }) => status !== 'skipped' && !earlier?.exitCodeOnly?.includes(name),
  );
  const passed = report.cases.filter(({ status }) => status === 'passed');
  const namesFiles = [...ran, ...passed].every(({ file }) => file !== null);
  const count = (cases: TestCase[], toKey: (test: TestCase) => string): Map<string, number> => {
    const counts = new Map<string, number>();
    for (const key of cases.map(toKey)) counts.set(key, (counts.get(key) ?? 0) + 1);
    return counts;
  };
  // Runners name a test's groups differently, and some names vary. So a test is lost only if there
  // are fewer of its last name, and fewer in its file.
  const toFile = ({ file }: TestCase): string => (namesFiles ? (file ?? '') : '');
  const toName = (test: TestCase): string =>
    `${toFile(test)}\0${test.name.split(/ > |::|\./).at(-1)}`;
  const tests = [toFile, toName].map((toKey) => {
    const [before, after] = [count(ran, toKey), count(passed, toKey)];
    return (test: TestCase): boolean =>
      (after.get(toKey(test)) ?? 0) < (before.get(toKey(test)) ?? 0);
  });
  const lost = ran.filter((test) => tests.every((isFewer) => isFewer(test)));
  if (lost.length === 0) return undefined;
  const list = shortenList(lost.map(({ id }) => id)).join('\n');
  return `These tests exist, and the commands skip them or leave them out:\n${list}`;
}

async function runChecks({ runner, commit, commands }: Trial): Promise<string | undefined> {
  for (const command of commands.checks) {
    const { passed, details } = await checkCommand(runner, commit, command, 'The check');
    if (!passed) return details;
  }
  return undefined;
}

/** The detected suites whose command the repository itself gives. */
function listDeclared({ detected }: Trial): Suite[] {
  return detected.filter(({ source }) => source !== 'default');
}

function includesSuite({ suites }: TrialRun, { command }: Suite): boolean {
  return suites.some((suite) => suite.command === command);
}

async function isInRepository(store: Store, commit: string, text: string): Promise<boolean> {
  // git would take each line for a pattern of its own.
  if (text.includes('\n')) return false;
  return (await store.git(['grep', '-lIF', '-e', text, commit], { allow: [1] })) !== '';
}

/** A script may also give a long option and its value as the items of a list, each on a line. */
async function hasOption(store: Store, commit: string, option: string): Promise<boolean> {
  const name = /^--[\w-]+/.exec(option)?.[0];
  if (!name) return isInRepository(store, commit, option);
  const lines = await store.git(['grep', '-hIF', '-A1', '-e', name, commit], { allow: [1] });
  const toWords = (text: string): string => text.replaceAll(/["',=\s]+/g, ' ').trim();
  return toWords(lines).includes(toWords(option));
}
