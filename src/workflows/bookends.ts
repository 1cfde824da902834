import type { PushInput, PushResult } from '../activities/contract.ts';
import type { RunState } from '../core/state.ts';
import type { FinishInput, FinishResult, StartInput } from '../engine/contract.ts';
import { attempt } from './activity.ts';
import type { Ending, Run } from './run-state.ts';

// The steps before and after the plan's stages.

const labels = {
  start: "The repository's own tests",
  finish: 'Final checks and delivery',
  push: 'Push and pull request',
};

export async function start(run: Run): Promise<void> {
  const { input } = run;
  const startInput = (): StartInput => ({
    run: input.run,
    state: input.state,
    failing: input.failing,
  });
  run.apply(await untilDone<Partial<RunState>>(run, 'start', startInput));
}

/** Checks and delivers the result. If people pushed to a GitHub run's branch meanwhile, it does so again on top of their work. */
export async function finish(run: Run): Promise<Ending> {
  const { input } = run;
  for (;;) {
    const { outcome, reasons } = await checkAndDeliver(run);
    if (!input.run.github) return { outcome, reasons };

    const pushInput = (): PushInput => ({ run: input.run, state: input.state, outcome, reasons });
    const result = await untilDone<PushResult>(run, 'push', pushInput);
    if ('caughtUp' in result) {
      run.apply(result.caughtUp);
    } else {
      Object.assign(run.delivered, result);
      return { outcome, reasons };
    }
  }
}

async function checkAndDeliver(run: Run): Promise<FinishResult> {
  const { input, stopped } = run;
  const time = Date.now();
  const finishInput = (): FinishInput => ({
    run: input.run,
    state: input.state,
    stopped,
    spent: input.past.spent,
    time,
  });
  const result = await untilDone<FinishResult>(run, 'finish', finishInput);
  run.apply({ documents: { report: result.report }, counts: result.tests });
  run.delivered = { ...result.delivery, finishedAt: time };
  return result;
}

/** The input is made afresh for each attempt, since a retry can change the settings. */
async function untilDone<Result>(
  run: Run,
  key: keyof typeof labels,
  input: () => unknown,
): Promise<Result> {
  for (;;) {
    run.publish();
    const outcome = await attempt<Result>(`troupe.${key}`, labels[key], input());
    if ('result' in outcome) return outcome.result;
    const { kind, message, flags } = outcome.failure;
    await run.pause({ kind, key, message, flags });
  }
}
