import { posix } from 'node:path';
import type { LoadError, TestCase } from '../../../core/test-report.ts';
import { toLoadError, toPlainText } from '../failure-messages.ts';
import { readInside } from '../files.ts';
import { isFixtureOrVendored, rustTestAttribute } from '../layout.ts';
import type { RawCase, RawReport, Runner, SuiteRun } from '../runner.ts';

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
  '--color',
  '--format',
];
const crateRoot = /(^|\/)(src\/(lib|main)|(tests|src\/bin)\/([^/]+|[^/]+\/main))\.rs$/;

/**
 * Runs every test program with one line for each test, and lets a filter by name select the canary
 * tests too. Those make cargo fail, so the exit code is 0 if only tests failed: the report has them.
 */
const wrapper = `toolchain=
case $1 in +*) toolchain=$1; shift ;; esac
case $1 in test | t) shift ;; *) exec "$real" $toolchain "$@" ;; esac
previous= filter= dashes=--
for word; do
  shift
  case $word in
    -q | --quiet | -v | -vv | --verbose | --nocapture | --no-capture | --no-fail-fast) continue ;;
    --) dashes= ;;
    -*) ;;
    *) case $previous in ${valuedOptions.join(' | ')}) ;; *) filter=\${harness##*/} ;; esac ;;
  esac
  previous=$word
  set -- "$@" "$word"
done
. "$harness/leave.sh"
"$real" $toolchain test --no-fail-fast "$@" \${filter:+$dashes $filter} >"$harness/last.txt" 2>&1
status=$?
tee -a "$harness/output.txt" <"$harness/last.txt"
grep -Eq 'error.*: [0-9]+ targets? failed:' "$harness/last.txt" || exit $status`;

export const cargo: Runner = {
  tool: 'cargo',
  command: 'cargo test --workspace',
  invocation: /(^|[ /])cargo( \+\S+)? test(?= |$)/,
  findMissingTool: (output) => /^error: linker `(.+)` not found/m.exec(output)?.[1],
  async prepare(run) {
    const canaryFiles = await injectCanaries(run);
    await run.wrap('cargo', wrapper);
    return () => readReport(run, canaryFiles);
  },
};

async function readReport(run: SuiteRun, canaryFiles: string[]): Promise<RawReport | undefined> {
  const text = await readInside(run.folder, 'output.txt');
  if (text === undefined) return undefined;
  const output = toPlainText(text, [run.root]);
  const binaries = parseCargoOutput(output);
  if (binaries.length === 0) {
    const loadErrors = parseCompileErrors(output, run);
    return { finished: loadErrors.length > 0, cases: [], loadErrors };
  }
  const cases = (
    await Promise.all(
      binaries.map((binary, index) => toCases(binary, String(index), canaryFiles, run)),
    )
  ).flat();
  const loadErrors = binaries
    .filter((binary) => binary.endedEarly)
    .map(({ name, text }): LoadError => ({
      file: null,
      cause: 'broken',
      message: `The tests of ${name} broke off before their end:\n${text}`,
    }));
  return { finished: true, cases, loadErrors };
}

/**
 * Appends a canary test to each file with tests, where it uses the same `assert` macros as they do.
 * Returns the files. A canary's name ends in its file's index, which maps the modules in the report
 * to files.
 */
async function injectCanaries({ root, files, token, inject }: SuiteRun): Promise<string[]> {
  const canaryFiles: string[] = [];
  const expectedOutputs = new Set(files.filter((file) => file.endsWith('.stderr')));
  for (const path of files.filter((file) => file.endsWith('.rs') && !isFixtureOrVendored(file))) {
    const source = await readInside(root, path);
    const isCompileTestInput = expectedOutputs.has(path.replace(/\.rs$/, '.stderr'));
    if (
      source === undefined ||
      isCompileTestInput ||
      !(crateRoot.test(path) || rustTestAttribute.test(source))
    )
      continue;
    await inject(path, source + createCanarySource(`${token}_${canaryFiles.length}`));
    canaryFiles.push(path);
  }
  return canaryFiles;
}

/** It has its own name for `std`, since a crate may have a module called `core` or a macro called `test`. */
function createCanarySource(name: string): string {
  return `
#[cfg(test)]
extern crate std as ${name}_std;
#[cfg(test)]
#[rustfmt::skip]
#[${name}_std::prelude::v1::test]
fn ${name}() {
    let probes: [fn(); 3] = [|| { assert!(1 == 2); }, || { assert_eq!(1, 2); }, || { assert_ne!(1, 1); }];
    if probes.iter().all(|probe| ${name}_std::panic::catch_unwind(*probe).is_err()) {
        ${name}_std::panic!("this test must fail");
    }
}
`;
}

async function toCases(
  binary: TestBinary,
  group: string,
  canaryFiles: string[],
  run: SuiteRun,
): Promise<RawCase[]> {
  if (binary.isDoc) return toDocCases(binary, run);
  const modules = findCanaryModules(binary, canaryFiles, run.token);
  const program = modules.length === 0 ? await findFileWithOwnMain(binary, run) : undefined;
  if (program) return binary.cases.map((test) => ({ ...test, file: program, group: null }));
  return binary.cases.map((test) => ({
    ...test,
    group,
    file: modules.find(({ prefix }) => test.name.startsWith(prefix))?.file ?? null,
  }));
}

