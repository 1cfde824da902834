import { setTimeout as sleep } from 'node:timers/promises';
import { UserError } from '../core/errors.ts';
import { formatSeconds, ModelError, type ModelErrorKind } from './errors.ts';
import { type Model, type ModelRequest, wrapModel } from './model.ts';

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
/** A usage limit is tried again this often at least, since buying more lifts it early. */
const maxLimitWaitMs = 900_000;
const pauseCheckMs = 2000;

/**
 * Retries transient errors. A server's Retry-After is obeyed, up to `maxWaitMs` in total. With
 * `outlastsLimits`, a usage limit is waited out however long it lasts.
 */
export function withRetries(
  model: Model,
  maxWaitMs: number,
  pause = sleepUnlessAborted,
  outlastsLimits = false,
): Model {
  return wrapModel(model, async (request) => {
    const earlier: ModelError[] = [];
    let limits = 0;
    for (;;) {
      try {
        return await model.complete(request);
      } catch (error) {
        if (!(error instanceof ModelError)) throw error;
        if (error.kind === 'usage-limit' && outlastsLimits) {
          if (limits === 0) request.notify(describeLimit(model, error));
          await pause(chooseLimitDelay(error, limits++), request.signal, request.checkPause);
          continue;
        }
        const ms = chooseRetryDelay(error, earlier, maxWaitMs);
        if (ms === undefined) throw error;
        earlier.push(error);
        const why = error.kind === 'rate-limit' ? ' after a rate limit' : '';
        request.notify(
          `Waiting ${formatSeconds(ms)} to try ${model.name} again${why}: ${error.message}`,
        );
        await pause(ms, request.signal, request.checkPause);
      }
    }
  });
}

function describeLimit({ name }: Model, { message, retryAfterMs = 0 }: ModelError): string {
  const end = new Date(Date.now() + retryAfterMs);
  const time = end.toLocaleString('en-GB', {
    weekday: 'short',
    hour: '2-digit',
    minute: '2-digit',
  });
  return `Waiting for the usage limit of ${name} to lift${retryAfterMs > 0 ? `, on ${time}` : ''}: ${message}`;
}

/** Where the end of a limit is unknown or past, the waits grow from five seconds. */
function chooseLimitDelay({ retryAfterMs = 0 }: ModelError, earlierLimits: number): number {
  const ms = retryAfterMs > 0 ? retryAfterMs + 500 : 5000 * 2 ** earlierLimits;
  return Math.min(ms, maxLimitWaitMs);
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

/** Goes by the clock, since timers stand still while a laptop sleeps. */
async function sleepUnlessAborted(
  ms: number,
  signal: AbortSignal,
  checkPause?: ModelRequest['checkPause'],
): Promise<void> {
  const end = Date.now() + ms;
  for (let left = ms; left > 0; left = end - Date.now()) {
    await sleep(Math.min(left, pauseCheckMs), undefined, { signal }).catch(() =>
      signal.throwIfAborted(),
    );
    if (left > pauseCheckMs) await checkPause?.();
  }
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
