import { posix } from 'node:path';
import { z } from 'zod';
import type { LoadError, TestCase } from '../../../core/test-report.ts';
import { quote } from '../../../environment/shell-words.ts';
import { toLoadError } from '../failure-messages.ts';
import { readInside } from '../files.ts';
import { isFixtureOrVendored, isGoTest, isInside, toRelativePath } from '../layout.ts';
import {
  parseJsonLines,
  type RawCase,
  type RawReport,
  type Runner,
  type SuiteRun,
} from '../runner.ts';
import { maskGo } from '../source-text.ts';

const eventSchema = z.object({
  Action: z.string(),
  Package: z.string().optional(),
  ImportPath: z.string().optional(),
  Test: z.string().optional(),
  Output: z.string().default(''),
});
type GoEvent = z.infer<typeof eventSchema>;

interface Module {
  name: string;
  dir: string;
}

/** For each package's folder, the file of each test function. */
type TestFilesByPackage = Map<string, Map<string, string>>;

const statuses: Record<string, RawCase['status']> = {
  pass: 'passed',
  fail: 'failed',
  skip: 'skipped',
};

const testName = /\b(?:Test(?!Main\b)|Benchmark|Example|Fuzz)\w*/g;
const exitNotice = 'The process ended during this test.';

/**
 * Sends the events of `go test` to a file, and lets a filter by name select the canary tests too.
 * With a choice of tests, only their packages are built. A mutant needs no vet.
 */
const wrapper = `[ "$1" = test ] || exec "$real" "$@"
shift
previous=
for word; do
  shift
  case $previous in -run) word="\${harness##*/}|$word" ;; esac
  previous=$word
  case $word in
    -failfast) continue ;;
    ./...) [ -n "$packages" ] && [ . -ef "$folder" ] && eval "set -- \\"\\$@\\" $packages" && continue ;;
    -run=*) word="-run=\${harness##*/}|\${word#-run=}" ;;
  esac
  case $word in -run* | -skip*) : >"$harness/filtered" ;; esac
  set -- "$@" "$word"
done
. "$harness/leave.sh"
exec "$real" test -json -count=1 \${isMutant:+-vet=off} \${build:+"$build"} \${choice:+"$choice"} "$@" >>"$harness/events.jsonl"`;

export const go: Runner = {
  tool: 'go',
  command: 'go test ./...',
  invocation: /(^|[ /])go test(?= |$)/,
  async prepare(run) {
    const declared = await injectCanaries(run);
    const chosen = [...declared.values()]
      .flatMap((tests) => [...tests])
      .flatMap(([name, file]) => (run.only?.includes(file) ? name : []));
    const choice = chosen.length > 0 ? `-run=${run.token}|^(${chosen.join('|')})$` : '';
    const packages = choice && listChosenPackages(run, declared).map(quote).join(' ');
    const variables = {
      choice,
      folder: posix.join(run.root, run.suite.dir),
      packages,
      isMutant: run.isMutant ? '1' : '',
      build: run.isMutant && packages ? await prepareQuickBuild(run) : '',
    };
    const lines = Object.entries(variables).map(([name, text]) => `${name}=${quote(text)}`);
    await run.wrap('go', [...lines, wrapper].join('\n'));
    return ({ output }) => readReport(run, declared, output);
  },
};

/**
 * Spares the compiler about half of its work on a mutant, and returns the flag for that. The flag applies
 * to every package that is named, and so is of no use with `./...`.
 */
async function prepareQuickBuild({ root, files, only = [], inject }: SuiteRun): Promise<string> {
  const dirs = new Set(only.map((path) => posix.dirname(path)));
  const paths = files.filter((path) => isGoTest(path) && dirs.has(posix.dirname(path)));
  const sources = await Promise.all(
    paths.map(async (path) => (await readInside(root, path)) ?? ''),
  );
  // Without inlining, code allocates more. A test that starts another does so by its name.
  if (sources.some((source) => /AllocsPer|MemStats|-test\.run/.test(source))) return '';

  const masked = sources.map(maskGo);
  const uses = new Map<string, number>();
  for (const name of masked.join('\n').match(testName) ?? [])
    uses.set(name, (uses.get(name) ?? 0) + 1);
  for (const [index, path] of paths.entries()) {
    if (only.includes(path)) continue;
    // Go makes no code for a function that is named `_`.
    const rename = (name: string, at: number): string =>
      uses.get(name) === 1 && masked[index]?.endsWith('\nfunc ', at) ? '_' : name;
    await inject(path, (sources[index] ?? '').replaceAll(testName, rename));
  }
  return '-gcflags=-l -dwarf=false';
}

