import { Octokit } from 'octokit';
import { UserError } from '../../core/errors.ts';
import { findToken, getApiUrl } from './access.ts';
import {
  fetchWithRateLimits,
  ignoreStatuses,
  ignoreUnsupported,
  type RetryContext,
  retryOutages,
  throwGraphqlError,
  toGithubError,
} from './errors.ts';
import { pageSize, type User } from './types.ts';

type Parameters = Record<string, unknown>;

/** Creates a client for `repo` with the user's token. Throws if there is no token. */
export async function openGithub(repo: string, context: RetryContext): Promise<Github> {
  const token = await findToken();
  if (token) return new Github(repo, token, context);
  throw new UserError(
    `Work on the GitHub repository ${repo} needs a token. Set GITHUB_TOKEN, or log in with \`gh auth login\`.`,
  );
}

/**
 * A client for one repository's API. Paths are relative to /repos/OWNER/NAME. It caches
 * permissions, so do not keep an instance for long.
 */
export class Github {
  private readonly octokit: Octokit;
  private readonly writeAccess = new Map<string, Promise<boolean>>();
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
      // octokit's own retries would repeat a POST whose response was lost.
      retry: { enabled: false },
      throttle: { enabled: false },
      log: { debug: silent, info: silent, warn: silent, error: silent },
      request: {
        fetch: (url: string, init: RequestInit) => fetchWithRateLimits(url, init, context),
      },
    });
    this.octokit.hook.wrap('request', (request, options) => {
      const sendOnce = async (): Promise<Awaited<ReturnType<typeof request>>> => {
        try {
          return await request(options);
        } catch (error) {
          context.signal?.throwIfAborted();
          throw toGithubError(error, repo);
        }
      };
      return options.method === 'POST' ? sendOnce() : retryOutages(context, sendOnce);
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

  /** Creates something unless `find` finds it. Calls `find` again before each retry. */
  createOnce<Result>(
    find: () => Promise<Result | undefined>,
    create: () => Promise<Result>,
  ): Promise<Result> {
    return retryOutages(this.context, async () => (await find()) ?? create());
  }

  /**
   * Sends a query or mutation, which must be safe to repeat. Returns undefined if the server has no
   * GraphQL.
   */
  graphql<Result>(query: string, variables: Parameters): Promise<Result | undefined> {
    const send = (): Promise<Result | undefined> =>
      this.octokit.graphql<Result>(query, variables).catch(throwGraphqlError);
    return ignoreStatuses([404, 405, 501], retryOutages(this.context, send));
  }

  canWrite(user: User): Promise<boolean> {
    if (!user) return Promise.resolve(false);
    const canWrite = this.writeAccess.get(user.login) ?? this.fetchCanWrite(user.login);
    this.writeAccess.set(user.login, canWrite);
    return canWrite;
  }

  /**
   * Whether a marker from this author is trusted: a bot, the token's own user, or anyone with write
   * access. An app's token, such as that of GitHub Actions, has no /user.
   */
  async mayBeTroupe(user: User): Promise<boolean> {
    const viewer = await this.fetchViewer();
    return (
      user?.type === 'Bot' ||
      (viewer !== undefined && user?.login === viewer) ||
      this.canWrite(user)
    );
  }

  /** The login of the token's user. An app's token has none. */
  fetchViewer(): Promise<string | undefined> {
    return (this.viewer ??= ignoreUnsupported(this.octokit.request('GET /user')).then(
      (response) => response?.data.login,
    ));
  }

  private async fetchCanWrite(login: string): Promise<boolean> {
    const path = `/collaborators/${encodeURIComponent(login)}/permission`;
    const response = await ignoreStatuses([404], this.send<{ permission: string }>('GET', path));
    return ['admin', 'maintain', 'write'].includes(response?.permission ?? 'none');
  }
}
