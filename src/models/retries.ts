import { setTimeout as sleep } from 'node:timers/promises';
import { UserError } from '../core/errors.ts';
import { formatSeconds, ModelError, type ModelErrorKind } from './errors.ts';
import { type Model, wrapModel } from './model.ts';

/**
 * Seconds to wait before each retry. They add up to under a minute for a server that is down, and
 * to over a minute for a rate limit, whose window is that long.
 */
const backoffSeconds: Partial<Record<ModelErrorKind, number[]>> = {
  transient: [0.5, 1, 2, 4, 8, 12, 15],
  'rate-limit': [1, 2, 4, 8, 15, 30, 30, 30],
  stalled: [0.5, 1, 2],
  'too-long': [0.5],
};
const maxRetryAfterAttempts = 20;

/** Retries transient errors. A server's Retry-After is obeyed, up to `maxWaitMs` in total. */
export function withRetries(model: Model, maxWaitMs: number, pause = sleepUnlessAborted): Model {
  return wrapModel(model, async (request) => {
    const earlier: ModelError[] = [];
    for (;;) {
      try {
        return await model.complete(request);
      } catch (error) {
        if (!(error instanceof ModelError)) throw error;
        const ms = chooseRetryDelay(error, earlier, maxWaitMs);
        if (ms === undefined) throw error;
        earlier.push(error);
        const why = error.kind === 'rate-limit' ? ' after a rate limit' : '';
        request.notify(
          `Waiting ${formatSeconds(ms)} to try ${model.name} again${why}: ${error.message}`,
        );
        await pause(ms, request.signal);
      }
    }
  });
}

function chooseRetryDelay(
  error: ModelError,
  earlier: ModelError[],
  maxWaitMs: number,
): number | undefined {
  const steps = backoffSeconds[error.kind];
  if (!steps) return undefined;
  if (error.retryAfterMs !== undefined) {
    const total = [...earlier, error].reduce((sum, { retryAfterMs = 0 }) => sum + retryAfterMs, 0);
    return total <= maxWaitMs && earlier.length < maxRetryAfterAttempts
      ? error.retryAfterMs
      : undefined;
  }
  const step =
    steps[
      earlier.filter(({ kind, retryAfterMs }) => kind === error.kind && retryAfterMs === undefined)
        .length
    ];
  // Jitter keeps agents that failed together from retrying together.
  return step === undefined ? undefined : step * 1000 * (1 + Math.random() / 5);
}

async function sleepUnlessAborted(ms: number, signal: AbortSignal): Promise<void> {
  await sleep(ms, undefined, { signal }).catch(() => signal.throwIfAborted());
}

/**
 * Tries each model in order. The one that answers is tried first from then on, so that later calls
 * neither wait again nor lose its cache.
 */
export function withFallbacks(first: Model, fallbacks: Model[]): Model {
  let current = first;
  return {
    get name() {
      return current.name;
    },
    get contextWindow() {
      return current.contextWindow;
    },
    estimateCost: (inputTokens, outputTokens) => current.estimateCost(inputTokens, outputTokens),
    async complete(request) {
      const failures: string[] = [];
      for (const model of new Set([current, first, ...fallbacks])) {
        if (failures.length > 0)
          request.notify(`Falling back to ${model.name}: ${failures.at(-1)}`);
        try {
          const reply = await model.complete(request);
          current = model;
          return reply;
        } catch (error) {
          if (!(error instanceof ModelError)) throw error;
          failures.push(error.message);
        }
      }
      throw new UserError(failures.join('\n'));
    },
  };
}