/** The packages of the chosen tests, as paths from the suite's folder. None if one may be in another module. */
function listChosenPackages(
  { only = [], suite, files }: SuiteRun,
  declared: TestFilesByPackage,
): string[] {
  const dirs = [...new Set(only.map((path) => posix.dirname(path)))].filter((dir) =>
    declared.has(dir),
  );
  const inner = files
    .filter((path) => posix.basename(path) === 'go.mod')
    .map((path) => posix.dirname(path))
    .filter((dir) => dir !== suite.dir);
  return dirs.some((dir) => inner.some((module) => isInside(dir, module)))
    ? []
    : dirs.map((dir) => `./${posix.relative(suite.dir, dir)}`);
}

async function readReport(
  run: SuiteRun,
  declared: TestFilesByPackage,
  output: string,
): Promise<RawReport | undefined> {
  const text = await readInside(run.folder, 'events.jsonl');
  if (text === undefined) return undefined;
  const events = parseJsonLines(text, eventSchema);
  const modules = await findModules(run);
  const raw: RawReport = {
    finished: modules.length > 0 && events.length > 0,
    cases: [],
    loadErrors: [],
  };
  const isFiltered = (await readInside(run.folder, 'filtered')) !== undefined;
  for (const [name, own] of groupByPackage(events)) {
    const tests = declared.get(findPackageFolder(name, modules)) ?? new Map<string, string>();
    const packageResult = own.findLast((event) => !event.Test && event.Action in statuses)?.Action;
    const all = toCases(own, tests, name);
    const expected = packageResult === 'pass' ? findExpectedFailures(all, tests) : [];
    const cases = all.filter((test) =>
      test.name.includes(run.token)
        ? !test.name.startsWith('Test_host_')
        : !expected.includes(test),
    );
    raw.cases = raw.cases.concat(cases, isFiltered ? [] : findFilteredTests(cases, tests));

    if (!packageResult) raw.finished = false;
    const isExplained = cases.some(
      (test) => test.status === 'failed' && !test.name.includes(run.token),
    );
    if (packageResult === 'fail' && !isExplained)
      raw.loadErrors.push(toPackageError(tests, getFailureOutput(name, events, output)));
  }
  return raw;
}

/** The modules in the suite's folder and above it, those with the longest names first. */
async function findModules({ root, files, suite }: SuiteRun): Promise<Module[]> {
  const folders = suite.dir.split('/');
  const above = folders.map((_, depth) => posix.join(...folders.slice(0, depth), 'go.mod'));
  const within = files.filter(
    (path) => posix.basename(path) === 'go.mod' && !isFixtureOrVendored(path),
  );
  const modules: Module[] = [];
  for (const path of [...within, ...above]) {
    const name = /^module\s+"?([^\s"]+)/m.exec((await readInside(root, path)) ?? '')?.[1];
    if (name) modules.push({ name, dir: posix.dirname(path) });
  }
  return modules.sort((a, b) => b.name.length - a.name.length);
}

function findPackageFolder(packageName: string, modules: Module[]): string {
  const module = modules.find(({ name }) => isInside(packageName, name));
  return module ? posix.join(module.dir, toRelativePath(module.name, packageName)) : '';
}

