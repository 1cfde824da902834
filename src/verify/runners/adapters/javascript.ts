import { posix } from 'node:path';
import type { LoadError } from '../../../core/test-report.ts';
import { quoteShellWord } from '../../../environment/shell.ts';
import { toLoadError } from '../failure-messages.ts';
import { globInside, readInside } from '../files.ts';
import {
  isFixtureOrVendored,
  isScriptTestByFolder,
  isScriptTestByName,
  toRelativePath,
} from '../layout.ts';
import { type RawReport, readRecords, type Runner, type SuiteRun } from '../runner.ts';
import { getOptionValues, removeOptions, unquote } from '../../../environment/shell-words.ts';

const jestReplacedSwitches = [
  '--watch',
  '--watchAll',
  '--bail',
  '-b',
  '--onlyChanged',
  '-o',
  '--updateSnapshot',
  '-u',
  '--ci',
  '--passWithNoTests',
];

export const jest: Runner = {
  tool: 'node',
  program: 'jest',
  invocation: /(^|[ /])(jest(\.js)?|(react-scripts|craco|react-app-rewired) test)(?= |$)/,
  async run(run) {
    const result = await run.start([
      ...removeOptions(run.args, jestReplacedSwitches, ['--reporters', '--testRunner']),
      `--testRunner=${run.getHarnessPath('jest-canary.cjs')}`,
      `--reporters=${run.getHarnessPath('jest-reporter.cjs')}`,
      '--bail=0',
      '--ci',
      '--passWithNoTests',
      '--watchman=false',
    ]);
    return readRecords(run, result);
  },
};

const vitestReplacedSwitches = [
  'run',
  '--run',
  '--watch',
  '-w',
  '--ui',
  '--update',
  '-u',
  '--passWithNoTests',
];

export const vitest: Runner = {
  tool: 'node',
  program: 'vitest',
  args: ['run'],
  invocation: /(^|[ /])vitest(\.mjs)?(?= |$)/,
  async run(run) {
    const words = ['watch', 'dev'].includes(run.args[0] ?? '') ? run.args.slice(1) : run.args;
    const args = removeOptions(words, vitestReplacedSwitches, ['--reporter', '--bail']);
    const result = await run.start([
      'run',
      ...args,
      `--reporter=${run.getHarnessPath('vitest-reporter.mjs')}`,
      '--bail=0',
      '--passWithNoTests',
    ]);
    return readRecords(run, result);
  },
};

export const mocha: Runner = {
  tool: 'node',
  program: 'mocha',
  invocation: /(^|[ /])(_?mocha(\.js)?|ts-mocha)(?= |$)/,
  async run(run) {
    const args = removeOptions(
      run.args,
      ['--watch', '-w', '--bail', '-b', '--parallel', '-p'],
      ['--reporter', '-R'],
    );
    // `-R`, because c8 and nyc would take `--reporter` for their own option.
    const result = await run.start([
      ...args,
      '-R',
      run.getHarnessPath('mocha-reporter.cjs'),
      '--no-bail',
      '--no-parallel',
    ]);
    const records = await readRecords(run, result);
    if (!records.finished && records.cases.length === 0) return addMochaLoadError(run, records);
    // All files share one process, and so one canary test.
    return { ...records, cases: records.cases.map((test) => ({ ...test, group: 'run' })) };
  },
};

/**
 * Adds the error that stopped mocha before any test. Mocha loads every file before it creates the
 * reporter, so that error is only in its output.
 */
function addMochaLoadError({ files, suite }: SuiteRun, raw: RawReport): RawReport {
  const { output } = raw.result;
  if (output.includes('No test files found')) return { ...raw, finished: true };
  const tests = files.filter((path) => isScriptTestByName(path) || isScriptTestByFolder(path));
  const file = tests.find((path) => output.includes(toRelativePath(suite.dir, path)));
  // An error that names no test is about mocha itself, as when it is not installed.
  const isLoadError =
    output.includes('Exception during run') || (file !== undefined && /^\w*Error\b/m.test(output));
  if (!isLoadError) return raw;
  return {
    ...raw,
    finished: raw.result.exitCode !== 0,
    loadErrors: [toLoadError(file ?? null, output)],
  };
}

