import { posix } from 'node:path';
import { z } from 'zod';
import type { LoadError } from '../../../core/test-report.ts';
import { quoteShellWord } from '../../../environment/shell.ts';
import { readInside } from '../files.ts';
import { isGoTest, isInert, isInside, relativeTo } from '../layout.ts';
import { loadError } from '../messages.ts';
import { parseJsonLines } from '../records.ts';
import type { Observation, ObservedCase, Runner, SuiteRun } from '../runner.ts';
import { maskGo } from '../source-text.ts';
import { optionValues, withoutOptions } from '../words.ts';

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
type Declared = Map<string, Map<string, string>>;

const statuses: Record<string, ObservedCase['status']> = {
  pass: 'passed',
  fail: 'failed',
  skip: 'skipped',
};

export const go: Runner = {
  tool: 'go',
  program: 'go test',
  args: ['./...'],
  invocation: /(^|[ /])go test(?= |$)/,
  async run(run) {
    const declared = await plantMustFail(run);
    const filter = optionValues(run.args, ['-run']).map((pattern) =>
      quoteShellWord(`-run=${run.token}|${pattern}`),
    );
    const args = withoutOptions(run.args, ['-json', '-failfast'], ['-count', '-run']);
    const result = await run.start([
      '-json',
      '-count=1',
      ...filter,
      ...args,
      `>${run.harness('events.jsonl')}`,
    ]);

    const events = parseJsonLines(
      (await readInside(run.folder, 'events.jsonl')) ?? '',
      eventSchema,
    );
    const modules = await modulesOf(run);
    const observation: Observation = {
      result,
      finished: modules.length > 0 && events.length > 0,
      cases: [],
      loadErrors: [],
    };
    const isFiltered = optionValues(run.args, ['-run', '-skip']).length > 0;
    for (const [name, own] of byPackage(events)) {
      const tests = declared.get(folderOf(name, modules)) ?? new Map<string, string>();
      const cases = casesOf(own, tests, name).filter(
        (test) => test.name !== `Test_host_${run.token}`,
      );
      observation.cases = observation.cases.concat(
        cases,
        isFiltered ? [] : hiddenTests(cases, tests),
      );

      const verdict = own.findLast((event) => !event.Test && event.Action in statuses)?.Action;
      if (!verdict) observation.finished = false;
      const isExplained = cases.some(
        (test) => test.status === 'failed' && !test.name.includes(run.token),
      );
      if (verdict === 'fail' && !isExplained)
        observation.loadErrors.push(errorIn(tests, packageFailure(name, events, result.output)));
    }
    return observation;
  },
};

/** The modules in the suite's folder and above it, those with the longest names first. */
async function modulesOf({ root, files, suite }: SuiteRun): Promise<Module[]> {
  const folders = suite.dir.split('/');
  const above = folders.map((_, depth) => posix.join(...folders.slice(0, depth), 'go.mod'));
  const within = files.filter((path) => posix.basename(path) === 'go.mod' && !isInert(path));
  const modules: Module[] = [];
  for (const path of [...within, ...above]) {
    const name = /^module\s+"?([^\s"]+)/m.exec((await readInside(root, path)) ?? '')?.[1];
    if (name) modules.push({ name, dir: posix.dirname(path) });
  }
  return modules.sort((a, b) => b.name.length - a.name.length);
}

function folderOf(packageName: string, modules: Module[]): string {
  const module = modules.find(({ name }) => isInside(packageName, name));
  return module ? posix.join(module.dir, relativeTo(module.name, packageName)) : '';
}

/** Adds a file, last by name, to each package with tests. */
async function plantMustFail({ root, files, token, plant }: SuiteRun): Promise<Declared> {
  const declared: Declared = new Map();
  const headers = new Map<string, string>();
  for (const path of files.filter((file) => isGoTest(file) && !isInert(file))) {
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
    await plant(posix.join(dir, `zz${token}_test.go`), mustFailSource(header, token));
  return declared;
}

/** A failure inside `RunTests` is reported like any other, but leaves the exit code alone. */
function mustFailSource(header: string, token: string): string {
  return `${header}

import ${token} "testing"

func Test_host_${token}(t *${token}.T) {
	matches := func(pattern, name string) (bool, error) { return pattern == "${token}", nil }
	fail := func(t *${token}.T) { t.Error("this test must fail") }
	${token}.RunTests(matches, []${token}.InternalTest{{Name: "Test_${token}", F: fail}})
}
`;
}

function byPackage(events: GoEvent[]): Map<string, GoEvent[]> {
  const packages = new Map<string, GoEvent[]>();
  for (const event of events) {
    if (!event.Package) continue;
    const own = packages.get(event.Package) ?? [];
    own.push(event);
    packages.set(event.Package, own);
  }
  return packages;
}

function casesOf(events: GoEvent[], tests: Map<string, string>, group: string): ObservedCase[] {
  const cases = new Map<string, ObservedCase>();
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
    test.status = statuses[Action] ?? test.status;
    if (!/^\s*(=== [A-Z]+|--- [A-Z]+:) /.test(Output)) test.message += Output;
  }
  return [...cases.values()];
}

/** Code can filter tests out through the flags of `testing`. Those of a file that did compile are then reported as skipped. */
function hiddenTests(cases: ObservedCase[], tests: Map<string, string>): ObservedCase[] {
  const names = new Set(cases.map((test) => test.name));
  const files = new Set(cases.map((test) => test.file));
  return [...tests]
    .filter(([name, file]) => name.startsWith('Test') && files.has(file) && !names.has(name))
    .map(([name, file]) => ({ name, file, status: 'skipped' }));
}

/** Blames the test file that the message names, or else the package's first. */
function errorIn(tests: Map<string, string>, message: string): LoadError {
  const files = [...tests.values()];
  return loadError(
    files.find((file) => message.includes(posix.basename(file))) ?? files[0] ?? null,
    message,
  );
}

/** Go 1.24 and later give build errors as events, and earlier versions on standard error. */
function packageFailure(name: string, events: GoEvent[], stderr: string): string {
  const outputOf = (keep: (event: GoEvent) => boolean): string =>
    events
      .filter(keep)
      .map((event) => event.Output)
      .join('');
  const own = outputOf((event) => event.Package === name && !event.Test);
  if (!/\[(build|setup) failed\]/.test(own)) return own;
  return (
    outputOf((event) => event.ImportPath?.split(' ')[0] === name) ||
    outputOf((event) => event.ImportPath !== undefined) ||
    stderr
  );
}
