import { EventEmitter } from 'node:events';
import type { RetryContext } from '../core/disk.ts';
import { mask } from '../core/secrets.ts';
import type { TestCounts } from '../core/test-report.ts';
import { collapseWhitespace, getFirstLine, truncate } from '../core/text.ts';
import type { Usage } from '../core/usage.ts';
import type { Attempt } from './contract.ts';

/** What happens inside a step. But for warnings, it is only for display. */
export type Progress =
  /** An agent has started, has moved on to `doing` (such as `writing src/a.js`), or has finished. */
  | { kind: 'task'; task: string; state: 'started' | 'working' | 'finished'; doing: string }
  /** All that this execution of the stage has spent so far. */
  | { kind: 'usage'; usage: Usage }
  | { kind: 'tests'; counts: TestCounts }
  | { kind: 'notice'; text: string }
  /** A sentence for the run's closing lines and its report. The engine keeps it in the state. */
  | { kind: 'warning'; text: string };

/** `key` is the id of a step in the pipeline, or `start` or `finish` for the steps around it. */
export type ProgressEvent = Progress & { run: string; key: string };

export const progress = new EventEmitter<{ event: [ProgressEvent] }>().setMaxListeners(0);

/** An attempt as the layers below the engine take it: a signal, and a way to tell the user. */
export function toRetryContext({ signal, emit }: Attempt): RetryContext {
  return {
    signal,
    notify: (text) => emit({ kind: 'notice', text: truncate(mask(text), 1000) }),
    warn: (text) => emit({ kind: 'warning', text }),
  };
}

/** Wraps an attempt so that the warnings emitted through it gather in `warnings`, each once. */
export function collectWarnings(attempt: Attempt): Attempt & { warnings: string[] } {
  const warnings: string[] = [];
  function emit(event: Progress): void {
    if (event.kind !== 'warning') return attempt.emit(event);
    const text = getFirstLine(collapseWhitespace(mask(event.text)), 1000);
    if (!warnings.includes(text)) warnings.push(text);
  }
  return { ...attempt, emit, warnings };
}
