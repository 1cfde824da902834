import type { Plan } from '../../core/plan.ts';
import type { Outcome, RunStatus } from '../../core/run.ts';
import { progress } from '../../engine/progress.ts';
import { Driver, type Session } from '../../runs/follow.ts';
import { exit, exitCodes, exitOnInterrupt } from '../exit.ts';
import { commandName, describeEnding, openRunView, withCommandName } from '../view/index.ts';
import { askInPlace, canAskInPlace } from './ask.ts';
import type { FollowFlags } from './flags.ts';

const exitCodeOf: Record<Outcome, number> = {
  green: exitCodes.success,
  untested: exitCodes.success,
  red: exitCodes.failure,
  stopped: exitCodes.failure,
  cancelled: exitCodes.failure,
  paused: exitCodes.paused,
  running: exitCodes.interrupted,
};

/** Shows a run until it ends or needs a person who is not here, and exits with its outcome. */
export async function follow(
  session: Session,
  id: string,
  plan: Plan,
  flags: FollowFlags,
): Promise<never> {
  const view = openRunView({ stream: process.stderr, plan, uiUrl: session.access.uiUrlOf(id) });
  const notice = (text: string): void =>
    view.progress({ kind: 'notice', key: 'start', run: id, text: withCommandName(text) });
  let latest: RunStatus | undefined;
  let movedOn = new AbortController();
  const show = (status: RunStatus): void => {
    if (latest && status.revision <= latest.revision) return;
    movedOn.abort();
    latest = status;
    view.status(status);
  };
  const driver = new Driver(session, id, { status: show, notice });
  progress.on('event', view.progress);

  exitOnInterrupt(() => {
    view.close();
    if (flags.json && latest) console.log(JSON.stringify(latest, null, 2));
    console.error(`\nInterrupted, and nothing is lost. To go on:\n${commandName()} resume ${id}`);
  });

  let status: RunStatus;
  try {
    status = await driver.untilRest();
    while (status.outcome === 'paused' && (flags.wait || canAskInPlace(status))) {
      view.pause();
      movedOn = new AbortController();
      // The run is followed meanwhile, since the answer may come from another terminal or the Web UI.
      const onward = driver.untilRest(status.revision);
      if (canAskInPlace(status)) {
        const isSettled = await askInPlace(session, status, movedOn.signal);
        if (!isSettled) break;
      } else {
        console.error(
          `${describeEnding(status, process.stderr)}\n\nWaiting for that, or for a signal from the Web UI.`,
        );
      }
      status = await onward;
    }
  } finally {
    view.close();
    await driver.close();
  }
  return conclude(status, flags);
}

export function conclude(status: RunStatus, { json }: FollowFlags): Promise<never> {
  console.error(`\n${describeEnding(status, process.stderr)}`);
  if (json) console.log(JSON.stringify(status, null, 2));
  return exit(exitCodeOf[status.outcome]);
}
