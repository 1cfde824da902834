import { existsSync } from 'node:fs';
import { mkdir, rm } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { UserError } from '../core/errors.ts';
import { createCommits } from './commits.ts';
import { inlineLfsFiles } from './filters.ts';
import { GitError, parseListing, runUserGit, splitFields } from './git.ts';
import { type Store, submoduleMode, type TreeEntry } from './store.ts';

/** The user's repository, which troupe only reads until it delivers. */
export interface Repository {
  root: string;
  objects: string;
  objectFormat: string;
  head: string | null;
}

/** Commits in the store: `base` has the files of `HEAD`, and `start` adds the included work. */
export interface ImportResult {
  base: string;
  start: string;
  submodules: TreeEntry[];
}

const untrackedBuildOutput =
  /^\?\? (.*\/)?((node_modules|__pycache__|\.pytest_cache|\.venv)\/|\.DS_Store$)/;

/** Returns the repository that contains a folder, if there is one. */
export async function findRepository(dir: string): Promise<Repository | undefined> {
  const args = [
    'rev-parse',
    '--show-toplevel',
    '--git-path',
    'objects',
    '--show-object-format',
    '--verify',
    '--quiet',
    'HEAD',
  ];
  try {
    const [root = '', objects = '', objectFormat = '', head] = (
      await runUserGit(dir, args, { allow: [1], env: { LC_ALL: 'C' } })
    ).split('\n');
    return { root, objects: resolve(dir, objects), objectFormat, head: head ?? null };
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
    if (error.message.includes('not a git repository')) return undefined;
    if (error.message.includes('must be run in a work tree')) {
      throw new UserError(`${dir} has no working tree. Clone it, and work on the clone.`);
    }
    throw new UserError(`git cannot open the repository at ${dir}.\n${error.message}`);
  }
}

export async function createRepository(dir: string): Promise<Repository> {
  await mkdir(dir, { recursive: true });
  await runUserGit(dir, ['init', '--quiet', '--initial-branch=main']);
  const step = { tree: await runUserGit(dir, ['mktree']), message: 'Start the project\n' };
  const commit = await createCommits(dir, null, [step], { time: Date.now() });
  await runUserGit(dir, ['update-ref', 'HEAD', commit]);
  return (await findRepository(dir)) as Repository;
}

/** Lists changed and untracked paths, except what installs and test runs leave behind. */
export async function listUncommittedPaths({ root }: Repository): Promise<string[]> {
  const status = await runUserGit(root, [
    'status',
    '--porcelain',
    '-z',
    '--untracked-files=all',
    '--no-renames',
  ]);
  return splitFields(status)
    .filter((line) => !untrackedBuildOutput.test(line))
    .map((line) => line.slice(3));
}

/**
 * Copies the files of `HEAD`, and the uncommitted paths in `include`, into the store. No history is
 * copied, so a shallow clone works, and the run does not need the repository again until it
 * delivers.
 */
export async function importRepository(
  store: Store,
  repository: Repository,
  include: string[],
): Promise<ImportResult> {
  await store.create(repository.objectFormat);
  const headTree = repository.head
    ? await copyTree(store, repository, repository.head)
    : await store.git(['mktree']);
  const submodules = await listSubmodules(store, headTree);
  const submoduleFiles = await copySubmoduleFiles(store, repository.root, submodules);
  async function inlineContent(committed: string): Promise<string> {
    const tree = await inlineLfsFiles(store, repository, committed);
    return submodules.length > 0 ? store.editTree(tree, submodules, submoduleFiles) : tree;
  }

  const base = await store.commit(await inlineContent(headTree), [], 'The repository as it was');
  const start =
    include.length === 0
      ? base
      : await store.commit(
          await inlineContent(await writeTreeWithChanges(store, repository, headTree, include)),
          [base],
          'Include uncommitted work\n',
        );
  await store.refs.keep(start);
  return { base, start, submodules };
}

/** Copies a commit's tree into the store, and returns the tree's id. */
async function copyTree(
  store: Store,
  { root, objects }: Repository,
  commit: string,
): Promise<string> {
  // Quoted, so that git does not take a colon in the path for a separator.
  const env = { GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(objects), LC_ALL: 'C' };
  try {
    const tree = await store.git(['rev-parse', '--verify', `${commit}^{tree}`], { env });
    const pack = [
      'pack-objects',
      '--quiet',
      '--revs',
      '--window=0',
      '--compression=1',
      'objects/pack/pack',
    ];
    await store.git(pack, { env, input: `${tree}\n` });
    return tree;
  } catch (error) {
    if (!(
      error instanceof GitError &&
      /single revision|bad (tree )?object|unable to read|missing/.test(error.message)
    ))
      throw error;
    throw new UserError(
      `${root} is missing files of commit ${commit.slice(0, 10)}. In a submodule, run \`git submodule update\`; in a ` +
        'sparse, partial clone, run `git sparse-checkout disable`.',
    );
  }
}

/**
 * Returns `headTree` with the current content of `paths`. The user's git reads the files, so that
 * its line-ending settings apply, but it writes only to the store.
 */
async function writeTreeWithChanges(
  store: Store,
  repository: Repository,
  headTree: string,
  paths: string[],
): Promise<string> {
  const env = {
    GIT_INDEX_FILE: join(store.dir, 'index-included'),
    GIT_OBJECT_DIRECTORY: join(store.dir, 'objects'),
  };
  const plainIndex = ['core.splitIndex', 'core.sparseCheckout', 'core.safecrlf'].flatMap(
    (setting) => ['-c', `${setting}=false`],
  );
  const git = (args: string[], input?: string): Promise<string> =>
    runUserGit(repository.root, [...plainIndex, ...args], { env, input });
  await git(['read-tree', headTree]);
  await git(
    ['update-index', '--add', '--remove', '--replace', '-z', '--stdin'],
    paths.map((path) => `${path}\0`).join(''),
  );
  const tree = await git(['write-tree']);
  await rm(env.GIT_INDEX_FILE);
  return tree;
}

/** Lists a tree's submodules. `-d` includes them, and is much faster in a large repository. */
async function listSubmodules(store: Store, tree: string): Promise<TreeEntry[]> {
  return parseListing(await store.git(['ls-tree', '-r', '-d', '-z', tree])).filter(isSubmodule);
}

async function copySubmoduleFiles(
  store: Store,
  root: string,
  submodules: TreeEntry[],
): Promise<TreeEntry[]> {
  const files: TreeEntry[][] = [];
  for (const { path, id } of submodules.filter((submodule) =>
    existsSync(join(root, submodule.path, '.git')),
  )) {
    const submodule = (await findRepository(join(root, path))) as Repository;
    const tree = await inlineLfsFiles(store, submodule, await copyTree(store, submodule, id));
    const entries = (await store.listEntries(tree)).map((entry) => ({
      ...entry,
      path: `${path}/${entry.path}`,
    }));
    files.push(
      entries.filter((entry) => !isSubmodule(entry)),
      await copySubmoduleFiles(store, root, entries.filter(isSubmodule)),
    );
  }
  return files.flat();
}

function isSubmodule(entry: TreeEntry): boolean {
  return entry.mode === submoduleMode;
}
