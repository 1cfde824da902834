import { setTimeout as sleep } from 'node:timers/promises';
import { ModelError, type ModelErrorKind } from './fault.ts';
import type { Model } from './model.ts';
import { wrapModel } from './wrap.ts';

/** Seconds before each new attempt. A dead server is given up within a minute; a rate limit's window is a minute long. */
const backOff: Partial<Record<ModelErrorKind, number[]>> = {
  passing: [0.5, 1, 2, 4, 8, 12, 15],
  'rate-limit': [1, 2, 4, 8, 15, 30, 30, 30],
  stalled: [0.5, 1, 2],
  'too-long': [0.5],
};
const maxNamedWaits = 20;

/** Waits out passing faults. A server that says how long to wait is obeyed, up to `maxWaitMs` in all. */
export function withRetries(model: Model, maxWaitMs: number, pause = pauseFor): Model {
  return wrapModel(model, async (request) => {
    const earlier: ModelError[] = [];
    for (;;) {
      try {
        return await model.complete(request);
      } catch (error) {
        if (!(error instanceof ModelError)) throw error;
        const ms = nextWait(error, earlier, maxWaitMs);
        if (ms === undefined) throw error;
        earlier.push(error);
        const why = error.kind === 'rate-limit' ? ' after a rate limit' : '';
        request.notify(
          `Waiting ${inSeconds(ms)} to try ${model.name} again${why}: ${error.message}`,
        );
        await pause(ms, request.signal);
      }
    }
  });
}

export function inSeconds(ms: number): string {
  return `${ms < 10_000 ? Number((ms / 1000).toFixed(1)) : Math.round(ms / 1000)} s`;
}

function nextWait(fault: ModelError, earlier: ModelError[], maxWaitMs: number): number | undefined {
  const steps = backOff[fault.kind];
  if (!steps) return undefined;
  if (fault.retryAfterMs !== undefined) {
    const total = [...earlier, fault].reduce((sum, { retryAfterMs = 0 }) => sum + retryAfterMs, 0);
    return total <= maxWaitMs && earlier.length < maxNamedWaits ? fault.retryAfterMs : undefined;
  }
  const step =
    steps[
      earlier.filter(({ kind, retryAfterMs }) => kind === fault.kind && retryAfterMs === undefined)
        .length
    ];
  // Jitter keeps engineers who failed together from coming back together.
  return step === undefined ? undefined : step * 1000 * (1 + Math.random() / 5);
}

async function pauseFor(ms: number, signal: AbortSignal): Promise<void> {
  await sleep(ms, undefined, { signal }).catch(() => signal.throwIfAborted());
}
