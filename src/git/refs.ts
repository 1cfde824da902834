import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { isWithin } from '../core/paths.ts';
import { GitError, runStoreGit, runUserGit } from './git.ts';
import { RefUpdater } from './ref-updater.ts';

const lockPatience = ['-c', 'core.filesRefLockTimeout=1500'];
const maxAttempts = 4;
const remoteTimeoutMilliseconds = 10 * 60_000;

/** Someone else moved the ref first. */
export class RefMovedError extends Error {
  override name = 'RefMoved';
  override message = 'Another attempt has taken over this work';
}

/** A run's refs. For a run that workers share, the remote is the authority and every write goes there first. */
export class Refs {
  private readonly prefix: string;
  private readonly updater: RefUpdater;

  constructor(
    private readonly gitDir: string,
    runId: string,
    private readonly remote: string | undefined,
  ) {
    this.prefix = `refs/troupe/${runId}/`;
    this.updater = new RefUpdater(gitDir, lockPatience);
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

  async get(name: string): Promise<string | undefined> {
    return (await this.list(name)).get(name);
  }

  keep(id: string): Promise<void> {
    return this.set(`objects/${id}`, id);
  }

  async set(name: string, id: string): Promise<void> {
    if (this.remote)
      await this.overRemote([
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
      await this.overRemote([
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
      // A push can land and its answer be lost.
      if (current === id) return;
      throw current === expected ? error : new RefMovedError();
    }
  }

  /** Brings in what other machines have written. */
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
    await this.pastDebris(() => this.overRemote(args));
  }

  async removeFromRemote(): Promise<void> {
    if (!this.remote) return;
    const refs = [...(await this.list('')).keys()].map((name) => this.prefix + name);
    if (refs.length > 0)
      await this.overRemote(['push', '--quiet', '--delete', '--', this.remote, ...refs]);
  }

  private update(name: string, id: string, expected?: string): Promise<void> {
    return this.pastDebris(() => this.updater.update(this.prefix + name, id, expected));
  }

  /** Tries again once it has cleared away what a crash left in the way. */
  private async pastDebris(write: () => Promise<unknown>): Promise<void> {
    for (let attempt = 1; ; attempt++) {
      try {
        return void (await write());
      } catch (error) {
        const said = error instanceof GitError ? error.message : '';
        // A remote has a say in what git prints.
        const isOwn = (file: string): boolean => isWithin(file, join(this.gitDir, this.prefix));
        const debris = debrisNamedIn(said)
          .map((name) => join(this.gitDir, name))
          .filter(isOwn);
        const lostRace = said.startsWith('git fetch') && said.includes('cannot lock ref');
        if (attempt === maxAttempts || (debris.length === 0 && !lostRace)) throw error;
        await Promise.all(debris.map((file) => rm(file, { force: true })));
      }
    }
  }

  /** Reaching the remote needs the user's own credentials and settings. */
  private overRemote(args: string[]): Promise<string> {
    const env = { GIT_DIR: this.gitDir, LC_ALL: 'C' };
    return runUserGit(this.gitDir, [...lockPatience, ...args], {
      env,
      signal: AbortSignal.timeout(remoteTimeoutMilliseconds),
    });
  }
}

/** A live git holds a ref's lock for a moment, so one that outlasts the wait was left by a killed one. A power cut can empty a ref. */
function debrisNamedIn(complaint: string): string[] {
  const locks = [...complaint.matchAll(/cannot lock ref '([^']+)'.*File exists/g)].map(
    ([, ref]) => `${ref}.lock`,
  );
  const emptied =
    complaint.match(
      /(?<=cannot lock ref ')[^']+(?='.*reference broken)|(?<=bad object )refs\/troupe\/\S+/g,
    ) ?? [];
  return [...locks, ...emptied];
}