/** Converts doc tests. Line numbers are removed, so that a name survives edits above the test. */
function toDocCases({ cases }: TestBinary, { suite }: SuiteRun): RawCase[] {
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

/** Returns each module that has a canary test, such as `net::url::`, innermost first. */
function findCanaryModules(
  { cases }: TestBinary,
  canaryFiles: string[],
  token: string,
): { prefix: string; file: string | undefined }[] {
  const modules = cases.flatMap(({ name }) => {
    const [, prefix, number] = new RegExp(`^(.*)${token}_(\\d+)$`).exec(name) ?? [];
    return prefix === undefined ? [] : [{ prefix, file: canaryFiles[Number(number)] }];
  });
  return modules.sort((a, b) => b.prefix.length - a.prefix.length);
}

/** Returns the source of a test program that has its own `main`, where no canary test can run. */
async function findFileWithOwnMain(
  { name }: TestBinary,
  { root, files }: SuiteRun,
): Promise<string | undefined> {
  if (name.startsWith('src/')) return undefined;
  const file = files.find((path) => `/${path}`.endsWith(`/${name}`));
  return file && /^fn main\(/m.test((await readInside(root, file)) ?? '') ? file : undefined;
}

function parseCompileErrors(output: string, { suite }: SuiteRun): LoadError[] {
  const messages = new Map<string | null, string>();
  for (const block of output
    .split(/^(?=error|warning)/m)
    .filter((text) => /^error(?!: (could not compile|aborting))/.test(text))) {
    const path = /^ *--> (.+?):\d+/m.exec(block)?.[1];
    const file = path ? posix.join(suite.dir, path) : null;
    messages.set(file, (messages.get(file) ?? '') + block);
  }
  const errors = [...messages].map(([file, message]) => toLoadError(file, message));
  return errors.filter((error) => error.file || error.cause === 'missing');
}

/** One test program that `cargo test` ran. Stable Rust reports only as text. */
export interface TestBinary {
  name: string;
  text: string;
  isDoc: boolean;
  cases: Pick<TestCase, 'name' | 'status' | 'message'>[];
  /** Whether it crashed, exited early, or failed in a way that its cases do not show. */
  endedEarly: boolean;
}

/** A harness of the crate's own may pad its names, and put spaces in them. */
const resultLine =
  /test (\S+|\S+\.(?:rs|md) - .*?\(line \d+\)|(?<=^test ).+?)(?: - [a-z ]+)? +\.\.\. (ok|FAILED|ignored)?/gm;

export function parseCargoOutput(output: string): TestBinary[] {
  const sections = output.split(/^ +(?=Running .+ \(.+\)$|Doc-tests \S+$)/m).slice(1);
  return sections.map((text) =>
    parseBinary(/^(?:Running (?:unittests )?)?(.+?)(?: \(.+\))?$/m.exec(text)?.[1] ?? '', text),
  );
}

function parseBinary(name: string, text: string): TestBinary {
  // Doc tests come in several runs, and what a failed test printed follows each run's lines.
  const runs = text.split(/^(?=running \d+ tests?$)/m).slice(1);
  const cases = runs.flatMap(parseCases);
  const hasFailure = cases.some((test) => test.status === 'failed');
  const isComplete = runs.every(
    (run) => /^test result: /m.test(run) && parseCases(run).length === readTestCount(run),
  );
  const crashed =
    /\(signal: \d+/.test(text) || (!hasFailure && /^error: (doc)?test failed/m.test(text));
  return {
    name,
    text,
    isDoc: text.startsWith('Doc-tests'),
    cases,
    endedEarly: !isComplete || crashed,
  };
}

function readTestCount(run: string): number {
  return parseInt(run.slice('running '.length));
}

function parseCases(run: string): TestBinary['cases'] {
  const [lines = '', ...details] = run.split(/^(?:failures|successes):$/m);
  const failed = new Set(details.at(-1)?.match(/(?<=^ {4})\S.*/gm));
  const messages = new Map(
    details
      .slice(0, Math.max(details.length - 1, 1))
      .join('')
      .split(/^---- /m)
      .map((block) => {
        const [title = '', ...rest] = block.split('\n');
        return [
          title.replace(/ stdout ----$/, ''),
          rest.filter((line) => !line.includes('RUST_BACKTRACE')).join('\n'),
        ];
      }),
  );
  const isFinished = /^test result: /m.test(run);
  const found = [...lines.matchAll(resultLine)];
  // trybuild prints such a line for each file that one test compiles.
  const own =
    found.length > readTestCount(run)
      ? found.filter(([, name = '']) => !/\.rs( \[.*\])?$/.test(name))
      : found;
  return own.map(([, name = '', result]) => {
    // What a child process prints can come between a name and its result. The list of failures then
    // decides.
    if (result === 'FAILED' || failed.has(name) || (!result && !isFinished))
      return { name, status: 'failed', message: messages.get(name) };
    return { name, status: result === 'ignored' ? 'skipped' : 'passed' };
  });
}
