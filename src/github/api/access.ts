import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { UserError } from '../../core/errors.ts';
import { registerSecrets } from '../../core/secrets.ts';

// GitHub's URL and the token. Both come only from this process's environment, never from a
// repository or a run.

/** Matches URLs such as `https://HOST/OWNER/NAME/pull/3` or `git@HOST:OWNER/NAME.git`. */
const urlPattern =
  /^(?:\w+:\/\/)?(?:[^@/]+@)?(?<host>[^/:]+)(?::\d+\/|[:/])(?<path>[^/]+\/[^/]+)(?:\/(?:issues|pull)\/.*|\/)?$/;
const namePattern = /^[a-z\d][\w-]*\/(?!\.\.?$)[\w.-]+$/i;

export function getApiUrl(): string {
  const url = process.env.GITHUB_API_URL?.trim() || 'https://api.github.com';
  if (!/^https?:\/\//.test(url) || !URL.canParse(url)) {
    throw new UserError(
      `GITHUB_API_URL is '${url}', which is not an HTTP URL. For GitHub Enterprise Server it is https://HOST/api/v3.`,
    );
  }
  return url.replace(/\/+$/, '');
}

/** Returns the host of GitHub's website, such as github.com. */
export function getWebHost(): string {
  return new URL(getApiUrl()).hostname.replace(/^api\./, '');
}

/** Returns the origin of GitHub's website, such as https://github.com. */
export function getWebOrigin(): string {
  return new URL(getApiUrl()).origin.replace('//api.', '//');
}

/** Finds the token in GITHUB_TOKEN, GH_TOKEN or `gh`, and registers it as a secret. */
export async function findToken(): Promise<string | undefined> {
  const token =
    process.env.GITHUB_TOKEN?.trim() || process.env.GH_TOKEN?.trim() || (await readGhToken());
  registerSecrets(token);
  return token || undefined;
}

/** Parses OWNER/NAME, or the URL of a repository, issue or pull request on this GitHub. */
export function parseRepositoryName(text: string): string | undefined {
  const { host, path } = urlPattern.exec(text)?.groups ?? {};
  const name = (path && host?.toLowerCase() === getWebHost() ? path : text).replace(/\.git$/, '');
  return namePattern.test(name) ? name : undefined;
}

async function readGhToken(): Promise<string> {
  const command = promisify(execFile)('gh', ['auth', 'token', '--hostname', getWebHost()], {
    timeout: 30_000,
  });
  return command.then(
    ({ stdout }) => stdout.trim(),
    () => '',
  );
}
