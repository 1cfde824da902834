import type { Usage } from '../models/model.ts';
import type { Verdict } from '../registry/stage.ts';
import type { TestCounts } from '../runners/report.ts';

export type Outcome = 'running' | 'paused' | 'green' | 'untested' | 'red' | 'stopped' | 'cancelled';

/** One execution of one place in the pipeline. */
export interface Execution {
  key: string;
  name: string;
  /** The round of the innermost loop around it, from 1. */
  iteration: number;
  status: 'running' | 'done' | 'skipped' | 'failed';
  verdict: Verdict | null;
  /** One line for people: what it made, or why it was skipped. */
  note: string;
  /** Milliseconds since 1970. */
  startedAt: number;
  endedAt: number | null;
  usage: Usage;
}

export interface Pause {
  kind: 'failure' | 'budget' | 'failing-tests' | 'approval' | 'question';
  /** The place that waits. */
  key: string;
  /** The cause, or the question. */
  message: string;
  /** For an approval, what `show` calls the thing to approve. */
  document?: string;
  /** What `retry` needs in order to get further, such as `--budget 40`. */
  flags?: string;
}

/** Where a run stands. `--json` prints this. */
export interface RunStatus {
  id: string;
  /** The start of the requirement. */
  title: string;
  /** Grows with every change, so that the newer of two readings is known. */
  revision: number;
  outcome: Outcome;
  reasons: string[];
  pause: Pause | null;
  repo: string;
  branch: string | null;
  commit: string | null;
  /** The address of a GitHub run's pull request, once there is one. */
  pullRequest?: string;
  tests: TestCounts | null;
  usage: Usage;
  stages: Execution[];
}
