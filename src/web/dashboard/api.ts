import type { Category, Step } from '../../core/plan.ts';
import type { Execution, RunStatus } from '../../core/run.ts';

// What passes between the dashboard's server and its page.

/** An item of `GET /api/runs`: what `troupe list --json` prints, and a little more. */
export interface RunRow extends Omit<RunStatus, 'stages'> {
  startedAt: string;
  /** When its latest step ended, in milliseconds since 1970. Null while it works. */
  endedAt: number | null;
  isInterrupted: boolean;
  /** The labels of the stages that are running. */
  working: string[];
}

export interface ShownExecution extends Execution {
  /** The verdict in the words of the terminal. */
  result: string | null;
}

/** The reply to `GET /api/runs/ID`. */
export interface RunDetail extends RunRow {
  stages: ShownExecution[];
  plan: { source: string; steps: Step[] };
  stageLabels: Record<string, { label: string; category: Category }>;
  /** The id of each document's text, by name. */
  documents: Record<string, string>;
  /** Changes whenever the diff does. */
  diffVersion: string;
  isOpen: boolean;
  isPausing: boolean;
  /** What the user has told the run. */
  told: string[];
  /** Its page in Temporal's Web UI. */
  historyUrl?: string;
}

/** Something that an agent was told, said or did. `id` pairs a call with its result. */
export type AgentEvent =
  | { kind: 'prompt' | 'text' | 'told' | 'feedback' | 'gave-up'; text: string }
  | { kind: 'call'; id: string; name: string; args: Record<string, string> }
  | { kind: 'result'; id: string; text: string };

export type ActivityEvent = AgentEvent & {
  /** The step's id, and the start of the execution that this belongs to. */
  step: string;
  stepStartedAt: number;
  task: string;
  at: number;
};

/** The reply to `GET /api/runs/ID/activity?feed=FEED&from=N`. */
export interface ActivityPage {
  /** Positions count within one feed. If the server has begun another, `from` is 0. */
  feed: string;
  from: number;
  events: ActivityEvent[];
  /** The replies that are still arriving. They replace those of the page before. */
  drafts: ActivityEvent[];
}

/** An item of `GET /api/runs/ID/screenshots`. The image is at that address, then `/NAME`. */
export interface PageShot {
  name: string;
  /** The product's page. */
  url: string;
}

/** The reply to `GET /api/defaults`: what a run would use if the form named nothing. */
export interface Defaults {
  folder: string;
  /** Null outside a repository. */
  repo: string | null;
  pipeline?: string;
  model?: string;
  budget?: number;
  historyUrl?: string;
}

/** The reply to a start or an action. `id` is the run to show next. */
export interface ActionReply {
  id: string;
  notes: string[];
}
