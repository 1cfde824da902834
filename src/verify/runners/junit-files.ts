import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { CommandResult } from '../../environment/shell.ts';
import { globInside, readInside } from './files.ts';
import type { JunitCase } from './junit-xml.ts';
import type { SuiteRun } from './runner.ts';

export interface JunitRun {
  result: CommandResult;
  /** Whether there are reports, and all of them whole. */
  finished: boolean;
  cases: (JunitCase & { report: string })[];
}

/** Starts the runner, and reads the reports that it writes at `glob`. Any that were there before are removed first. */
export async function runForJunit(run: SuiteRun, args: string[], glob: string): Promise<JunitRun> {
  for (const stale of await globInside(run.root, glob)) await rm(join(run.root, stale));
  const result = await run.start(args);

  const { parseJunit } = await import('./junit-xml.ts');
  const reports = await globInside(run.root, glob);
  const outcome: JunitRun = { result, finished: reports.length > 0, cases: [] };
  for (const report of reports) {
    const cases = parseJunit((await readInside(run.root, report)) ?? '');
    if (!cases) outcome.finished = false;
    outcome.cases = outcome.cases.concat((cases ?? []).map((test) => ({ ...test, report })));
  }
  return outcome;
}
