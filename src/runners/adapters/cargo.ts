import { posix } from 'node:path';
import { readInside } from '../files.ts';
import { type Binary, parseCargoOutput } from '../libtest.ts';
import { isInert, rustTestAttribute } from '../layout.ts';
import { loadError, plainText } from '../messages.ts';
import type { LoadError } from '../report.ts';
import type { ObservedCase, Runner, SuiteRun } from '../runner.ts';
import { withoutOptions } from '../words.ts';

const replacedSwitches = ['-q', '--quiet', '-v', '--verbose', '--nocapture', '--no-capture', '--no-fail-fast'];
const crateRoot = /(^|\/)(src\/(lib|main)|(tests|src\/bin)\/([^/]+|[^/]+\/main))\.rs$/;

export const cargo: Runner = {
  tool: 'cargo',
  program: 'cargo test',
  args: ['--workspace'],
  invocation: /(^|[ /])cargo( \+\S+)? test(?= |$)/,
  async run(run) {
    const planted = await plantMustFail(run);
    const words = withoutOptions(run.args, replacedSwitches, ['--color', '--format']);
    // The token is a second filter, for a command that has one of its own.
    const isFiltered = words.some((word, index) => !word.startsWith('-') && !/^-(?!-$)/.test(words[index - 1] ?? ''));
    const filter = isFiltered ? [...(words.includes('--') ? [] : ['--']), run.token] : [];
    const started = await run.start(['--no-fail-fast', '--color=never', ...words, ...filter, `>${run.harness('output.txt')} 2>&1`]);

    const output = plainText((await readInside(run.folder, 'output.txt')) ?? '', [run.root]);
    const result = { ...started, output: started.output + output };
    const binaries = parseCargoOutput(output);
    if (binaries.length === 0) {
      const loadErrors = compileErrors(output, run);
      return { result, finished: loadErrors.length > 0, cases: [], loadErrors };
    }
    const cases = (await Promise.all(binaries.map((binary, index) => casesOf(binary, String(index), planted, run)))).flat();
    const loadErrors = binaries.filter((binary) => binary.brokeOff).map(({ name, text }) => ({
      ...loadError(null, `The tests of ${name} broke off before their end:\n${text}`),
      cause: 'broken' as const,
    }));
    // Cargo exits with 101 for the must-fail tests too. Whatever else fails in a binary is among the cases and errors.
    const failedOnlyInTests = result.exitCode === 101 && /^error: \d+ targets? failed:/m.test(output);
    return { result: failedOnlyInTests ? { ...result, exitCode: 0 } : result, finished: true, cases, loadErrors };
  },
};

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
    if (source === undefined || isCompileTestInput || !(crateRoot.test(path) || rustTestAttribute.test(source))) continue;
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

async function casesOf(binary: Binary, group: string, planted: string[], run: SuiteRun): Promise<ObservedCase[]> {
  const { token, suite, root, files } = run;
  if (binary.isDoc) {
    // Line numbers are left out of a name, which must stay the same when the code above it changes.
    return binary.cases.map((test) => {
      const [, file = '', name = ''] = /^(.+?) - (.*)$/.exec(test.name) ?? [];
      return { ...test, file: posix.join(suite.dir, file), name: `doc ${name.replace(/ ?\(line \d+\)/, '')}`.trim(), group: null };
    });
  }
  const modules = binary.cases.flatMap(({ name }) => {
    const [, prefix, number] = new RegExp(`^(.*)${token}_(\\d+)$`).exec(name) ?? [];
    return prefix === undefined ? [] : [{ prefix, file: planted[Number(number)] ?? null }];
  }).sort((a, b) => b.prefix.length - a.prefix.length);
  if (modules.length === 0 && !binary.name.startsWith('src/')) {
    // A test program with a `main` of its own has no place for a must-fail test.
    const file = files.find((path) => `/${path}`.endsWith(`/${binary.name}`));
    const source = file ? await readInside(root, file) : undefined;
    if (file && /^fn main\(/m.test(source ?? '')) return binary.cases.map((test) => ({ ...test, file, group: null }));
  }
  return binary.cases.map((test) => ({ ...test, group, file: modules.find(({ prefix }) => test.name.startsWith(prefix))?.file ?? null }));
}

function compileErrors(output: string, { suite }: SuiteRun): LoadError[] {
  const messages = new Map<string | null, string>();
  for (const block of output.split(/^(?=error|warning)/m).filter((text) => /^error(?!: (could not compile|aborting))/.test(text))) {
    const path = /^ *--> (.+?):\d+/m.exec(block)?.[1];
    const file = path ? posix.join(suite.dir, path) : null;
    messages.set(file, (messages.get(file) ?? '') + block);
  }
  const errors = [...messages].map(([file, message]) => loadError(file, message));
  return errors.filter((error) => error.file || error.cause === 'missing');
}
