import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fieldsOf, storeGit } from './git.ts';
import type { Store } from './store.ts';

/** A checkout of the store. Its git folder lies beside it, where nothing that runs inside can write. */
export class Worktree {
  readonly dir: string;
  readonly gitDir: string;
  /** What the index holds. */
  private tree = '';
  /** True after a snapshot that failed half-way, when the index holds more than `tree`. */
  private indexAhead = false;

  constructor(private readonly store: Store, readonly folder: string) {
    this.dir = join(folder, 'tree');
    this.gitDir = join(folder, 'git');
  }

  /** Makes this a clean checkout of `commit`, whatever it held before. */
  async checkOut(commit: string): Promise<void> {
    const used = this.tree !== '';
    if (!used) await this.create();
    await writeFile(join(this.gitDir, 'HEAD'), `${commit}\n`);
    if (used) await this.git(['clean', '-ffdxq']);
    await this.load(await this.store.treeOf(commit));
  }

  /** Makes the files that git sees those of `tree`, and leaves ignored ones. */
  async load(tree: string): Promise<void> {
    await this.git(['-c', 'checkout.workers=0', 'read-tree', '--reset', '-u', '--end-of-options', tree]);
    this.tree = tree;
  }

  /** Stores the files as they stand, and returns their tree. */
  async snapshot(): Promise<string> {
    const paths = await this.list('--modified', '--others');
    if (paths.length === 0 && !this.indexAhead) return this.tree;
    this.indexAhead = true;
    try {
      await this.updateIndex(paths, '--add', '--remove', '--replace');
    } catch {
      // A tracked path has become something that git cannot hold, such as a pipe or a file behind a link: it is gone.
      await this.updateIndex(paths, '--force-remove');
      await this.updateIndex(await this.list('--others'), '--add', '--replace');
    }
    this.tree = (await this.git(['write-tree'])).toString().trim();
    this.indexAhead = false;
    return this.tree;
  }

  /** Unlike `git add`, this never runs git inside a repository that a command has made in the tree, and leaves those out. */
  private async list(...kinds: string[]): Promise<string[]> {
    return fieldsOf(await this.git(['ls-files', '-z', '--exclude-standard', ...kinds])).filter((path) => !path.endsWith('/'));
  }

  private async updateIndex(paths: string[], ...flags: string[]): Promise<void> {
    await this.git(['update-index', ...flags, '-z', '--stdin'], paths.map((path) => `${path}\0`).join(''));
  }

  private async create(): Promise<void> {
    await Promise.all([this.dir, this.gitDir].map((dir) => mkdir(dir, { recursive: true })));
    await Promise.all([
      writeFile(join(this.gitDir, 'commondir'), `${this.store.dir}\n`),
      writeFile(join(this.dir, '.git'), `gitdir: ${this.gitDir}\n`),
    ]);
  }

  private git(args: string[], input?: string): Promise<Buffer> {
    return storeGit(this.gitDir, args, { cwd: this.dir, env: { GIT_WORK_TREE: this.dir }, input });
  }
}
