import { randomUUID } from 'node:crypto';
import { mkdir, readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { isManifest, openShell } from './open-shell.ts';
import type { Sandbox } from './sandbox/index.ts';
import type { Shell } from './shell.ts';
import type { Store } from './store.ts';
import { Worktree } from './worktree.ts';

/** A clean checkout and a shell confined to it, for one user at a time. */
export interface Workbench {
  worktree: Worktree;
  shell: Shell;
  /** Stores the files as they stand, and returns their tree. */
  snapshot(): Promise<string>;
  release(): Promise<void>;
}

interface Setting {
  store: Store;
  /** Holds this run's worktrees, each named for the process that made it. */
  folder: string;
  sandbox: Sandbox;
  repo: string | undefined;
}

/** One run's worktrees in this process. They are reused, since a checkout costs as much as the repository is large. */
export class Workbenches {
  private readonly idle: Worktree[] = [];

  constructor(private readonly setting: Setting) {}

  async open(commit: string, notify: (text: string) => void): Promise<Workbench> {
    const { store, sandbox, repo } = this.setting;
    const worktree = await this.checkOut(commit);
    // Never reused: a home folder left by an agent could change what a later test run does.
    const scratch = join(worktree.folder, 'scratch');
    await mkdir(scratch);

    let latest = commit;
    const manifests = async (): Promise<string[]> => {
      const added = await store.changes(commit, latest);
      return [...new Set([...(await store.files(commit)), ...added.map((change) => change.path)].filter(isManifest))];
    };
    return {
      worktree,
      shell: openShell({ sandbox, dir: worktree.dir, scratch, readable: [worktree.gitDir, store.dir], repo, manifests, notify }),
      snapshot: async () => (latest = await worktree.snapshot()),
      release: async () => {
        await removeFolder(scratch);
        this.idle.push(worktree);
      },
    };
  }

  /** Removes the worktrees that nobody is using, and those of processes that have died. */
  async clear(): Promise<void> {
    const { folder } = this.setting;
    const names = await readdir(folder).catch(() => []);
    const orphans = names.filter((name) => !isAlive(Number.parseInt(name))).map((name) => join(folder, name));
    await Promise.all([...this.idle.splice(0).map((worktree) => worktree.folder), ...orphans].map(removeFolder));
  }

  private async checkOut(commit: string): Promise<Worktree> {
    const used = this.idle.pop();
    const worktree = used ?? new Worktree(this.setting.store, join(this.setting.folder, `${process.pid}-${randomUUID().slice(0, 8)}`));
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

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}