/** Adds a file with a canary test to each package that has tests. It sorts last by name. */
async function injectCanaries({
  root,
  files,
  token,
  inject,
}: SuiteRun): Promise<TestFilesByPackage> {
  const declared: TestFilesByPackage = new Map();
  const headers = new Map<string, string>();
  for (const path of files.filter((file) => isGoTest(file) && !isFixtureOrVendored(file))) {
    const source = (await readInside(root, path)) ?? '';
    const dir = posix.dirname(path);
    const tests = declared.get(dir) ?? new Map<string, string>();
    for (const [, name = ''] of maskGo(source).matchAll(
      /^func ((?:Test|Example|Fuzz)(?!Main\(|[a-z]).*?)\(/gm,
    ))
      tests.set(name, path);
    declared.set(dir, tests);
    const clause = /^package \S+/m.exec(maskGo(source))?.[0];
    const isIgnored = /^\/\/go:build ignore/m.test(source);
    if (clause && !isIgnored) headers.set(dir, clause);
  }
  for (const [dir, header] of headers)
    await inject(posix.join(dir, `zz${token}_test.go`), createCanarySource(header, token));
  return declared;
}

/**
 * Returns a canary test. A failure inside `RunTests` is reported, but keeps the exit code 0. It needs
 * parsed flags and the real standard output, which earlier tests may have replaced.
 */
function createCanarySource(header: string, token: string): string {
  return `${header}

import (
	${token}flag "flag"
	${token}os "os"
	${token} "testing"
)

var ${token}stdout = ${token}os.Stdout

func Test_host_${token}(t *${token}.T) {
	if left := ${token}flag.CommandLine; !left.Parsed() {
		defer func() { ${token}flag.CommandLine = left }()
		${token}flag.CommandLine = &${token}flag.FlagSet{}
		_ = ${token}flag.CommandLine.Parse(nil)
	}
	if left := ${token}os.Stdout; left != ${token}stdout {
		defer func() { ${token}os.Stdout = left }()
		${token}os.Stdout = ${token}stdout
	}
	matches := func(pattern, name string) (bool, error) { return pattern == "${token}", nil }
	fail := func(t *${token}.T) { t.Error("this test must fail") }
	${token}.RunTests(matches, []${token}.InternalTest{{Name: "Test_${token}", F: fail}})
}
`;
}

function groupByPackage(events: GoEvent[]): Map<string, GoEvent[]> {
  const packages = new Map<string, GoEvent[]>();
  for (const event of events) {
    if (!event.Package) continue;
    const own = packages.get(event.Package) ?? [];
    own.push(event);
    packages.set(event.Package, own);
  }
  return packages;
}

function toCases(events: GoEvent[], tests: Map<string, string>, group: string): RawCase[] {
  const cases = new Map<string, RawCase>();
  const running = new Set<RawCase>();
  for (const { Action, Test, Output } of events) {
    if (!Test) continue;
    // A test that starts and never ends has failed.
    const test = cases.get(Test) ?? {
      name: Test,
      file: tests.get(Test.split('/')[0] ?? '') ?? null,
      status: 'failed',
      message: '',
      group,
    };
    cases.set(Test, test);
    if (Action === 'run') running.add(test);
    if (Action in statuses) running.delete(test);
    test.status = statuses[Action] ?? test.status;
    if (!/^\s*(=== [A-Z]+|--- [A-Z]+:) /.test(Output)) test.message += Output;
  }
  for (const test of cases.values()) {
    const hasPanicked = test.status === 'failed' && /^panic: /m.test(test.message ?? '');
    if (hasPanicked || running.has(test)) test.message += exitNotice;
  }
  return [...cases.values()];
}

/**
 * Returns the failures that a passing test brought about with `testing.RunTests`, as tests of test
 * helpers do. Any other failure is that of a declared test, or fails one.
 */
function findExpectedFailures(cases: RawCase[], tests: Map<string, string>): RawCase[] {
  const failed = cases.filter(({ status }) => status === 'failed');
  return tests.size > 0 && !failed.some(({ name }) => tests.has(name)) ? failed : [];
}

/** Whether a test took its package's process down, so that the tests after it did not run. */
export function endedGoProcess({ message = '' }: TestCase): boolean {
  return message.endsWith(exitNotice);
}

/**
 * Returns, as skipped, the tests that are missing from a file that did run. Code can filter tests
 * out through the flags of `testing`.
 */
function findFilteredTests(cases: RawCase[], tests: Map<string, string>): RawCase[] {
  const names = new Set(cases.map((test) => test.name));
  const files = new Set(cases.map((test) => test.file));
  return [...tests]
    .filter(([name, file]) => name.startsWith('Test') && files.has(file) && !names.has(name))
    .map(([name, file]) => ({ name, file, status: 'skipped' }));
}

/** Makes a load error for the test file that the message names, or else the package's first. */
function toPackageError(tests: Map<string, string>, message: string): LoadError {
  const files = [...tests.values()];
  return toLoadError(
    files.find((file) => message.includes(posix.basename(file))) ?? files[0] ?? null,
    message,
  );
}

/**
 * Returns the output that explains a package's failure. Build errors are events from Go 1.24 on,
 * and on standard error before that.
 */
function getFailureOutput(name: string, events: GoEvent[], stderr: string): string {
  const joinOutput = (keep: (event: GoEvent) => boolean): string =>
    events
      .filter(keep)
      .map((event) => event.Output)
      .join('');
  const own = joinOutput((event) => event.Package === name && !event.Test);
  if (!/\[(build|setup) failed\]/.test(own)) return own;
  return (
    joinOutput((event) => event.ImportPath?.split(' ')[0] === name) ||
    joinOutput((event) => event.ImportPath !== undefined) ||
    stderr
  );
}
