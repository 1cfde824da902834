import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { GitError, storeGit, userGit } from './git.ts';

/** Someone else moved the ref first. */
export class RefMoved extends Error {
  override name = 'RefMoved';
}

/** A run's refs. For a run that workers share, the remote is the authority and every write goes there first. */
export class Refs {
  private readonly prefix: string;

  constructor(private readonly gitDir: string, runId: string, private readonly remote: string | undefined) {
    this.prefix = `refs/troupe/${runId}/`;
  }

  /** Ids by name, for the refs at or under `name`. */
  async list(name: string): Promise<Map<string, string>> {
    const output = await storeGit(this.gitDir, ['for-each-ref', '--format=%(refname) %(objectname)', this.prefix + name]);
    const lines = output.toString().split('\n').filter(Boolean);
    return new Map(lines.map((line) => line.slice(this.prefix.length).split(' ') as [string, string]));
  }

  async get(name: string): Promise<string | undefined> {
    return (await this.list(name)).get(name);
  }

  keep(id: string): Promise<void> {
    return this.set(`objects/${id}`, id);
  }

  async set(name: string, id: string): Promise<void> {
    if (this.remote) await this.overRemote(['push', '--quiet', '--force', '--', this.remote, `${id}:${this.prefix}${name}`]);
    await this.update(name, [id]);
  }

  /** Compare-and-swap; `expected` is undefined for a ref that must not exist yet. */
  async swap(name: string, id: string, expected: string | undefined): Promise<void> {
    const ref = this.prefix + name;
    try {
      if (!this.remote) return await this.update(name, [id, expected ?? '']);
      await this.overRemote(['push', '--quiet', `--force-with-lease=${ref}:${expected ?? ''}`, '--', this.remote, `${id}:${ref}`]);
      await this.update(name, [id]);
    } catch (error) {
      await this.fetch();
      if ((await this.get(name)) !== expected) throw new RefMoved('Another attempt has taken over this work');
      throw error;
    }
  }

  /** Brings in what other machines have written. */
  async fetch(): Promise<void> {
    if (!this.remote) return;
    const args = ['fetch', '--quiet', '--no-tags', '--no-auto-gc', '--no-write-fetch-head', '--', this.remote, `+${this.prefix}*:${this.prefix}*`];
    await this.overRemote(args);
  }

  async removeFromRemote(): Promise<void> {
    if (!this.remote) return;
    const refs = [...(await this.list('')).keys()].map((name) => this.prefix + name);
    if (refs.length > 0) await this.overRemote(['push', '--quiet', '--delete', '--', this.remote, ...refs]);
  }

  private async update(name: string, values: string[]): Promise<void> {
    const ref = this.prefix + name;
    const args = ['-c', 'core.filesRefLockTimeout=1500', 'update-ref', '--end-of-options', ref, ...values];
    try {
      await storeGit(this.gitDir, args);
    } catch (error) {
      // A live git holds this lock for microseconds, so one that outlasts the wait was left by a killed one.
      if (!(error instanceof GitError && error.message.includes('File exists'))) throw error;
      await rm(join(this.gitDir, `${ref}.lock`), { force: true });
      await storeGit(this.gitDir, args);
    }
  }

  /** Reaching the remote needs the user's own credentials and settings. */
  private overRemote(args: string[]): Promise<string> {
    return userGit(this.gitDir, args, { env: { GIT_DIR: this.gitDir } });
  }
}
