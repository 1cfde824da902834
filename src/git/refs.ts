import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { isWithin } from '../core/paths.ts';
import { BatchProcess } from './batch-process.ts';
import { GitError, runStoreGit, runUserGit } from './git.ts';

const lockTimeoutSetting = ['-c', 'core.filesRefLockTimeout=1500'];
const maxAttempts = 4;
const remoteTimeoutMilliseconds = 10 * 60_000;

/** Someone else moved the ref first. */
export class RefMovedError extends Error {
  override name = 'RefMoved';
  override message = 'Another attempt has taken over this work';
}

/**
 * A run's refs. In a shared run the remote is the source of truth, so every write goes there first.
 */
export class Refs {
  private readonly prefix: string;
  private readonly updater: BatchProcess;

  constructor(
    private readonly gitDir: string,
    runId: string,
    private readonly remote: string | undefined,
    private readonly resolve: (name: string) => Promise<string | undefined>,
  ) {
    this.prefix = `refs/troupe/${runId}/`;
    this.updater = new BatchProcess(gitDir, ['update-ref', '--stdin', '-z'], lockTimeoutSetting);
  }

  /** Ids by name, for the refs at or under `names`. */
  async list(...names: string[]): Promise<Map<string, string>> {
    const patterns = names.map((name) => this.prefix + name);
    const output = await runStoreGit(this.gitDir, [
      'for-each-ref',
      '--format=%(refname) %(objectname)',
      ...patterns,
    ]);
    const lines = output.toString().split('\n').filter(Boolean);
    return new Map(
      lines.map((line) => line.slice(this.prefix.length).split(' ') as [string, string]),
    );
  }

  get(name: string): Promise<string | undefined> {
    return this.resolve(this.prefix + name);
  }

  /** Gives an object a ref of its own, so that other machines can fetch it. */
  keep(id: string): Promise<void> {
    return this.set(`objects/${id}`, id);
  }

  /** Points a ref at an object, whatever its value was. */
  async set(name: string, id: string): Promise<void> {
    if (this.remote)
      await this.runRemoteGit([
        'push',
        '--quiet',
        '--force',
        '--',
        this.remote,
        `${id}:${this.prefix}${name}`,
      ]);
    await this.update(name, id);
  }

  /** Compare-and-swap; `expected` is undefined for a ref that must not exist yet. */
  async swap(name: string, id: string, expected: string | undefined): Promise<void> {
    const ref = this.prefix + name;
    try {
      if (!this.remote) return await this.update(name, id, expected ?? '0'.repeat(id.length));
      await this.runRemoteGit([
        'push',
        '--quiet',
        `--force-with-lease=${ref}:${expected ?? ''}`,
        '--',
        this.remote,
        `${id}:${ref}`,
      ]);
      await this.update(name, id);
    } catch (error) {
      await this.fetch();
      const current = await this.get(name);
      // The push may have succeeded even though its response was lost.
      if (current === id) return;
      throw current === expected ? error : new RefMovedError();
    }
  }

  /** Fetches the refs that other machines have written. */
  async fetch(): Promise<void> {
    if (!this.remote) return;
    const refspec = `+${this.prefix}*:${this.prefix}*`;
    const args = [
      'fetch',
      '--quiet',
      '--no-tags',
      '--no-auto-gc',
      '--no-write-fetch-head',
      '--',
      this.remote,
      refspec,
    ];
    await this.retryAfterCleanup(() => this.runRemoteGit(args));
  }

  async removeFromRemote(): Promise<void> {
    if (!this.remote) return;
    const refs = [...(await this.list('')).keys()].map((name) => this.prefix + name);
    if (refs.length > 0)
      await this.runRemoteGit(['push', '--quiet', '--delete', '--', this.remote, ...refs]);
  }

  /** Sets a ref. With `expected`, only if the ref has that value; all zeros means no ref. */
  private update(name: string, id: string, expected = ''): Promise<void> {
    const input = `start\0update ${this.prefix}${name}\0${id}\0${expected}\0commit\0`;
    return this.retryAfterCleanup(() => this.updater.request(input, 'commit: ok\n'));
  }

  /** Runs `write`, and retries after removing stale lock files and empty refs left by a crash. */
  private async retryAfterCleanup(write: () => Promise<unknown>): Promise<void> {
    for (let attempt = 1; ; attempt++) {
      try {
        return void (await write());
      } catch (error) {
        const message = error instanceof GitError ? error.message : '';
        // A remote can put text in git's message, so only this run's files may be removed.
        const isOwn = (file: string): boolean => isWithin(file, join(this.gitDir, this.prefix));
        const staleFiles = parseStaleFiles(message)
          .map((name) => join(this.gitDir, name))
          .filter(isOwn);
        const lostRace = message.startsWith('git fetch') && message.includes('cannot lock ref');
        if (attempt === maxAttempts || (staleFiles.length === 0 && !lostRace)) throw error;
        await Promise.all(staleFiles.map((file) => rm(file, { force: true })));
      }
    }
  }

  /** Runs git in the store with the user's credentials and settings, which the remote needs. */
  private runRemoteGit(args: string[]): Promise<string> {
    const env = { GIT_DIR: this.gitDir, LC_ALL: 'C' };
    return runUserGit(this.gitDir, [...lockTimeoutSetting, ...args], {
      env,
      signal: AbortSignal.timeout(remoteTimeoutMilliseconds),
    });
  }
}

/**
 * Returns the stale files that a git error names. A lock that outlasts the time-out was left by a
 * killed git, and an empty ref by a power cut.
 */
function parseStaleFiles(message: string): string[] {
  const locks = [...message.matchAll(/cannot lock ref '([^']+)'.*File exists/g)].map(
    ([, ref]) => `${ref}.lock`,
  );
  const emptied =
    message.match(
      /(?<=cannot lock ref ')[^']+(?='.*reference broken)|(?<=bad object )refs\/troupe\/\S+/g,
    ) ?? [];
  return [...locks, ...emptied];
}
