import { posix } from 'node:path';
import type { LoadError } from '../../../core/test-report.ts';
import { readInside } from '../files.ts';
import { isInert, rustTestAttribute } from '../layout.ts';
import { type Binary, parseCargoOutput } from '../libtest.ts';
import { loadError, plainText } from '../messages.ts';
import type { ObservedCase, Runner, SuiteRun } from '../runner.ts';
import { withoutOptions } from '../words.ts';

const replacedSwitches = [
  '-q',
  '--quiet',
  '-v',
  '--verbose',
  '--nocapture',
  '--no-capture',
  '--no-fail-fast',
];
const valuedOptions = [
  '-p',
  '--package',
  '--exclude',
  '-F',
  '--features',
  '--bin',
  '--example',
  '--test',
  '--bench',
  '-j',
  '--jobs',
  '--profile',
  '--target',
  '--target-dir',
  '--manifest-path',
  '--config',
  '-Z',
  '--skip',
  '--test-threads',
];
const exitCodeOfFailedTests = 101;
const crateRoot = /(^|\/)(src\/(lib|main)|(tests|src\/bin)\/([^/]+|[^/]+\/main))\.rs$/;

export const cargo: Runner = {
  tool: 'cargo',
  program: 'cargo test',
  args: ['--workspace'],
  invocation: /(^|[ /])cargo( \+\S+)? test(?= |$)/,
  missingHelper: (output) => /^error: linker `(.+)` not found/m.exec(output)?.[1],
  async run(run) {
    const planted = await plantMustFail(run);
    const words = withoutOptions(run.args, replacedSwitches, ['--color', '--format']);
    const args = ['--no-fail-fast', '--color=never', ...words, ...secondFilter(words, run.token)];
    const started = await run.start([...args, `>${run.harness('output.txt')} 2>&1`]);

    const output = plainText((await readInside(run.folder, 'output.txt')) ?? '', [run.root]);
    const result = { ...started, output: started.output + output };
    const binaries = parseCargoOutput(output);
    if (binaries.length === 0) {
      const loadErrors = compileErrors(output, run);
      return { result, finished: loadErrors.length > 0, cases: [], loadErrors };
    }
    const cases = (
      await Promise.all(
        binaries.map((binary, index) => casesOf(binary, String(index), planted, run)),
      )
    ).flat();
    const loadErrors = binaries
      .filter((binary) => binary.brokeOff)
      .map(({ name, text }): LoadError => ({
        file: null,
        cause: 'broken',
        message: `The tests of ${name} broke off before their end:\n${text}`,
      }));
    // Cargo fails for the must-fail tests too. Whatever else fails in a binary is among the cases and errors.
    const failedOnlyInTests =
      result.exitCode === exitCodeOfFailedTests && /^error: \d+ targets? failed:/m.test(output);
    return {
      result: failedOnlyInTests ? { ...result, exitCode: 0 } : result,
      finished: true,
      cases,
      loadErrors,
    };
  },
};

/** A command that chooses tests by name must choose the must-fail tests as well. */
function secondFilter(words: string[], token: string): string[] {
  const isFiltered = withoutOptions(words, [], valuedOptions).some((word) => !word.startsWith('-'));
  if (!isFiltered) return [];
  return words.includes('--') ? [token] : ['--', token];
}

/**
 * Appends a test to each file of tests, where it meets the same `assert` macros as they do. Its number stands for its
 * file, so its place in the report tells which module that file is. Gives the files by number.
 */
async function plantMustFail({ root, files, token, plant }: SuiteRun): Promise<string[]> {
  const planted: string[] = [];
  const expectedOutputs = new Set(files.filter((file) => file.endsWith('.stderr')));
  for (const path of files.filter((file) => file.endsWith('.rs') && !isInert(file))) {
    const source = await readInside(root, path);
    const isCompileTestInput = expectedOutputs.has(path.replace(/\.rs$/, '.stderr'));
    if (
      source === undefined ||
      isCompileTestInput ||
      !(crateRoot.test(path) || rustTestAttribute.test(source))
    )
      continue;
    await plant(path, source + mustFailSource(`${token}_${planted.length}`));
    planted.push(path);
  }
  return planted;
}

function mustFailSource(name: string): string {
  return `
#[cfg(test)]
#[rustfmt::skip]
#[core::prelude::v1::test]
fn ${name}() {
    extern crate std as ${name}_std;
    let probes: [fn(); 3] = [|| { assert!(1 == 2); }, || { assert_eq!(1, 2); }, || { assert_ne!(1, 1); }];
    if probes.iter().all(|probe| ${name}_std::panic::catch_unwind(*probe).is_err()) {
        core::panic!("this test must fail");
    }
}
`;
}

async function casesOf(
  binary: Binary,
  group: string,
  planted: string[],
  run: SuiteRun,
): Promise<ObservedCase[]> {
  if (binary.isDoc) return docCasesOf(binary, run);
  const modules = modulesOf(binary, planted, run.token);
  const program = modules.length === 0 ? await fileWithOwnMain(binary, run) : undefined;
  if (program) return binary.cases.map((test) => ({ ...test, file: program, group: null }));
  return binary.cases.map((test) => ({
    ...test,
    group,
    file: modules.find(({ prefix }) => test.name.startsWith(prefix))?.file ?? null,
  }));
}

/** Line numbers are left out of a name, which must stay the same when the code above it changes. */
function docCasesOf({ cases }: Binary, { suite }: SuiteRun): ObservedCase[] {
  return cases.map((test) => {
    const [, file = '', name = ''] = /^(.+?) - (.*)$/.exec(test.name) ?? [];
    return {
      ...test,
      file: posix.join(suite.dir, file),
      name: `doc ${name.replace(/ ?\(line \d+\)/, '')}`.trim(),
      group: null,
    };
  });
}

/** The path of each module that holds a must-fail test, such as `net::url::`, with its file. The innermost come first. */
function modulesOf(
  { cases }: Binary,
  planted: string[],
  token: string,
): { prefix: string; file: string | undefined }[] {
  const modules = cases.flatMap(({ name }) => {
    const [, prefix, number] = new RegExp(`^(.*)${token}_(\\d+)$`).exec(name) ?? [];
    return prefix === undefined ? [] : [{ prefix, file: planted[Number(number)] }];
  });
  return modules.sort((a, b) => b.prefix.length - a.prefix.length);
}

/** A test program with a `main` of its own has no place for a must-fail test. */
async function fileWithOwnMain(
  { name }: Binary,
  { root, files }: SuiteRun,
): Promise<string | undefined> {
  if (name.startsWith('src/')) return undefined;
  const file = files.find((path) => `/${path}`.endsWith(`/${name}`));
  return file && /^fn main\(/m.test((await readInside(root, file)) ?? '') ? file : undefined;
}

function compileErrors(output: string, { suite }: SuiteRun): LoadError[] {
  const messages = new Map<string | null, string>();
  for (const block of output
    .split(/^(?=error|warning)/m)
    .filter((text) => /^error(?!: (could not compile|aborting))/.test(text))) {
    const path = /^ *--> (.+?):\d+/m.exec(block)?.[1];
    const file = path ? posix.join(suite.dir, path) : null;
    messages.set(file, (messages.get(file) ?? '') + block);
  }
  const errors = [...messages].map(([file, message]) => loadError(file, message));
  return errors.filter((error) => error.file || error.cause === 'missing');
}
