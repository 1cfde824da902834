import { setTimeout as sleep } from 'node:timers/promises';
import { RequestError } from 'octokit';
import { UserError } from '../../core/errors.ts';
import { collapseWhitespace, getFirstLine } from '../../core/text.ts';

// The errors of requests to GitHub, and how requests are retried.

/** Lets the caller cancel a request, and tells the user when a request has to wait. */
export interface RetryContext {
  signal?: AbortSignal;
  notify(text: string): void;
}

/** A transient error: no response, or a server error. A write may or may not have happened. */
export class OutageError extends Error {
  override name = 'Outage';
}

/** A permanent error: GitHub rejected the request, so a retry would fail too. */
export class RefusedError extends UserError {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

const retryDelaysMs = [250, 500, 1000, 2000, 4000];
const requestTimeoutMs = 30_000;
/** The wait when GitHub does not say how long a rate limit lasts. */
const defaultRateLimitSeconds = 60;
const notImplemented = 501;

/** Retries `work` after an OutageError, with growing delays. `work` must be safe to repeat. */
export async function retryOutages<Result>(
  { signal }: RetryContext,
  work: () => Promise<Result>,
): Promise<Result> {
  for (const delayMs of retryDelaysMs) {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof OutageError)) throw error;
      await sleep(delayMs, undefined, { signal });
    }
  }
  return work();
}

/**
 * Fetches a URL, and retries after a primary or secondary rate limit. This is safe for writes too,
 * because a rate-limited request has no effect.
 */
export async function fetchWithRateLimits(
  url: string,
  init: RequestInit,
  { signal, notify }: RetryContext,
): Promise<Response> {
  for (;;) {
    const { response, body } = await fetchWithBody(url, init, signal);
    const seconds = getRateLimitSeconds(response, body);
    if (seconds === undefined) return response;
    notify(`GitHub's rate limit was reached; waiting ${seconds} s`);
    await sleep(seconds * 1000, undefined, { signal });
  }
}

/** Returns the seconds to wait, or undefined if the response is not a rate limit. */
export function getRateLimitSeconds(
  { status, headers }: Response,
  body: string,
): number | undefined {
  // GraphQL reports a rate limit with status 200, under either of two types. A job's log may quote
  // one, but is not JSON.
  const isGraphqlLimit = /^\s*\{/.test(body) && /"type":\s*"RATE_LIMIT(ED)?"/.test(body);
  if (status !== 403 && status !== 429 && !isGraphqlLimit) return undefined;
  if (headers.has('retry-after')) return Math.max(1, Number(headers.get('retry-after')) || 0);
  if (headers.get('x-ratelimit-remaining') === '0' && headers.has('x-ratelimit-reset')) {
    // Use the server's clock, because this machine's may be wrong.
    const now = Date.parse(headers.get('date') ?? '') || Date.now();
    return Math.max(1, Math.ceil(Number(headers.get('x-ratelimit-reset')) - now / 1000) || 0);
  }
  return status === 403 && !/rate limit|secondary rate/i.test(body)
    ? undefined
    : defaultRateLimitSeconds;
}

/**
 * Fetches a URL and reads the whole body, with a time-out. If octokit read it, it would treat a
 * truncated body as an empty list.
 */
async function fetchWithBody(
  url: string,
  init: RequestInit,
  signal?: AbortSignal,
): Promise<{ response: Response; body: string }> {
  const deadline = new AbortController();
  const timer = setTimeout(
    () => deadline.abort(new Error('the request timed out')),
    requestTimeoutMs,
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

/** Converts octokit's error to an OutageError, or to a RefusedError that says what to do. */
export function toGithubError(error: unknown, repo: string): unknown {
  if (!(error instanceof RequestError)) return error;
  const {
    status,
    request: { method, url },
  } = error;
  const { origin, pathname } = new URL(url);
  const message = getFirstLine(describeRefusal(error), 300);
  if (status >= 500 && status !== notImplemented)
    return new OutageError(`GitHub at ${origin} failed on ${method} ${pathname}: ${message}`);
  if (status === 401)
    return new RefusedError(
      status,
      `GitHub at ${origin} rejected the token (${message}). Set GITHUB_TOKEN to a valid one.`,
    );

  // GitHub returns 404 instead of 403 for things that the token may not see.
  const lacksPermission = status === 403 || (status === 404 && method !== 'GET');
  const advice = lacksPermission
    ? ` The token needs the permission "${getRequiredPermission(method, pathname)}" on ${repo}.`
    : '';
  return new RefusedError(
    status,
    `GitHub refused ${method} ${pathname} with ${status}: ${message.replace(/\.$/, '')}.${advice}`,
  );
}

/** Returns GitHub's own words. octokit's message has the details of a 422 as JSON. */
function describeRefusal({ message, response }: RequestError): string {
  type Detail = string | { message?: string; field?: string; code?: string };
  const data = response?.data as { message?: string; errors?: Detail[] } | undefined;
  if (!data?.message || !Array.isArray(data.errors)) return message;
  const details = data.errors.map((detail) =>
    typeof detail === 'string' ? detail : (detail.message ?? `${detail.field} is ${detail.code}`),
  );
  return [data.message, ...details].join(': ');
}

/**
 * Throws a GraphQL error as an OutageError or a RefusedError. Both kinds come with status 200, so
 * only the message tells them apart.
 */
export function throwGraphqlError(error: Error): never {
  if (error.name !== 'GraphqlResponseError') throw error;
  const message = `GitHub's GraphQL API failed: ${collapseWhitespace(error.message)}`;
  throw /went wrong|time[d ]*out|try again/i.test(message)
    ? new OutageError(message)
    : new RefusedError(200, message);
}

/** Returns the request's result, or undefined if GitHub rejects it with one of `statuses`. */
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

/**
 * Returns the request's result, or undefined if the server lacks the endpoint or the token may not
 * use it.
 */
export function ignoreUnsupported<Result>(request: Promise<Result>): Promise<Result | undefined> {
  return ignoreStatuses([403, 404, 405, notImplemented], request);
}

function getRequiredPermission(method: string, path: string): string {
  const resource = /\/repos\/[^/]+\/[^/]+\/(\w+)/.exec(path)?.[1] ?? '';
  const name =
    { pulls: 'Pull requests', issues: 'Issues', actions: 'Actions' }[resource] ?? 'Metadata';
  return `${name}: ${method === 'GET' ? 'read' : 'write'}`;
}
