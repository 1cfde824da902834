import type { Plan } from '../../core/plan.ts';
import type { RunStatus } from '../../core/run.ts';
import type { ProgressEvent } from '../../engine/progress.ts';
import { openLiveView } from './live-view.ts';
import { openPlainView } from './plain-view.ts';
import { listPlannedStages } from './run-progress.ts';
import { isTerminal } from './terminal.ts';

export interface RunView {
  /** Shows a status. It may be a repeat, be out of date, or hold several changes. */
  status(status: RunStatus): void;
  progress(event: ProgressEvent): void;
  /** Stops drawing until `status` gets a newer revision, so the caller can use the terminal. */
  pause(): void;
  close(): void;
}

export interface RunViewOptions {
  stream: NodeJS.WritableStream;
  plan?: Plan;
  uiUrl?: string;
}

/** Shows a run's progress: redrawn in place on a terminal, and as plain lines anywhere else. */
export function openRunView({ stream, plan, uiUrl }: RunViewOptions): RunView {
  const planned = listPlannedStages(plan);
  const view = isTerminal(stream)
    ? openLiveView(stream, planned, uiUrl)
    : openPlainView(stream, planned, uiUrl);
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
