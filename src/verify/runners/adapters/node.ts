import { posix } from 'node:path';
import type { LoadError } from '../../../core/test-report.ts';
import { quoteShellWord } from '../../../environment/shell.ts';
import { globInside, readInside } from '../files.ts';
import { isInert, isNamedScriptTest, relativeTo } from '../layout.ts';
import { readRecords } from '../records.ts';
import type { Runner, SuiteRun } from '../runner.ts';
import { optionValues, unquote, withoutOptions } from '../words.ts';

const replacedSwitches = ['--test', '--watch'];
const replacedOptions = [
  '--test-reporter',
  '--test-reporter-destination',
  '--test-isolation',
  '--experimental-test-isolation',
];
const takesValue = [
  /^(-r|-C|--require|--import|--(experimental-)?loader|--conditions|--env-file|--disable-warning|--tsconfig)$/,
  /^--test-(concurrency|timeout|shard|global-setup|\w+-pattern|coverage-\w+)$/,
];

export const node: Runner = {
  tool: 'node',
  program: 'node',
  args: ['--test'],
  invocation: /(^| )(node|tsx)(?=( \S+)* --test( |$))/,
  async run(run) {
    const words = withoutOptions(run.args, replacedSwitches, replacedOptions);
    const isOption = (word: string, index: number): boolean =>
      word.startsWith('-') || takesValue.some((option) => option.test(words[index - 1] ?? ''));
    const options = words.filter(isOption);
    if (optionValues(options, ['--test-name-pattern']).length > 0)
      options.push(`--test-name-pattern=${run.token}`);
    const files = await testFiles(
      run,
      words.filter((word, index) => !isOption(word, index)),
    );

    const result = await run.start([
      '--test',
      `--require=${run.harness('node-must-fail.cjs')}`,
      `--test-reporter=${run.harness('node-reporter.cjs')}`,
      ...options,
      ...files,
    ]);
    const records = await readRecords(run, result);
    return {
      ...records,
      loadErrors: [...records.loadErrors, ...(await silentTests(run, records.silentFiles))],
    };
  },
};

/** Node 20 takes folders but no globs, and later versions the reverse, so both are expanded here. */
async function testFiles(run: SuiteRun, targets: string[]): Promise<string[]> {
  const { dir, program } = run.suite;
  const asWord = (path: string): string =>
    quoteShellWord(posix.relative(dir, path).replace(/^-/, './-'));
  if (targets.length === 0)
    return program ? [] : run.files.filter((path) => isTest(relativeTo(dir, path))).map(asWord);

  const expansions = await Promise.all(
    targets.map(async (target) => {
      if (/[$`]/.test(target)) return [target];
      const path = posix.join(dir, unquote(target));
      const named = await globInside(run.root, path);
      const beneath = (await globInside(run.root, posix.join(path, '**'))).filter(isTest);
      return (named.length > 0 ? named : beneath).map(asWord);
    }),
  );
  const files = [...new Set(expansions.flat())];
  return files.length > 0 ? files : targets;
}

/** What Node 20 finds in a folder, fixtures aside, and what else is named as a test. */
function isTest(path: string): boolean {
  return (
    !isInert(path) &&
    (isNamedScriptTest(path) || /(^|\/)(test\/.*|test-[^/]*|[^/]*[-_]test)\.[cm]?js$/.test(path))
  );
}

/** Node reports a file without tests as one passing test. That is harmless in a helper, and a fault in a test file. */
async function silentTests(run: SuiteRun, files: string[]): Promise<LoadError[]> {
  const errors: LoadError[] = [];
  const isFiltered = run.args.some((word) => /^--test-(\w+-pattern|only)/.test(word));
  for (const file of isFiltered ? [] : files) {
    const source = (await readInside(run.root, file)) ?? '';
    const declaresTests =
      source.includes('node:test') && /^(await )?(test|it|describe|suite)\(/m.test(source);
    if (isInert(file) || !(declaresTests || /\.(test|spec)\.\w+$/.test(file))) continue;
    const message =
      'The file reported no test: the process exited early, or the file declares none with node:test.';
    errors.push({ file, message, cause: 'broken' });
  }
  return errors;
}
