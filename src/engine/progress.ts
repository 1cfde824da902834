import { EventEmitter } from 'node:events';
import type { TestCounts } from '../core/test-report.ts';
import type { Usage } from '../core/usage.ts';

/** What happens inside a stage. Only for display: nothing depends on its arrival. */
export type Progress =
  /** An agent has started, has moved on to `doing` (such as `writing src/a.js`), or has finished. */
  | { kind: 'task'; task: string; state: 'started' | 'working' | 'finished'; doing: string }
  /** All that this execution of the stage has spent so far. */
  | { kind: 'usage'; usage: Usage }
  | { kind: 'tests'; counts: TestCounts }
  | { kind: 'notice'; text: string };

/** `key` is a place in the pipeline, or `start` or `finish` for the steps around it. */
export type ProgressEvent = Progress & { run: string; key: string };

export const progress = new EventEmitter<{ event: [ProgressEvent] }>().setMaxListeners(0);
