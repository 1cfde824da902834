import { mkdir } from 'node:fs/promises';
import { UserError } from '../../core/errors.ts';
import { registerSecrets } from '../../core/secrets.ts';
import { GitError, runUserGit } from '../../git/git.ts';
import type { Github } from './client.ts';
import { OutageError, retryOutages } from './errors.ts';

const refusedPattern =
  /error: 40[134]|authentication failed|could not read username|remote rejected|denied|not found|couldn't find/i;
/**
 * Git reports this when someone else moved the branch, but also when it sent a push twice after a
 * lost response. A retry shows which it was.
 */
const refMovedPattern = /failed to update ref|cannot lock ref|reference already exists/;

const fetchOptions = ['--quiet', '--no-tags', '--no-recurse-submodules', '--no-auto-gc'];

/** A run's private clone of a GitHub repository. */
export class Clone {
  constructor(
    readonly dir: string,
    private readonly url: string,
    private readonly github: Github,
  ) {}

  /**
   * Makes a shallow clone of a branch. Symbolic links become plain files, so that none can point
   * outside the clone.
   */
  async create(branch: string): Promise<void> {
    await mkdir(this.dir, { recursive: true, mode: 0o700 });
    await this.git(['init', '--quiet', '--template=']);
    await this.git(['config', 'core.symlinks', 'false']);
    await this.git(['remote', 'add', '--', 'origin', this.url]);
    const tip = await this.fetch(branch, { shallow: true });
    await runUserGit(this.dir, ['checkout', '--quiet', '--detach', tip], {
      env: { GIT_LFS_SKIP_SMUDGE: '1' },
    });
  }

  async hasBranch(branch: string): Promise<boolean> {
    return (
      (await this.runRemoteGit('read', ['ls-remote', 'origin', `refs/heads/${branch}`])) !== ''
    );
  }

  /** Fetches a branch, and returns its tip. */
  async fetch(branch: string, { shallow }: { shallow: boolean }): Promise<string> {
    const ref = `refs/remotes/origin/${branch}`;
    const options = [...fetchOptions, ...(shallow ? ['--depth=1'] : [])];
    await this.runRemoteGit('read', [
      'fetch',
      ...options,
      'origin',
      `+refs/heads/${branch}:${ref}`,
    ]);
    return this.git(['rev-parse', '--verify', ref]);
  }

  /** Returns the commit where two fetched branches parted. This needs their whole history. */
  async findMergeBase(branches: [string, string], tips: [string, string]): Promise<string> {
    if ((await this.git(['rev-parse', '--is-shallow-repository'])) === 'true') {
      const refs = branches.map((branch) => `refs/heads/${branch}`);
      await this.runRemoteGit('read', ['fetch', ...fetchOptions, '--unshallow', 'origin', ...refs]);
    }
    return this.git(['merge-base', ...tips]);
  }

  /** Pushes one branch, never with force. A dry run checks that the token may push. */
  async push(commit: string, branch: string, { dryRun }: { dryRun: boolean }): Promise<void> {
    const options = [
      '--no-follow-tags',
      '--no-signed',
      '--recurse-submodules=no',
      ...(dryRun ? ['--dry-run'] : []),
    ];
    await this.runRemoteGit('write', [
      'push',
      ...options,
      'origin',
      `${commit}:refs/heads/${branch}`,
    ]);
  }

  async isAncestor(older: string, newer: string): Promise<boolean> {
    return (await this.git(['rev-list', '--max-count=1', older, `^${newer}`])) === '';
  }

  git(args: string[]): Promise<string> {
    return runUserGit(this.dir, args);
  }

  /** Runs a git command that contacts GitHub. Retries outages, and explains refusals. */
  private runRemoteGit(access: 'read' | 'write', args: string[]): Promise<string> {
    const { context, repo } = this.github;
    return retryOutages(context, async () => {
      try {
        return await runUserGit(this.dir, args, {
          env: this.createEnvironment(),
          signal: context.signal,
        });
      } catch (error) {
        if (!(error instanceof GitError) || error.message.includes('[rejected]')) throw error;
        if (!refusedPattern.test(error.message) || refMovedPattern.test(error.message))
          throw new OutageError(error.message);
        const permission = /refusing to allow.*workflow/i.test(error.message)
          ? 'Workflows: write'
          : `Contents: ${access}`;
        const advice = `The token needs the permission "${permission}" on ${repo}, and no rule may forbid the branch.`;
        throw new UserError(`${error.message}\n${advice}`);
      }
    });
  }

  /**
   * Returns the environment that gives git the token, for this URL only. This keeps the token out
   * of command lines and files.
   */
  private createEnvironment(): NodeJS.ProcessEnv {
    const credentials = Buffer.from(`x-access-token:${this.github.token}`).toString('base64');
    registerSecrets(credentials);
    const authHeader = /^https?:/.test(this.url)
      ? [[`http.${this.url}.extraHeader`, `Authorization: Basic ${credentials}`]]
      : [];
    const settings = [
      ...authHeader,
      ['http.followRedirects', 'false'],
      ['http.lowSpeedLimit', '1'],
      ['http.lowSpeedTime', '120'],
      ['credential.helper', ''],
    ];
    const inherited = Number(process.env.GIT_CONFIG_COUNT) || 0;
    const variables = settings.flatMap(([key, value], index) => [
      [`GIT_CONFIG_KEY_${inherited + index}`, key],
      [`GIT_CONFIG_VALUE_${inherited + index}`, value],
    ]);
    return {
      ...Object.fromEntries(variables),
      GIT_CONFIG_COUNT: String(inherited + settings.length),
      GIT_ASKPASS: '',
      LC_ALL: 'C',
    };
  }
}
