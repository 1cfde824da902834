import { randomUUID } from 'node:crypto';
import { mkdir, readdir } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { removeFolder } from '../core/disk.ts';
import type { Notify } from '../core/errors.ts';
import { getHomeFolder } from '../core/paths.ts';
import { getWorkFolder } from '../git/run-folder.ts';
import type { Store } from '../git/store.ts';
import { Worktree } from '../git/worktree.ts';
import { acquireLock } from './build-once.ts';
import { History, type Origin } from './history.ts';
import { Installs, type InstallsOptions } from './install/installs.ts';
import { toDigest } from './install/layers.ts';
import { createBasePolicy, findGrant, type SandboxPolicy } from './sandbox/sandbox.ts';
import { openShell, type Shell } from './shell.ts';
import { Server } from './web/server.ts';

/** A clean checkout with a sandboxed shell, for one user at a time. */
export interface Checkout {
  worktree: Worktree;
  shell: Shell;
  /** What its user keeps running, until the checkout is released. */
  server: Server;
  /** Replaces the files with those of another tree. */
  load(tree: string): Promise<void>;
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

interface CheckoutPoolOptions extends Pick<InstallsOptions, 'store' | 'sandbox' | 'repo'> {
  /** Holds this run's worktrees, each named for the process that made it. */
  folder: string;
}

/** What fixes a run's installs and history, whatever its agents change. */
export interface Starting extends Pick<InstallsOptions, 'start' | 'settings'> {
  origin?: Origin | undefined;
}

/**
 * A pool of one run's worktrees in this process. They are reused, since a checkout is slow in a
 * large repository, but a check never gets one in which an agent has run a command.
 */
export class CheckoutPool {
  private readonly idle: Record<Purpose, Worktree[]> = { agent: [], check: [], aside: [] };

  private installs: Installs | undefined;

  constructor(private readonly options: CheckoutPoolOptions) {}

  /** Sets where the checkouts that are opened from now on start from. */
  startFrom({ start, settings, origin }: Starting): Installs {
    const { store, repo } = this.options;
    const toKey = (options?: Starting): string =>
      JSON.stringify([options?.start, options?.settings.install, options?.settings.env]);
    if (this.installs && toKey(this.installs.options) === toKey({ start, settings }))
      return this.installs;
    const history = new History(store, origin);
    async function createPolicy(worktree: Worktree, commit: string): Promise<SandboxPolicy> {
      const { folder, dir, gitDir } = worktree;
      const policy = createBasePolicy(dir, join(folder, 'scratch'), repo);
      policy.readable.push(
        gitDir,
        store.dir,
        join(dir, '.git'),
        ...(await history.showIn(worktree, commit)),
      );
      // As a mount of its own, HOME cannot be replaced by a symlink, which a later mount would follow.
      policy.writable.push(join(folder, 'scratch/home'));
      return policy;
    }
    return (this.installs = new Installs({ ...this.options, start, settings, createPolicy }));
  }

  /** `warn` is told of each host that the gateway refuses. */
  async open(
    commit: string,
    notify: Notify,
    purpose: Purpose = 'agent',
    warn: Notify = notify,
  ): Promise<Checkout> {
    const { store } = this.options;
    const installs = this.installs ?? this.startFrom({ start: commit, settings: {} });
    const pool = purpose === 'agent' && this.idle.agent.length === 0 ? 'check' : purpose;
    const worktree = await this.checkOut(commit, this.idle[pool].pop());
    // Never reused: a home folder left by an agent could change what a later test run does.
    const scratch = join(worktree.folder, 'scratch');
    await mkdir(scratch);

    const changes = new ChangeTracker(store, worktree, commit);
    const listAdded = purpose === 'agent' ? () => changes.listAdded() : undefined;
    const server = new Server({
      ...this.options,
      folder: join(worktree.folder, 'server'),
      openCheckout: () => this.open(commit, notify, purpose, warn),
      isOutdated: (served, tree) => changes.hasEdited(served, tree),
    });
    const caller = { notify, warn };
    const shell = openShell({ installs, worktree, commit, listAdded, caller, server });
    return {
      worktree,
      shell: {
        ...shell,
        run: (command, options) =>
          shell.run(command, options).finally(() => changes.recordCommand()),
      },
      server,
      load: (tree) => changes.load(tree),
      recordWrite: (path) => changes.recordWrite(path),
      snapshot: () => changes.snapshot(),
      release: async () => {
        await server.close();
        await removeFolder(scratch);
        this.idle[changes.hasRunCommands ? purpose : pool].push(worktree);
      },
    };
  }

  /** Where they share a granted service or the machine's ports, a repository's tests run one at a time, in all of its runs. */
  get takesTurns(): boolean {
    const { sandbox, repo } = this.options;
    return sandbox.kind !== 'bubblewrap' || findGrant(sandbox.grants, repo).ports.length > 0;
  }

  /** Waits until tests may run, and returns the function that ends the turn. */
  async waitForTurn(signal: AbortSignal): Promise<() => Promise<void>> {
    const { repo, folder } = this.options;
    if (!this.takesTurns) return () => Promise.resolve();
    return acquireLock(join(getHomeFolder(), 'locks', toDigest(repo ?? folder)), signal);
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

  constructor(
    private readonly store: Store,
    private readonly worktree: Worktree,
    private readonly commit: string,
  ) {
    this.latest = commit;
  }

  async load(tree: string): Promise<void> {
    await this.worktree.load(tree);
    this.latest = tree;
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

  /** Whether the trees differ by more than new files that commands have left, such as downloads. */
  async hasEdited(from: string, to: string): Promise<boolean> {
    const changes = await this.store.listChanges(from, to);
    return changes.some(({ path, before }) => before || this.written.has(path));
  }

  /** Lists the paths that were written, or that had changed by the latest snapshot. */
  async listAdded(): Promise<string[]> {
    const changes = await this.store.listChanges(this.commit, this.latest);
    return [...this.written, ...changes.map((change) => change.path)];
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
