import type { Suite } from '../../../core/test-report.ts';
import { isGoTest } from '../layout.ts';
import { joinRawReports, type Runner } from '../runner.ts';
import { cargo } from './cargo.ts';
import { go } from './go.ts';
import { gradle, maven } from './java.ts';
import { bun, ctest, junit } from './junit.ts';
import { prepareScripts, scriptRunners } from './scripts.ts';
import { parseTap } from './tap.ts';

/**
 * The adapter for a command whose runner cannot be told from its text. It may still start a known
 * one, or print TAP. If not, its exit code is all there is.
 */
const command: Runner = {
  command: 'false',
  hasNoCanary: true,
  async prepare(run) {
    const readers = [await prepareScripts(run), await bun.prepare(run), await ctest.prepare(run)];
    if (run.files.some(isGoTest)) readers.push(await go.prepare(run));
    return async (result) => {
      const reported = joinRawReports(await Promise.all(readers.map((read) => read(result))));
      const tap = reported ? undefined : parseTap(result.output, run.suite.dir, run.files);
      return tap?.cases.length ? tap : reported;
    };
  },
};

/** A command belongs to the first runner that recognises it. */
export const runners: Record<string, Runner> = {
  ...scriptRunners,
  bun,
  go,
  cargo,
  maven,
  gradle,
  ctest,
  junit,
  command,
};

export function getRunner(suite: Pick<Suite, 'runner'>): Runner {
  const runner = runners[suite.runner];
  if (!runner) throw new Error(`Unknown test runner '${suite.runner}'`);
  return runner;
}
