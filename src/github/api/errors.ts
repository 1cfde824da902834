import { setTimeout as sleep } from 'node:timers/promises';
import { RequestError } from 'octokit';
import { UserError } from '../../core/errors.ts';
import { getFirstLine } from '../../core/text.ts';

export interface RetryContext {
  signal?: AbortSignal;
  notify(text: string): void;
}

/** GitHub did not answer, or answered that it is broken. Whether a write took effect is unknown. */
export class OutageError extends Error {
  override name = 'Outage';
}

const retryDelaysMs = [250, 500, 1000, 2000, 4000];
const requestTimeoutMs = 30_000;
const defaultRateLimitSeconds = 60;

/** Repeats work that is safe to repeat while it meets outages. */
export async function retryOutages<Result>(
  { signal }: RetryContext,
  work: () => Promise<Result>,
): Promise<Result> {
  for (const wait of retryDelaysMs) {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof OutageError)) throw error;
      await sleep(wait, undefined, { signal });
    }
  }
  return work();
}

/** Waits out both kinds of rate limit, under which a request has had no effect. */
export async function fetchWithRateLimits(
  url: string,
  init: RequestInit,
  { signal, notify }: RetryContext,
): Promise<Response> {
  for (;;) {
    const { response, body } = await fetchWithBody(url, init, signal);
    const seconds = getRateLimitSeconds(response, body);
    if (seconds === undefined) return response;
    notify(`GitHub's rate limit is reached; waiting ${seconds} s`);
    await sleep(seconds * 1000, undefined, { signal });
  }
}

export function getRateLimitSeconds(
  { status, headers }: Response,
  body: string,
): number | undefined {
  if (status !== 403 && status !== 429 && !/"type":\s*"RATE_LIMITED"/.test(body)) return undefined;
  if (headers.has('retry-after')) return Math.max(1, Number(headers.get('retry-after')) || 0);
  if (headers.get('x-ratelimit-remaining') === '0' && headers.has('x-ratelimit-reset')) {
    // By the server's clock, since this machine's may be off.
    const now = Date.parse(headers.get('date') ?? '') || Date.now();
    return Math.max(1, Math.ceil(Number(headers.get('x-ratelimit-reset')) - now / 1000) || 0);
  }
  return status === 403 && !/rate limit|secondary rate/i.test(body)
    ? undefined
    : defaultRateLimitSeconds;
}

/** The body is read here, because octokit would take one that was cut short for an empty list. */
async function fetchWithBody(
  url: string,
  init: RequestInit,
  signal?: AbortSignal,
): Promise<{ response: Response; body: string }> {
  const deadline = new AbortController();
  const timer = setTimeout(() => deadline.abort(new Error('no answer in time')), requestTimeoutMs);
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

/** GitHub has said no, and would say so again. */
export class RefusedError extends UserError {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

const notImplemented = 501;

/** Turns octokit's error into one that says what to do. */
export function toGithubError(error: unknown, repo: string): unknown {
  if (!(error instanceof RequestError)) return error;
  const {
    status,
    request: { method, url },
  } = error;
  const { origin, pathname } = new URL(url);
  const message = getFirstLine(error.message, 300);
  if (status >= 500 && status !== notImplemented)
    return new OutageError(`GitHub at ${origin} failed on ${method} ${pathname}: ${message}`);
  if (status === 401)
    return new RefusedError(
      status,
      `GitHub at ${origin} rejected the token (${message}). Set GITHUB_TOKEN to a valid one.`,
    );

  // GitHub answers 404 where it will not say that something exists.
  const lacksPermission = status === 403 || (status === 404 && method !== 'GET');
  const advice = lacksPermission
    ? ` The token needs the permission "${getRequiredPermission(method, pathname)}" on ${repo}.`
    : '';
  return new RefusedError(
    status,
    `GitHub refused ${method} ${pathname} with ${status}: ${message.replace(/\.$/, '')}.${advice}`,
  );
}

/** GraphQL answers 200 both to what it will never do and when it is broken. Only the first is an answer. */
export function rethrowIfTransient(error: Error): undefined {
  if (error.name !== 'GraphqlResponseError') throw error;
  if (/went wrong|time[d ]*out|try again/i.test(error.message))
    throw new OutageError(error.message);
}

/** Undefined where GitHub refuses with one of these statuses. */
export async function ignoreStatuses<Result>(
  statuses: number[],
  request: Promise<Result>,
): Promise<Result | undefined> {
  try {
    return await request;
  } catch (error) {
    if (error instanceof RefusedError && statuses.includes(error.status)) return undefined;
    throw error;
  }
}

/** For what some servers lack, and some tokens may not see. */
export function ignoreUnsupported<Result>(request: Promise<Result>): Promise<Result | undefined> {
  return ignoreStatuses([403, 404, 405, notImplemented], request);
}

function getRequiredPermission(method: string, path: string): string {
  const resource = /\/repos\/[^/]+\/[^/]+\/(\w+)/.exec(path)?.[1] ?? '';
  const name = { pulls: 'Pull requests', issues: 'Issues' }[resource] ?? 'Metadata';
  return `${name}: ${method === 'GET' ? 'read' : 'write'}`;
}
