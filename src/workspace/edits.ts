import { basename } from 'node:path';
import { isManifest } from './dependencies/manifests.ts';
import type { Store } from './store.ts';
import type { Worktree } from './worktree.ts';

/** Past this many, the paths would make too long a command line. */
const mostPathsNamed = 200;

/** What has been done to a checkout of `commit`, so that the whole of a large one is scanned only after a command. */
export class Edits {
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

  ranCommand(): void {
    this.hasRunCommands = true;
    this.unsaved = 'anything';
  }

  /** Returns the written files that git has turned out to ignore. */
  async wrote(path: string): Promise<string[]> {
    const { unsaved, written, worktree } = this;
    const changesRules = basename(path) === '.gitignore';
    const isKnown = written.has(path);
    written.add(path);
    this.unsaved =
      unsaved === 'anything' || changesRules || unsaved.length >= mostPathsNamed
        ? 'anything'
        : [...unsaved, path];
    if (changesRules) return worktree.ignoredAmong([...written]);
    return isKnown ? [] : worktree.ignoredAmong([path]);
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

  async manifests(): Promise<string[]> {
    this.committedManifests ??= (await this.store.files(this.commit)).filter(isManifest);
    const added = [
      ...this.written,
      ...(await this.store.changes(this.commit, this.latest)).map((change) => change.path),
    ];
    return [...new Set([...this.committedManifests, ...added.filter(isManifest)])];
  }
}
