import { isUtf8 } from 'node:buffer';
import { randomUUID } from 'node:crypto';
import { constants, existsSync, lstatSync } from 'node:fs';
import { lstat, mkdir, readFile, realpath, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { type GitOptions, runStoreGit, splitFields } from './git.ts';
import { type Store, submoduleMode } from './store.ts';

/** The size above which a new file is left out of the work, unless it goes to Git LFS. */
export const maxNewFileBytes = 10_000_000;

/** A checkout of the store. Its git folder is outside it, where sandboxed commands cannot write. */
export class Worktree {
  readonly dir: string;
  readonly gitDir: string;
  /** The tree that the index holds. */
  private tree = '';
  /** True after a snapshot that failed half-way, when the index holds more than `tree`. */
  private indexAhead = false;
  /** New files that a snapshot has left out for their size. */
  private readonly oversized = new Set<string>();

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
    this.oversized.clear();
    if (!used) await this.create();
    await writeFile(join(this.gitDir, 'HEAD'), `${commit}\n`);
    if (used) await this.git(['clean', '-ffdxq']);
    await this.load(await this.store.getTree(commit));
    if (used) await this.removeGitFolders();
  }

  /** Replaces the tracked files with those of `tree`, and leaves ignored files alone. */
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

  /** Stores the current files and returns their tree. With `only`, other paths are skipped. */
  async snapshot(only?: string[]): Promise<string> {
    if (only?.length === 0 && !this.indexAhead) return this.tree;
    const paths = await this.findChanged(only ?? []);
    if (paths.length === 0 && !this.indexAhead) return this.tree;
    this.indexAhead = true;
    await this.convertToWorkingEncoding(paths);
    try {
      await this.updateIndex(paths, '--add', '--remove', '--replace');
    } catch {
      // A tracked path has become something that git cannot hold, such as a pipe or a file behind a
      // link: it is gone.
      await this.updateIndex(paths, '--force-remove');
      await this.updateIndex(await this.findChanged([]), '--add', '--remove', '--replace');
    }
    this.tree = (await this.git(['write-tree'])).toString().trim();
    this.indexAhead = false;
    return this.tree;
  }

  /** The files of the latest tree that have since been changed or removed. */
  listModified(): Promise<string[]> {
    return this.list('--modified');
  }

  /** The new files that are too large for a snapshot. */
  listOversized(): string[] {
    const isStillLarge = (path: string): boolean =>
      existsSync(join(this.dir, path)) && lstatSync(join(this.dir, path)).size > maxNewFileBytes;
    return [...this.oversized].filter(isStillLarge);
  }

  /** The files that git ignores. A folder that holds nothing else is one entry, with a final slash. */
  listIgnored(): Promise<string[]> {
    return this.list('--others', '--ignored', '--directory');
  }

  /** The files that git does not track, ignored or not. A folder of such files is one entry. */
  async listUntracked(): Promise<string[]> {
    const listing = await this.git(['ls-files', '-z', '--others', '--directory']);
    return splitFields(listing).map((path) => path.replace(/\/$/, ''));
  }

  /** Returns the paths that git ignores, and that a snapshot would therefore leave out. */
  async findIgnored(paths: string[]): Promise<string[]> {
    // Reading the index is slow in a large repository, so it is read only if a rule matches.
    const input = paths.map((path) => `./${path}\0`).join('');
    const matched = splitFields(
      await this.git(['check-ignore', '--no-index', '-z', '--stdin'], { input, allow: [1, 128] }),
    );
    return matched.length > 0 ? this.list('--others', '--ignored', '--', ...matched) : [];
  }

  /**
   * Lists the changed and new files among `paths`, or in the whole tree if there are none. Git
   * reports an untouched file as modified if it was committed with CRLF before an attribute forbade
   * that, so such files are compared by content.
   */
  private async findChanged(paths: string[]): Promise<string[]> {
    const isNested = paths.some((path) => this.isInNestedRepository(path));
    const changed: string[] = [];
    for (const line of await this.listIntoRepositories(isNested ? [] : paths)) {
      const path = line.slice(line.indexOf('\t') + 1);
      if (line.startsWith('i/ ') && (await this.isTooLarge(path))) continue;
      const mayBeUnchanged = /^i\/(crlf|mixed) +w\/\1 +attr\/text/.test(line);
      if (!mayBeUnchanged || !(await this.matchesCommit(path))) changed.push(path);
    }
    return changed;
  }

  /**
   * Lists changed and new files, also where a command has run `git init`. Git looks into such a
   * folder only if the index has an entry there, so each gets one for a file that does not exist.
   * That is listed as changed, and so the snapshot removes it again.
   */
  private async listIntoRepositories(paths: string[]): Promise<string[]> {
    for (;;) {
      const lines = await this.list('--eol', '--modified', '--others', '--', ...paths);
      const folders = lines.filter((line) => line.endsWith('/'));
      if (folders.length === 0) return lines;
      const [id, name] = [await this.store.writeBlob(''), randomUUID()];
      const entries = folders.map(
        (line) => `100644 ${id}${line.slice(line.indexOf('\t'))}${name}\0`,
      );
      this.indexAhead = true;
      await this.git(['update-index', '--replace', '-z', '--index-info'], {
        input: entries.join(''),
      });
      // Git ignores a path that it cannot hold, so the same folders would be listed for ever.
      if (!(await this.list('--deleted')).some((path) => path.endsWith(name)))
        return lines.filter((line) => !line.endsWith('/'));
    }
  }

  /**
   * Converts files that were written as UTF-8 where `working-tree-encoding` asks for UTF-16 or
   * UTF-32. Git would refuse them, or store them garbled.
   */
  private async convertToWorkingEncoding(paths: string[]): Promise<void> {
    const input = paths.map((path) => `${path}\0`).join('');
    const fields = splitFields(
      await this.git(['check-attr', '-z', '--stdin', 'working-tree-encoding'], { input }),
    );
    for (const path of paths.filter((_, index) =>
      /^utf-?(16|32)/i.test(fields[3 * index + 2] ?? ''),
    )) {
      const file = join(await realpath(this.dir), path);
      const stats = (await realpath(file).catch(() => '')) === file ? await lstat(file) : undefined;
      const bytes = stats?.isFile() ? await readFile(file) : undefined;
      if (!stats || !bytes || bytes.includes(0) || !isUtf8(bytes)) continue;
      const mode = stats.mode & 0o100 ? '100755' : '100644';
      const entry = `${mode},${await this.store.writeBlob(bytes)},${path}`;
      await this.git(['update-index', '--add', '--replace', '--cacheinfo', entry]);
      await this.git(['checkout-index', '--force', '--', path]);
    }
  }

  private isInNestedRepository(path: string): boolean {
    const folder = dirname(path);
    if (folder === '.') return false;
    return existsSync(join(this.dir, folder, '.git')) || this.isInNestedRepository(folder);
  }

  private async isTooLarge(path: string): Promise<boolean> {
    const stats = await lstat(join(this.dir, path)).catch(() => undefined);
    if (!stats || stats.size <= maxNewFileBytes) return false;
    const [, , filter] = splitFields(await this.git(['check-attr', '-z', 'filter', '--', path]));
    if (filter !== 'lfs') this.oversized.add(path);
    return filter !== 'lfs';
  }

  private async matchesCommit(path: string): Promise<boolean> {
    const [committed] = await this.store.readBlobs([`${this.tree}:${path}`]);
    const found = await readFile(join(this.dir, path), {
      flag: constants.O_NOFOLLOW | constants.O_NONBLOCK,
    }).catch(() => undefined);
    return committed !== undefined && found?.equals(committed) === true;
  }

  /**
   * Lists files with `ls-files`. Unlike `git add`, it never runs git inside a repository that a
   * command has created.
   */
  private async list(...selection: string[]): Promise<string[]> {
    const listing = await this.git([
      '--literal-pathspecs',
      'ls-files',
      '-z',
      '--exclude-standard',
      ...selection,
    ]);
    return splitFields(listing);
  }

  private async updateIndex(paths: string[], ...flags: string[]): Promise<void> {
    await this.git(['update-index', ...flags, '-z', '--stdin'], {
      input: paths.map((path) => `${path}\0`).join(''),
    });
  }

  /**
   * Removes nested `.git` folders. Git neither sees nor cleans them, so code could hide there from
   * one checkout to the next.
   */
  private async removeGitFolders(): Promise<void> {
    const folders = new Set<string>();
    for (const { path, mode } of await this.store.listEntries(this.tree)) {
      let folder = mode === submoduleMode ? path : dirname(path);
      for (; folder !== '.' && !folders.has(folder); folder = dirname(folder)) folders.add(folder);
    }
    const hidden = [...folders]
      .map((folder) => join(this.dir, folder, '.git'))
      .filter((path) => lstatSync(path, { throwIfNoEntry: false }));
    await Promise.all(hidden.map((path) => rm(path, { recursive: true })));
  }

  /**
   * Creates a separate repository that shares the store's objects. `git worktree` is not used,
   * because cargo refuses to build in a worktree of a bare repository.
   */
  private async create(): Promise<void> {
    const readFromStore = (path: string): Promise<string> =>
      readFile(join(this.store.dir, path), 'utf8');
    const folders = [
      this.dir,
      ...['refs', 'info', 'objects/info'].map((name) => join(this.gitDir, name)),
    ];
    await Promise.all(folders.map((folder) => mkdir(folder, { recursive: true })));
    const [config, exclude] = await Promise.all([
      readFromStore('config'),
      readFromStore('info/exclude'),
    ]);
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
