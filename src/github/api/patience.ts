import { setTimeout as sleep } from 'node:timers/promises';

export interface Patience {
  signal?: AbortSignal;
  notify(text: string): void;
}

/** GitHub did not answer, or answered that it is broken. Whether a write took effect is unknown. */
export class Outage extends Error {
  override name = 'Outage';
}

const waitsAfterOutages = [250, 500, 1000, 2000, 4000];
const requestMilliseconds = 30_000;
const secondsOfUnstatedLimit = 60;

/** Repeats work that is safe to repeat while it meets outages. */
export async function throughOutages<Result>(
  { signal }: Patience,
  work: () => Promise<Result>,
): Promise<Result> {
  for (const wait of waitsAfterOutages) {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof Outage)) throw error;
      await sleep(wait, undefined, { signal });
    }
  }
  return work();
}

/** Waits out both kinds of rate limit, under which a request has had no effect. */
export async function fetchThroughLimits(
  url: string,
  init: RequestInit,
  { signal, notify }: Patience,
): Promise<Response> {
  for (;;) {
    const { response, body } = await fetchWhole(url, init, signal);
    const seconds = secondsToWait(response, body);
    if (seconds === undefined) return response;
    notify(`GitHub's rate limit is reached; waiting ${seconds} s`);
    await sleep(seconds * 1000, undefined, { signal });
  }
}

export function secondsToWait({ status, headers }: Response, body: string): number | undefined {
  if (status !== 403 && status !== 429 && !/"type":\s*"RATE_LIMITED"/.test(body)) return undefined;
  if (headers.has('retry-after')) return Math.max(1, Number(headers.get('retry-after')) || 0);
  if (headers.get('x-ratelimit-remaining') === '0' && headers.has('x-ratelimit-reset')) {
    // By the server's clock, since this machine's may be off.
    const now = Date.parse(headers.get('date') ?? '') || Date.now();
    return Math.max(1, Math.ceil(Number(headers.get('x-ratelimit-reset')) - now / 1000) || 0);
  }
  return status === 403 && !/rate limit|secondary rate/i.test(body)
    ? undefined
    : secondsOfUnstatedLimit;
}

/** The body is read here, because octokit would take one that was cut short for an empty list. */
async function fetchWhole(
  url: string,
  init: RequestInit,
  signal?: AbortSignal,
): Promise<{ response: Response; body: string }> {
  const deadline = new AbortController();
  const timer = setTimeout(
    () => deadline.abort(new Error('no answer in time')),
    requestMilliseconds,
  );
  try {
    const response = await fetch(url, {
      ...init,
      signal: AbortSignal.any([deadline.signal, ...(signal ? [signal] : [])]),
    });
    return { response, body: await response.clone().text() };
  } finally {
    clearTimeout(timer);
  }
}
