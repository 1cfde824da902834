import { isNamedScriptTest, isPlacedScriptTest, relativeTo } from '../layout.ts';
import { loadError } from '../messages.ts';
import { readRecords } from '../records.ts';
import type { Observation, Runner, SuiteRun } from '../runner.ts';
import { withoutOptions } from '../words.ts';

export const mocha: Runner = {
  tool: 'node',
  program: 'mocha',
  invocation: /(^|[ /])(_?mocha(\.js)?|ts-mocha)(?= |$)/,
  async run(run) {
    const args = withoutOptions(
      run.args,
      ['--watch', '-w', '--bail', '-b', '--parallel', '-p'],
      ['--reporter', '-R'],
    );
    // Spelled `--reporter`, it would be taken for their own by c8 and nyc.
    const result = await run.start([
      ...args,
      '-R',
      run.harness('mocha-reporter.cjs'),
      '--no-bail',
      '--no-parallel',
    ]);
    const records = await readRecords(run, result);
    if (!records.finished && records.cases.length === 0) return beforeAnyTest(run, records);
    // All files share one process, and so one must-fail test.
    return { ...records, cases: records.cases.map((test) => ({ ...test, group: 'run' })) };
  },
};

/** Mocha loads every file before it makes its reporter, so only its output tells what went wrong there. */
function beforeAnyTest({ files, suite }: SuiteRun, observation: Observation): Observation {
  const { output } = observation.result;
  if (output.includes('No test files found')) return { ...observation, finished: true };
  const tests = files.filter((path) => isNamedScriptTest(path) || isPlacedScriptTest(path));
  const file = tests.find((path) => output.includes(relativeTo(suite.dir, path)));
  // An error that names no test is about mocha itself, as when it is not installed.
  const isLoadError =
    output.includes('Exception during run') || (file !== undefined && /^\w*Error\b/m.test(output));
  if (!isLoadError) return observation;
  return {
    ...observation,
    finished: observation.result.exitCode !== 0,
    loadErrors: [loadError(file ?? null, output)],
  };
}
