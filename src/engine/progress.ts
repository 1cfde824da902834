import { EventEmitter } from 'node:events';
import type { RetryContext } from '../core/disk.ts';
import { mask } from '../core/secrets.ts';
import type { TestCounts } from '../core/test-report.ts';
import { truncate } from '../core/text.ts';
import type { Usage } from '../core/usage.ts';
import type { Attempt } from './contract.ts';

/** What happens inside a stage. Only for display: nothing depends on its arrival. */
export type Progress =
  /** An agent has started, has moved on to `doing` (such as `writing src/a.js`), or has finished. */
  | { kind: 'task'; task: string; state: 'started' | 'working' | 'finished'; doing: string }
  /** All that this execution of the stage has spent so far. */
  | { kind: 'usage'; usage: Usage }
  | { kind: 'tests'; counts: TestCounts }
  | { kind: 'notice'; text: string };

/** `key` is the id of a step in the pipeline, or `start` or `finish` for the steps around it. */
export type ProgressEvent = Progress & { run: string; key: string };

export const progress = new EventEmitter<{ event: [ProgressEvent] }>().setMaxListeners(0);

/** An attempt as the layers below the engine take it: a signal, and a way to tell the user. */
export function toRetryContext({ signal, emit }: Attempt): RetryContext {
  return { signal, notify: (text) => emit({ kind: 'notice', text: truncate(mask(text), 1000) }) };
}
