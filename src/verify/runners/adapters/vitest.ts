import { readRecords } from '../records.ts';
import type { Runner } from '../runner.ts';
import { withoutOptions } from '../words.ts';

const replacedSwitches = [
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
    const args = withoutOptions(words, replacedSwitches, ['--reporter', '--bail']);
    const result = await run.start([
      'run',
      ...args,
      `--reporter=${run.harness('vitest-reporter.mjs')}`,
      '--bail=0',
      '--passWithNoTests',
    ]);
    return readRecords(run, result);
  },
};
