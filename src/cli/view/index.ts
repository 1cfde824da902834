import type { Plan } from '../../core/plan.ts';
import type { RunStatus } from '../../core/run.ts';
import type { ProgressEvent } from '../../engine/progress.ts';
import { openLiveView } from './live-view.ts';
import { placesOf } from './places.ts';
import { openPlainView } from './plain-view.ts';
import { isTerminal } from './terminal.ts';

export {
  getCommandName as commandName,
  insertCommandName as withCommandName,
} from './command-name.ts';
export { describeEnding, describeStatus } from './describe.ts';
export {
  toPrintable as printable,
  toPrintableLine as printableLine,
} from '../../core/printable.ts';

export interface RunView {
  /** Takes repeats, stale revisions and several changes at once. */
  status(status: RunStatus): void;
  progress(event: ProgressEvent): void;
  /** Leaves the terminal to the caller, until `status` brings a newer revision. */
  pause(): void;
  close(): void;
}

export interface RunViewOptions {
  stream: NodeJS.WritableStream;
  plan?: Plan;
  uiUrl?: string;
}

/** Shows a run as it goes: redrawn in place on a terminal, and as plain lines anywhere else. */
export function openRunView({ stream, plan, uiUrl }: RunViewOptions): RunView {
  const places = placesOf(plan);
  const view = isTerminal(stream)
    ? openLiveView(stream, places, uiUrl)
    : openPlainView(stream, places, uiUrl);
  let revision = -Infinity;
  return {
    ...view,
    status(status) {
      if (status.revision <= revision) return;
      revision = status.revision;
      view.status(status);
    },
  };
}
