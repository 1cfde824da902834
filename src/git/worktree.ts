import { constants, lstatSync } from 'node:fs';
import { mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { type GitOptions, runStoreGit, splitFields } from './git.ts';
import type { Store } from './store.ts';

/** A checkout of the store. Its git folder lies beside it, where nothing that runs inside can write. */
export class Worktree {
  readonly dir: string;
  readonly gitDir: string;
  /** What the index holds. */
  private tree = '';
  /** True after a snapshot that failed half-way, when the index holds more than `tree`. */
  private indexAhead = false;

  constructor(
    private readonly store: Store,
    readonly folder: string,
  ) {
    this.dir = join(folder, 'tree');
    this.gitDir = join(folder, 'git');
  }

  /** Makes this a clean checkout of `commit`, whatever it held before. */
  async checkOut(commit: string): Promise<void> {
    const used = this.tree !== '';
    if (!used) await this.create();
    await writeFile(join(this.gitDir, 'HEAD'), `${commit}\n`);
    if (used) await this.git(['clean', '-ffdxq']);
    await this.load(await this.store.getTree(commit));
    if (used) await this.removeGitFolders();
  }

  /** Makes the files that git sees those of `tree`, and leaves ignored ones. */
  async load(tree: string): Promise<void> {
    await this.git([
      '-c',
      'checkout.workers=0',
      'read-tree',
      '--reset',
      '-u',
      '--end-of-options',
      tree,
    ]);
    this.tree = tree;
  }

  /** Stores the files as they stand, and returns their tree. With `only`, no other path is looked at. */
  async snapshot(only?: string[]): Promise<string> {
    if (only?.length === 0 && !this.indexAhead) return this.tree;
    const paths = await this.changedAmong(only ?? []);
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

  /** The files of the latest tree that have since been changed or removed. */
  listModified(): Promise<string[]> {
    return this.list('--modified');
  }

  /** Those of these files that a snapshot would leave out. */
  async ignoredAmong(paths: string[]): Promise<string[]> {
    // Reading the index costs as much as the repository is large, so it is left until a rule matches.
    const input = paths.map((path) => `./${path}\0`).join('');
    const matched = splitFields(
      await this.git(['check-ignore', '--no-index', '-z', '--stdin'], { input, allow: [1, 128] }),
    );
    return matched.length > 0 ? this.list('--others', '--ignored', '--', ...matched) : [];
  }

  /** Git takes a file for modified if it was committed with CRLF before an attribute ruled that out, though nobody touched it. */
  private async changedAmong(paths: string[]): Promise<string[]> {
    const changed: string[] = [];
    for (const line of await this.list('--eol', '--modified', '--others', '--', ...paths)) {
      const path = line.slice(line.indexOf('\t') + 1);
      const isInDoubt = /^i\/(crlf|mixed) +w\/\1 +attr\/text/.test(line);
      if (!isInDoubt || !(await this.isAsCommitted(path))) changed.push(path);
    }
    return changed;
  }

  private async isAsCommitted(path: string): Promise<boolean> {
    const [committed] = await this.store.readBlobs([`${this.tree}:${path}`]);
    const found = await readFile(join(this.dir, path), {
      flag: constants.O_NOFOLLOW | constants.O_NONBLOCK,
    }).catch(() => undefined);
    return committed !== undefined && found?.equals(committed) === true;
  }

  /** Unlike `git add`, this never runs git inside a repository that a command has made in the tree, and leaves those out. */
  private async list(...selection: string[]): Promise<string[]> {
    const listing = await this.git([
      '--literal-pathspecs',
      'ls-files',
      '-z',
      '--exclude-standard',
      ...selection,
    ]);
    return splitFields(listing).filter((path) => !path.endsWith('/'));
  }

  private async updateIndex(paths: string[], ...flags: string[]): Promise<void> {
    await this.git(['update-index', ...flags, '-z', '--stdin'], {
      input: paths.map((path) => `${path}\0`).join(''),
    });
  }

  /** Git neither sees nor cleans anything named `.git`, so code could hide there from one checkout to the next. */
  private async removeGitFolders(): Promise<void> {
    const folders = splitFields(
      await this.git(['ls-tree', '-r', '-d', '-z', '--name-only', this.tree]),
    );
    const hidden = folders
      .map((folder) => join(this.dir, folder, '.git'))
      .filter((path) => lstatSync(path, { throwIfNoEntry: false }));
    await Promise.all(hidden.map((path) => rm(path, { recursive: true })));
  }

  /** A repository of its own that borrows the store's objects: cargo refuses to build in a worktree of a bare one. */
  private async create(): Promise<void> {
    const inStore = (path: string): Promise<string> => readFile(join(this.store.dir, path), 'utf8');
    const folders = [
      this.dir,
      ...['refs', 'info', 'objects/info'].map((name) => join(this.gitDir, name)),
    ];
    await Promise.all(folders.map((folder) => mkdir(folder, { recursive: true })));
    const [config, exclude] = await Promise.all([inStore('config'), inStore('info/exclude')]);
    await Promise.all([
      writeFile(join(this.gitDir, 'config'), config.replace('bare = true', 'bare = false')),
      writeFile(join(this.gitDir, 'info/exclude'), exclude),
      writeFile(
        join(this.gitDir, 'objects/info/alternates'),
        `${join(this.store.dir, 'objects')}\n`,
      ),
      writeFile(join(this.dir, '.git'), `gitdir: ${this.gitDir}\n`),
    ]);
  }

  private git(args: string[], options?: GitOptions): Promise<Buffer> {
    const env = { GIT_WORK_TREE: this.dir, GIT_OBJECT_DIRECTORY: join(this.store.dir, 'objects') };
    return runStoreGit(this.gitDir, args, { cwd: this.dir, env, ...options });
  }
}
