import { randomUUID } from 'node:crypto';
import { mkdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { Edits } from './edits.ts';
import { openShell } from './open-shell.ts';
import type { Sandbox } from './sandbox/index.ts';
import type { Shell } from './shell.ts';
import type { Store } from './store.ts';
import { Worktree } from './worktree.ts';

/** A clean checkout and a shell confined to it, for one user at a time. */
export interface Workbench {
  worktree: Worktree;
  shell: Shell;
  /** To be told of each file that is written other than by the shell. Returns those that git has turned out to ignore. */
  wrote(path: string): Promise<string[]>;
  /** Stores the files as they stand, and returns their tree. */
  snapshot(): Promise<string>;
  release(): Promise<void>;
}

/** `aside` is a check of a tree that has little in common with the run's others. */
export type Purpose = 'agent' | 'check' | 'aside';

interface Setting {
  store: Store;
  /** Holds this run's worktrees, each named for the process that made it. */
  folder: string;
  sandbox: Sandbox;
  repo: string | undefined;
}

/**
 * One run's worktrees in this process. They are reused, since a checkout costs as much as the repository is large, but no
 * check gets one in which an agent has run a command.
 */
export class Workbenches {
  private readonly idle: Record<Purpose, Worktree[]> = { agent: [], check: [], aside: [] };

  constructor(private readonly setting: Setting) {}

  async open(
    commit: string,
    notify: (text: string) => void,
    purpose: Purpose = 'agent',
  ): Promise<Workbench> {
    const { store, sandbox, repo } = this.setting;
    const pool = purpose === 'agent' && this.idle.agent.length === 0 ? 'check' : purpose;
    const worktree = await this.checkOut(commit, this.idle[pool].pop());
    // Never reused: a home folder left by an agent could change what a later test run does.
    const scratch = join(worktree.folder, 'scratch');
    await mkdir(scratch);

    const edits = new Edits(store, worktree, commit);
    const readable = [worktree.gitDir, store.dir];
    const shell = openShell({
      sandbox,
      dir: worktree.dir,
      scratch,
      readable,
      repo,
      manifests: () => edits.manifests(),
      notify,
    });
    return {
      worktree,
      shell: {
        ...shell,
        run: (command, options) => shell.run(command, options).finally(() => edits.ranCommand()),
      },
      wrote: (path) => edits.wrote(path),
      snapshot: () => edits.snapshot(),
      release: async () => {
        await removeFolder(scratch);
        this.idle[edits.hasRunCommands ? purpose : pool].push(worktree);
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
        this.setting.store,
        join(this.setting.folder, `${process.pid}-${randomUUID().slice(0, 8)}`),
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

export async function removeFolder(folder: string): Promise<void> {
  try {
    await rm(folder, { recursive: true, force: true });
  } catch {
    // Commands leave read-only folders behind; Go's module cache is made of them.
    await execa('chmod', ['-R', 'u+rwX', folder], { reject: false });
    await rm(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}
