import { existsSync } from 'node:fs';
import { copyFile, mkdir, readFile, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { GitError, runStoreGit, runUserGit } from '../git/git.ts';
import { LooseObjects } from '../git/loose-objects.ts';
import type { Store } from '../git/store.ts';
import type { Worktree } from '../git/worktree.ts';
import { buildOnce } from './build-once.ts';

/** The user's repository, and the commit in it that the run started from. */
export interface Origin {
  repo: string;
  head: string | null;
}

/**
 * The history and tags of the starting commit, for `git log`, `git blame` and version plugins. They
 * are copied beside the store, not into it, so that no push of the store can carry them. Other
 * branches and stashes are not copied.
 */
export class History {
  private folder: Promise<string | undefined> | undefined;

  constructor(
    private readonly store: Store,
    private readonly origin: Origin | undefined,
  ) {}

  /** Makes the worktree's HEAD the user's commit, or one on top of it. Returns the folders that git then reads. */
  async showIn({ gitDir }: Worktree, commit: string): Promise<string[]> {
    const { store, origin } = this;
    const head = origin?.head;
    const folder = head && (await (this.folder ??= this.copy(origin.repo, head)));
    if (!folder) return [];
    await writeFile(
      join(gitDir, 'objects/info/alternates'),
      [store.dir, folder].map((dir) => `${join(dir, 'objects')}\n`).join(''),
    );
    for (const name of ['packed-refs', 'shallow'])
      if (existsSync(join(folder, name))) await copyFile(join(folder, name), join(gitDir, name));
    const tree = await store.getTree(commit);
    const author = `troupe <troupe@localhost> ${Math.floor(Date.now() / 1000)} +0000`;
    const input = `tree ${tree}\nparent ${head}\nauthor ${author}\ncommitter ${author}\n\nThe work so far\n`;
    const isUnchanged = tree === (await readFile(join(folder, 'tree'), 'utf8'));
    const shown = isUnchanged ? head : new LooseObjects(gitDir).write('commit', input);
    await writeFile(join(gitDir, 'HEAD'), `${shown}\n`);
    return [folder];
  }

  /** Returns the copy's folder, or nothing if the repository no longer has the commit. */
  private async copy(repo: string, head: string): Promise<string | undefined> {
    const path = join(this.store.dir, '..', `history-${head}`);
    if (!existsSync(path) && !existsSync(repo)) return undefined;
    return buildOnce(path, async (folder) => {
      const [facts, tags] = await Promise.all([
        runUserGit(repo, [
          'rev-parse',
          '--git-path',
          'objects',
          '--git-path',
          'shallow',
          `${head}^{tree}`,
        ]),
        runUserGit(repo, [
          'for-each-ref',
          `--merged=${head}`,
          '--format=%(objectname) %(refname)',
          'refs/tags',
        ]),
      ]);
      const [objects = '', shallow = '', tree = ''] = facts.split('\n');
      const refs = tags.split('\n').filter(Boolean);
      await mkdir(join(folder, 'objects/pack'), { recursive: true });
      await writeFile(join(folder, 'tree'), tree);
      await writeFile(join(folder, 'packed-refs'), refs.map((line) => `${line}\n`).join(''));
      if (existsSync(resolve(repo, shallow)))
        await copyFile(resolve(repo, shallow), join(folder, 'shallow'));
      // The store's git knows no remote, so a partial clone's missing files are not fetched.
      const env = {
        GIT_OBJECT_DIRECTORY: join(folder, 'objects'),
        GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(resolve(repo, objects)),
        GIT_SHALLOW_FILE: join(folder, 'shallow'),
      };
      const input = [head, ...refs.map((line) => line.split(' ')[0])]
        .map((id) => `${id}\n`)
        .join('');
      const pack = [
        'pack-objects',
        '--quiet',
        '--revs',
        '--delta-base-offset',
        '--window=0',
        '--compression=1',
        '--missing=allow-any',
        join(folder, 'objects/pack/pack'),
      ];
      await runStoreGit(this.store.dir, pack, { env, input });
    }).catch((error: unknown) => (error instanceof GitError ? undefined : Promise.reject(error)));
  }
}
