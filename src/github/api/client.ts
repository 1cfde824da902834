import { Octokit } from 'octokit';
import { UserError } from '../../core/errors.ts';
import { findToken, getApiUrl } from './access.ts';
import {
  fetchWithRateLimits,
  ignoreStatuses,
  ignoreUnsupported,
  rethrowIfTransient,
  type RetryContext,
  retryOutages,
  toGithubError,
} from './errors.ts';
import { pageSize, type User } from './types.ts';

type Parameters = Record<string, unknown>;

export async function openGithub(repo: string, context: RetryContext): Promise<Github> {
  const token = await findToken();
  if (token) return new Github(repo, token, context);
  throw new UserError(
    `Work on the GitHub repository ${repo} needs a token. Set GITHUB_TOKEN, or log in with \`gh auth login\`.`,
  );
}

/** One repository's API. Paths start after /repos/OWNER/NAME. It remembers permissions, so keep one only for a short while. */
export class Github {
  private readonly octokit: Octokit;
  private readonly writers = new Map<string, Promise<boolean>>();
  private viewer: Promise<string | undefined> | undefined;

  constructor(
    readonly repo: string,
    readonly token: string,
    readonly context: RetryContext,
  ) {
    const silent = (): void => undefined;
    this.octokit = new Octokit({
      auth: token,
      baseUrl: getApiUrl(),
      userAgent: 'troupe',
      // octokit's own retries would repeat a POST whose answer was lost.
      retry: { enabled: false },
      throttle: { enabled: false },
      log: { debug: silent, info: silent, warn: silent, error: silent },
      request: {
        fetch: (url: string, init: RequestInit) => fetchWithRateLimits(url, init, context),
      },
    });
    this.octokit.hook.wrap('request', (request, options) => {
      const once = async (): Promise<Awaited<ReturnType<typeof request>>> => {
        try {
          return await request(options);
        } catch (error) {
          context.signal?.throwIfAborted();
          throw toGithubError(error, repo);
        }
      };
      return options.method === 'POST' ? once() : retryOutages(context, once);
    });
  }

  async send<Result>(
    method: 'GET' | 'POST' | 'PATCH' | 'DELETE',
    path: string,
    parameters?: Parameters,
  ): Promise<Result> {
    return (await this.octokit.request(`${method} /repos/${this.repo}${path}`, parameters)).data;
  }

  async *pages<Item>(path: string, parameters?: Parameters): AsyncGenerator<Item[]> {
    const responses = this.octokit.paginate.iterator<Item>(`GET /repos/${this.repo}${path}`, {
      per_page: pageSize,
      ...parameters,
    });
    for await (const { data } of responses) yield data;
  }

  async list<Item>(path: string, parameters?: Parameters, maxPages = Infinity): Promise<Item[]> {
    const pages: Item[][] = [];
    for await (const page of this.pages<Item>(path, parameters)) {
      pages.push(page);
      if (pages.length >= maxPages) break;
    }
    return pages.flat();
  }

  /** Creates something unless `find` finds it, and looks again whenever an answer is lost. */
  createOnce<Result>(
    find: () => Promise<Result | undefined>,
    create: () => Promise<Result>,
  ): Promise<Result> {
    return retryOutages(this.context, async () => (await find()) ?? create());
  }

  /** For queries and mutations that are safe to repeat. Undefined where the server has no GraphQL, or does not know this. */
  graphql<Result>(query: string, variables: Parameters): Promise<Result | undefined> {
    const ask = (): Promise<Result | undefined> =>
      this.octokit.graphql<Result>(query, variables).catch(rethrowIfTransient);
    return ignoreStatuses([400, 404, 405, 422, 501], retryOutages(this.context, ask));
  }

  canWrite(user: User): Promise<boolean> {
    if (!user) return Promise.resolve(false);
    const answer = this.writers.get(user.login) ?? this.fetchCanWrite(user.login);
    this.writers.set(user.login, answer);
    return answer;
  }

  /** Whether a troupe marker in this author's text can be believed. An app's token, such as that of Actions, has no /user. */
  async mayBeTroupe(user: User): Promise<boolean> {
    this.viewer ??= ignoreUnsupported(this.octokit.request('GET /user')).then(
      (response) => response?.data.login,
    );
    const viewer = await this.viewer;
    return (
      user?.type === 'Bot' ||
      (viewer !== undefined && user?.login === viewer) ||
      this.canWrite(user)
    );
  }

  private async fetchCanWrite(login: string): Promise<boolean> {
    const path = `/collaborators/${encodeURIComponent(login)}/permission`;
    const answer = await ignoreStatuses([404], this.send<{ permission: string }>('GET', path));
    return ['admin', 'maintain', 'write'].includes(answer?.permission ?? 'none');
  }
}