const nodeReplacedSwitches = ['--test', '--watch'];
const nodeReplacedOptions = [
  '--test-reporter',
  '--test-reporter-destination',
  '--test-isolation',
  '--experimental-test-isolation',
];
const nodeValuedOptions = [
  /^(-r|-C|--require|--import|--(experimental-)?loader|--conditions|--env-file|--disable-warning|--tsconfig)$/,
  /^--test-(concurrency|timeout|shard|global-setup|\w+-pattern|coverage-\w+)$/,
];

export const node: Runner = {
  tool: 'node',
  program: 'node',
  args: ['--test'],
  invocation: /(^| )(node|tsx)(?=( \S+)* --test( |$))/,
  async run(run) {
    const words = removeOptions(run.args, nodeReplacedSwitches, nodeReplacedOptions);
    const isOption = (word: string, index: number): boolean =>
      word.startsWith('-') ||
      nodeValuedOptions.some((option) => option.test(words[index - 1] ?? ''));
    const options = words.filter(isOption);
    if (getOptionValues(options, ['--test-name-pattern']).length > 0)
      options.push(`--test-name-pattern=${run.token}`);
    const files = await expandNodeTargets(
      run,
      words.filter((word, index) => !isOption(word, index)),
    );

    const result = await run.start([
      '--test',
      `--require=${run.getHarnessPath('node-canary.cjs')}`,
      `--test-reporter=${run.getHarnessPath('node-reporter.cjs')}`,
      ...options,
      ...files,
    ]);
    const records = await readRecords(run, result);
    return {
      ...records,
      loadErrors: [
        ...records.loadErrors,
        ...(await toEmptyFileErrors(run, records.emptyFiles ?? [])),
      ],
    };
  },
};

/** Expands folders and globs to files. Node 20 takes no globs, and later versions no folders. */
async function expandNodeTargets(run: SuiteRun, targets: string[]): Promise<string[]> {
  const { dir, program } = run.suite;
  const toWord = (path: string): string =>
    quoteShellWord(posix.relative(dir, path).replace(/^-/, './-'));
  if (targets.length === 0)
    return program
      ? []
      : run.files.filter((path) => isNodeTest(toRelativePath(dir, path))).map(toWord);

  const expansions = await Promise.all(
    targets.map(async (target) => {
      if (/[$`]/.test(target)) return [target];
      const path = posix.join(dir, unquote(target));
      const named = await globInside(run.root, path);
      const beneath = (await globInside(run.root, posix.join(path, '**'))).filter(isNodeTest);
      return (named.length > 0 ? named : beneath).map(toWord);
    }),
  );
  const files = [...new Set(expansions.flat())];
  return files.length > 0 ? files : targets;
}

/** Whether Node 20 would run this file, or it is named like a test. Fixtures do not count. */
function isNodeTest(path: string): boolean {
  return (
    !isFixtureOrVendored(path) &&
    (isScriptTestByName(path) || /(^|\/)(test\/.*|test-[^/]*|[^/]*[-_]test)\.[cm]?js$/.test(path))
  );
}

/**
 * Returns an error for each test file that reported no test, which Node counts as a pass. A helper
 * file is no error.
 */
async function toEmptyFileErrors(run: SuiteRun, files: string[]): Promise<LoadError[]> {
  const errors: LoadError[] = [];
  const isFiltered = run.args.some((word) => /^--test-(\w+-pattern|only)/.test(word));
  for (const file of isFiltered ? [] : files) {
    const source = (await readInside(run.root, file)) ?? '';
    const declaresTests =
      source.includes('node:test') && /^(await )?(test|it|describe|suite)\(/m.test(source);
    if (isFixtureOrVendored(file) || !(declaresTests || /\.(test|spec)\.\w+$/.test(file))) continue;
    const message =
      'The file reported no test: the process exited early, or the file declares none with node:test.';
    errors.push({ file, message, cause: 'broken' });
  }
  return errors;
}
