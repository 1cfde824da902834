import { readRecords } from '../records.ts';
import type { Runner } from '../runner.ts';
import { withoutOptions } from '../words.ts';

const replacedSwitches = [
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
      ...withoutOptions(run.args, replacedSwitches, ['--reporters', '--testRunner']),
      `--testRunner=${run.harness('jest-must-fail.cjs')}`,
      `--reporters=${run.harness('jest-reporter.cjs')}`,
      '--bail=0',
      '--ci',
      '--passWithNoTests',
      '--watchman=false',
    ]);
    return readRecords(run, result);
  },
};
