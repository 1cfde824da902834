import { realpath, rename, writeFile } from 'node:fs/promises';
import { join, posix } from 'node:path';
import type { LoadError } from '../../../core/test-report.ts';
import { toLoadError } from '../failure-messages.ts';
import { globInside, readInside } from '../files.ts';
import {
  isFixtureOrVendored,
  isScriptTestByFolder,
  isScriptTestByName,
  toRelativePath,
} from '../layout.ts';
import {
  joinRawReports,
  type RawReport,
  type ReadReport,
  readRecords,
  type Runner,
  type SuiteRun,
  toPathUnder,
} from '../runner.ts';
import { parseTap } from './tap.ts';

// The runners of JavaScript and Python. Every Node and Python process of the command loads a hook
// from `harness/`, which adds the reporter and the canary tests if that process is a runner.

const python = { tool: 'python', prepare: prepareScripts };
const javascript = { tool: 'node', prepare: prepareScripts };

export const scriptRunners: Record<string, Runner> = {
  pytest: { ...python, command: 'python -m pytest', invocation: /(^|[ /])py\.?test(?= |$)/ },
  unittest: {
    ...python,
    command: 'python -m unittest',
    invocation: /(-m unittest|(manage\.py|-m django|django-admin) test)(?= |$)/,
  },
  jest: {
    ...javascript,
    command: 'npx jest',
    invocation: /(^|[ /])(jest(\.js)?|(react-scripts|craco|react-app-rewired) test)(?= |$)/,
  },
  vitest: { ...javascript, command: 'npx vitest run', invocation: /(^|[ /])vitest(\.mjs)?(?= |$)/ },
  mocha: {
    ...javascript,
    command: 'npx mocha',
    invocation: /(^|[ /])(_?mocha(\.js)?|ts-mocha)(?= |$)/,
  },
  node: {
    ...javascript,
    command: 'node --test',
    invocation: /(^| )((node|tsx)(?=( \S+)* --test( |$))|borp(?= |$))/,
  },
  playwright: {
    ...javascript,
    command: 'npx playwright test',
    invocation: /(^|[ /])playwright test(?= |$)/,
    hasNoCanary: true,
  },
  ava: { ...javascript, command: 'npx ava', invocation: /(^| )ava(?= |$)/, hasNoCanary: true },
  tap: { ...javascript, command: 'npx tap', invocation: /(^| )tape?(?= |$)/, hasNoCanary: true },
};

/** Node reads its own options before any hook runs, so another process adds to those of node:test. */
const nodeWrapper = `case $1 in -*) case " $* " in *" --test "* | *" --test-"*)
  exec "$real" "$harness/node-test.cjs" "$@" ;;
esac ;; esac
exec "$real" --require="$harness/node-hook.cjs" --test-reporter="$harness/node-reporter.cjs" "$@"`;

/** A script that sets PYTHONPATH drops the hook from it, so these programs put it back. */
const pythonPrograms = [
  'python',
  'python3',
  'pytest',
  'py.test',
  'coverage',
  'django-admin',
  'uv',
  'poetry',
];
const pythonWrapper = `case :$PYTHONPATH: in *":$harness/python:"*) ;; *)
  export PYTHONPATH="$harness/python\${PYTHONPATH:+:$PYTHONPATH}" ;;
esac
exec "$real" "$@"`;

export async function prepareScripts(run: SuiteRun): Promise<ReadReport> {
  const { folder, token } = run;
  await run.wrap('node', nodeWrapper);
  for (const program of pythonPrograms) await run.wrap(program, pythonWrapper);
  // Renamed, so that no module of the repository can shadow the plugin.
  await rename(join(folder, 'python/pytest_plugin.py'), join(folder, `python/${token}.py`));
  await writeChoice(run);

  return async ({ exitCode, output }) => {
    const records = await readRecords(run);
    const raw = joinRawReports([records, ...(await readTapStreams(run, output))]);
    if (!raw) return undefined;
    if (raw.finished || raw.cases.length > 0) {
      const ofEmptyFiles = await toEmptyFileErrors(run, records?.emptyFiles ?? []);
      const loadErrors = raw.loadErrors.map((error) => explainBrowserError(error, output));
      return { ...raw, loadErrors: [...loadErrors, ...ofEmptyFiles] };
    }
    const early = findEarlyErrors(run, output);
    const finished = early.length > 0 ? exitCode !== 0 : output.includes('No test files found');
    return { ...raw, finished, loadErrors: [...raw.loadErrors, ...early] };
  };
}

