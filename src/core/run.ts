import type { Verdict } from './plan.ts';
import type { ProjectSettings } from './settings.ts';
import type { TestCounts } from './test-report.ts';
import type { Usage } from './usage.ts';

export type Outcome = 'running' | 'paused' | 'green' | 'untested' | 'red' | 'stopped' | 'cancelled';

/** The keywords by which Temporal's Web UI can filter runs. */
export const searchAttributes = {
  outcome: 'TroupeOutcome',
  pause: 'TroupePause',
  repository: 'TroupeRepository',
} as const;

/** One execution of one step in the pipeline. */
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
  kind: 'failure' | 'budget' | 'failing-tests' | 'approval' | 'question' | 'requested';
  /** Tells this pause from the run's others, so that a reply counts only for it. */
  id?: number;
  /** The id of the step that waits. */
  key: string;
  /** The cause, or the question. */
  message: string;
  /** For an approval, what `show` calls the thing to approve. */
  document?: string;
  /** What `retry` needs in order to get further, such as `--budget 40`. */
  flags?: string;
}

/** How a finished run stands to the branch that it started from. */
export interface BaseStatus {
  /** Null if it started on no branch, and none is checked out. */
  branch: string | null;
  state: 'current' | 'moved' | 'merged';
  /** A merge has been asked for, and has yet to be made or refused. */
  isMerging: boolean;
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
  /** What the user should know beside the outcome, a sentence each. */
  warnings: string[];
  pause: Pause | null;
  repo: string;
  branch: string | null;
  commit: string | null;
  /** The address of a GitHub run's pull request, once there is one. */
  pullRequest?: string;
  /** For a finished run whose repository is on this machine. `list` leaves it out. */
  base?: BaseStatus;
  /** The run that has to end green before this one starts. */
  after?: string;
  /** Why a run that is `running` does no work now: an earlier run, the shared limit, or no worker. */
  waitingFor?: 'run' | 'turn' | 'worker';
  /** How a user starts the product, and the pages that it then serves. */
  product?: { start: string; pages: string[] } | undefined;
  /** The paths of a finished run's screenshots of those pages. `list` leaves them out. */
  screenshots?: string[];
  tests: TestCounts | null;
  /** Null unless a mutation check has run. */
  mutants: { tried: number; caught: number } | null;
  usage: Usage;
  stages: Execution[];
}

// What passes between the workflow and its activities. All of it is stored in histories.

/** What every activity is told of its run. Nothing here gives access to the machine: that comes from the worker's own settings. */
export interface RunSpec {
  id: string;
  settings: ProjectSettings;
  /** Globs of tests that the engineers may change. */
  unlock: string[];
  /** Paths that belong to other repositories. */
  submodules: string[];
  objectFormat: string;
  /** Workers on several machines share it, through the store's remote. */
  shared: boolean;
  /** How often it has been sent back with `retry --from`. Results are not carried from one generation to the next. */
  generation: number;
  /** Keys the placeholders that stand for secrets, so that a model cannot guess a weak one from them. */
  salt?: string;
  /** It ends in a pull request. Where, and with what token, only the machine that started it knows. */
  github?: true;
  /** The pipeline's command stages, which must pass on the final commit as well. */
  commandStages?: CommandStage[];
}

export interface CommandStage {
  name: string;
  command: string;
}

/** What the user has asked of a working run. It is the memo's `requests` key. */
export interface UserRequests {
  told: string[];
  isPausing: boolean;
}

export type PersonReply = { kind: 'approve' } | { kind: 'reject' | 'answer'; text: string };

/** The details of a failure that pauses the run. */
export interface PauseDetails {
  kind: Extract<Pause['kind'], 'failure' | 'budget' | 'failing-tests' | 'requested'>;
  flags?: Pause['flags'];
  usage?: Usage;
}
