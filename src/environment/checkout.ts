import { randomUUID } from 'node:crypto';
import { mkdir, readdir } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { removeFolder } from '../core/disk.ts';
import { getWorkFolder } from '../git/run-folder.ts';
import type { Store } from '../git/store.ts';
import { Worktree } from '../git/worktree.ts';
import { isManifest } from './dependencies/manifests.ts';
import type { Sandbox } from './sandbox/index.ts';
import { openShell, type Shell } from './shell.ts';

/** A clean checkout with a sandboxed shell, for one user at a time. */
export interface Checkout {
  worktree: Worktree;
  shell: Shell;
  /** Records a file that was written without the shell. Returns written files that git ignores. */
  recordWrite(path: string): Promise<string[]>;
  /** Stores the files as they stand, and returns their tree. */
  snapshot(): Promise<string>;
  release(): Promise<void>;
}

/**
 * What a checkout is for. `aside` is a check of a tree that is very different from the run's other
 * trees, so its worktrees are pooled separately.
 */
export type Purpose = 'agent' | 'check' | 'aside';

interface CheckoutPoolOptions {
  store: Store;
  /** Holds this run's worktrees, each named for the process that made it. */
  folder: string;
  sandbox: Sandbox;
  repo: string | undefined;
}

/**
 * A pool of one run's worktrees in this process. They are reused, since a checkout is slow in a
 * large repository, but a check never gets one in which an agent has run a command.
 */
export class CheckoutPool {
  private readonly idle: Record<Purpose, Worktree[]> = { agent: [], check: [], aside: [] };

  constructor(private readonly options: CheckoutPoolOptions) {}

  async open(
    commit: string,
    notify: (text: string) => void,
    purpose: Purpose = 'agent',
  ): Promise<Checkout> {
    const { store, sandbox, repo } = this.options;
    const pool = purpose === 'agent' && this.idle.agent.length === 0 ? 'check' : purpose;
    const worktree = await this.checkOut(commit, this.idle[pool].pop());
    // Never reused: a home folder left by an agent could change what a later test run does.
    const scratch = join(worktree.folder, 'scratch');
    await mkdir(scratch);

    const changes = new ChangeTracker(store, worktree, commit);
    const readable = [worktree.gitDir, store.dir];
    const shell = openShell({
      sandbox,
      dir: worktree.dir,
      scratch,
      readable,
      repo,
      manifests: () => changes.listManifests(),
      notify,
    });
    return {
      worktree,
      shell: {
        ...shell,
        run: (command, options) =>
          shell.run(command, options).finally(() => changes.recordCommand()),
      },
      recordWrite: (path) => changes.recordWrite(path),
      snapshot: () => changes.snapshot(),
      release: async () => {
        await removeFolder(scratch);
        this.idle[changes.hasRunCommands ? purpose : pool].push(worktree);
      },
    };
  }

  /** Removes the worktrees that nobody is using. */
  async clear(): Promise<void> {
    const idle = Object.values(this.idle).flatMap((pool) => pool.splice(0));
    await Promise.all(idle.map((worktree) => removeFolder(worktree.folder)));
  }

  private async checkOut(commit: string, used?: Worktree): Promise<Worktree> {
    const worktree =
      used ??
      new Worktree(
        this.options.store,
        join(this.options.folder, `${process.pid}-${randomUUID().slice(0, 8)}`),
      );
    try {
      await worktree.checkOut(commit);
      return worktree;
    } catch (error) {
      await removeFolder(worktree.folder);
      if (used) return this.checkOut(commit);
      throw error;
    }
  }
}

/** The most paths to name on git's command line. Above it, the whole tree is scanned. */
const maxNamedPaths = 200;

/** Tracks the changes to a checkout, so that all of it is scanned only after a command. */
class ChangeTracker {
  hasRunCommands = false;
  private readonly written = new Set<string>();
  /** What may have changed since the latest snapshot. */
  private unsaved: string[] | 'anything' = [];
  private latest: string;
  private committedManifests: string[] | undefined;

  constructor(
    private readonly store: Store,
    private readonly worktree: Worktree,
    private readonly commit: string,
  ) {
    this.latest = commit;
  }

  recordCommand(): void {
    this.hasRunCommands = true;
    this.unsaved = 'anything';
  }

  /** Records a write, and returns the written files that git ignores. */
  async recordWrite(path: string): Promise<string[]> {
    const { unsaved, written, worktree } = this;
    const changesRules = basename(path) === '.gitignore';
    const isKnown = written.has(path);
    written.add(path);
    this.unsaved =
      unsaved === 'anything' || changesRules || unsaved.length >= maxNamedPaths
        ? 'anything'
        : [...unsaved, path];
    if (changesRules) return worktree.findIgnored([...written]);
    return isKnown ? [] : worktree.findIgnored([path]);
  }

  async snapshot(): Promise<string> {
    const only = this.unsaved === 'anything' ? undefined : this.unsaved;
    this.unsaved = [];
    try {
      return (this.latest = await this.worktree.snapshot(only));
    } catch (error) {
      this.unsaved = 'anything';
      throw error;
    }
  }

  async listManifests(): Promise<string[]> {
    this.committedManifests ??= (await this.store.listFiles(this.commit)).filter(isManifest);
    const added = [
      ...this.written,
      ...(await this.store.listChanges(this.commit, this.latest)).map((change) => change.path),
    ];
    return [...new Set([...this.committedManifests, ...added.filter(isManifest)])];
  }
}

/**
 * Removes the worktrees that killed processes left. What cannot be removed now goes when the run is
 * deleted.
 */
export async function removeAbandonedWork(id: string): Promise<void> {
  const folder = getWorkFolder(id);
  const names = await readdir(folder).catch(() => []);
  // Each is named for the process that made it.
  const abandoned = names.filter((name) => !isRunning(Number.parseInt(name)));
  await Promise.allSettled(abandoned.map((name) => removeFolder(join(folder, name))));
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}