/**
 * Tells the hooks which files to run: `only` those, none in the folders to `ignore`, and for a bare
 * `node --test` of troupe's own, the `defaults`, since Node would also run fixtures.
 */
async function writeChoice(run: SuiteRun): Promise<void> {
  const {
    suite,
    files,
    only = [],
    names = [],
    stopsAtFailure = false,
    skipsLinters,
    root,
    folder,
  } = run;
  const realRoot = await realpath(root);
  const toAbsolute = (paths: string[]): string[] => paths.map((path) => join(realRoot, path));
  const isDefault = !suite.program && (suite.source ?? 'default') === 'default';
  const defaults = files.filter((path) => isDefault && isNodeTest(toRelativePath(suite.dir, path)));
  const choice = {
    only: toAbsolute(only),
    names,
    stopsAtFailure,
    ignore: toAbsolute(suite.ignore ?? []),
    defaults: toAbsolute(defaults),
    skipsLinters,
  };
  await writeFile(join(folder, 'choice.json'), JSON.stringify(choice));
}

/** Reads what AVA, tap and tape printed. */
async function readTapStreams(
  { folder, root, files }: SuiteRun,
  output: string,
): Promise<RawReport[]> {
  const reports: RawReport[] = [];
  for (const path of await globInside(folder, '*.tap')) {
    const text = (await readInside(folder, path)) ?? '';
    const cwd = (await readInside(folder, `${path}.cwd`)) ?? '';
    const dir = toPathUnder([root, await realpath(root)], cwd) ?? '.';
    const report = parseTap(text, dir, files) ?? { finished: false, cases: [], loadErrors: [] };
    // node-tap reports only a file's exit code, and passes what it threw on to its own output.
    const thrown = output.match(/^[ #]*\w*Error\b.*/gm) ?? [];
    const loadErrors = report.loadErrors.map((error) =>
      /Error\b/.test(error.message)
        ? error
        : toLoadError(error.file, [...new Set(thrown), error.message].join('\n')),
    );
    reports.push({ ...report, loadErrors });
  }
  return reports;
}

/**
 * Returns the error that stopped a runner before it had a reporter, and so is only in its output.
 * Mocha loads every test file first, and pytest the nearest `conftest.py`.
 */
function findEarlyErrors({ files, suite, root }: SuiteRun, output: string): LoadError[] {
  const conftest = /while loading conftest '(.+)'/.exec(output)?.[1];
  if (conftest) return [toLoadError(posix.relative(root, conftest), output)];
  const tests = files.filter((path) => isScriptTestByName(path) || isScriptTestByFolder(path));
  const file = tests.find((path) => output.includes(toRelativePath(suite.dir, path)));
  // An error that names no test is about the runner itself.
  const isLoadError =
    output.includes('Exception during run') || (file !== undefined && /^\w*Error\b/m.test(output));
  return isLoadError ? [toLoadError(file ?? null, output)] : [];
}

/** A browser says only that a file could not be fetched. Vite prints why. */
function explainBrowserError(error: LoadError, output: string): LoadError {
  if (!error.message.includes('Failed to fetch dynamically imported module')) return error;
  const causes = new Set(output.match(/(?<=(Pre-transform|Internal server) error: ).*/g));
  return toLoadError(error.file, [...causes, error.message].join('\n'));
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
  for (const file of files) {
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
