import { RequestError } from 'octokit';
import { UserError } from '../../core/errors.ts';
import { getFirstLine } from '../../core/text.ts';
import { Outage } from './patience.ts';

/** GitHub has said no, and would say so again. */
export class Refusal extends UserError {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

const notImplemented = 501;

/** Turns octokit's error into one that says what to do. */
export function explained(error: unknown, repo: string): unknown {
  if (!(error instanceof RequestError)) return error;
  const {
    status,
    request: { method, url },
  } = error;
  const { origin, pathname } = new URL(url);
  const said = getFirstLine(error.message, 300);
  if (status >= 500 && status !== notImplemented)
    return new Outage(`GitHub at ${origin} failed on ${method} ${pathname}: ${said}`);
  if (status === 401)
    return new Refusal(
      status,
      `GitHub at ${origin} rejected the token (${said}). Set GITHUB_TOKEN to a valid one.`,
    );

  // GitHub answers 404 where it will not say that something exists.
  const lacksPermission = status === 403 || (status === 404 && method !== 'GET');
  const advice = lacksPermission
    ? ` The token needs the permission "${permissionFor(method, pathname)}" on ${repo}.`
    : '';
  return new Refusal(
    status,
    `GitHub refused ${method} ${pathname} with ${status}: ${said.replace(/\.$/, '')}.${advice}`,
  );
}

/** GraphQL answers 200 both to what it will never do and when it is broken. Only the first is an answer. */
export function rethrowIfPassing(error: Error): undefined {
  if (error.name !== 'GraphqlResponseError') throw error;
  if (/went wrong|time[d ]*out|try again/i.test(error.message)) throw new Outage(error.message);
}

/** Undefined where GitHub refuses with one of these statuses. */
export async function unlessRefused<Result>(
  statuses: number[],
  request: Promise<Result>,
): Promise<Result | undefined> {
  try {
    return await request;
  } catch (error) {
    if (error instanceof Refusal && statuses.includes(error.status)) return undefined;
    throw error;
  }
}

/** For what some servers lack, and some tokens may not see. */
export function ifOffered<Result>(request: Promise<Result>): Promise<Result | undefined> {
  return unlessRefused([403, 404, 405, notImplemented], request);
}

function permissionFor(method: string, path: string): string {
  const resource = /\/repos\/[^/]+\/[^/]+\/(\w+)/.exec(path)?.[1] ?? '';
  const name = { pulls: 'Pull requests', issues: 'Issues' }[resource] ?? 'Metadata';
  return `${name}: ${method === 'GET' ? 'read' : 'write'}`;
}
