import { existsSync } from 'node:fs';
import { mkdir, rm } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { fieldsOf, GitError, userGit } from './git.ts';
import { parseListing, type Store, type TreeEntry } from './store.ts';

/** The user's repository, which troupe only reads until it delivers. */
export interface Repository {
  root: string;
  objects: string;
  objectFormat: string;
  head: string | null;
}

export interface Imported {
  base: string;
  start: string;
  submodules: TreeEntry[];
}

/** The repository around a folder, if there is one. */
export async function findRepository(dir: string): Promise<Repository | undefined> {
  const args = ['rev-parse', '--show-toplevel', '--git-path', 'objects', '--show-object-format', '--verify', '--quiet', 'HEAD'];
  try {
    const [root = '', objects = '', objectFormat = '', head] = (await userGit(dir, args, { allow: [1], env: { LC_ALL: 'C' } })).split('\n');
    return { root, objects: resolve(dir, objects), objectFormat, head: head ?? null };
  } catch (error) {
    if (error instanceof GitError && error.message.includes('not a git repository')) return undefined;
    throw error;
  }
}

export async function createRepository(dir: string): Promise<Repository> {
  await mkdir(dir, { recursive: true });
  const [env] = await Promise.all([identityIn(dir), userGit(dir, ['init', '--quiet', '--initial-branch=main'])]);
  await userGit(dir, ['commit', '--quiet', '--allow-empty', '--no-gpg-sign', '--message', 'Start the project'], { env });
  return (await findRepository(dir)) as Repository;
}

/** The variables that give commits an author where the user has set none. */
export async function identityIn(dir: string): Promise<Record<string, string>> {
  const configured = await userGit(dir, ['config', '--get-regexp', '^user\\.(name|email)$'], { allow: [1] });
  const fallback = { name: 'troupe', email: 'troupe@localhost' };
  const unset = Object.entries(fallback).filter(([key]) => !configured.includes(`user.${key} `));
  const variables = unset.flatMap(([key, value]) => ['AUTHOR', 'COMMITTER'].map((who) => [`GIT_${who}_${key.toUpperCase()}`, value] as const));
  return Object.fromEntries(variables.map(([name, value]) => [name, process.env[name] || value]));
}

/** Paths, from the root, that differ from `HEAD` or are untracked. */
export async function uncommittedPaths({ root }: Repository): Promise<string[]> {
  const status = await userGit(root, ['status', '--porcelain', '-z', '--untracked-files=all', '--no-renames']);
  return fieldsOf(status).map((line) => line.slice(3));
}

/**
 * Copies `HEAD`'s files, and the uncommitted paths to include, into the store. It takes no history, so a shallow clone is
 * as good as any, and the run needs nothing more from the repository until it delivers.
 */
export async function importRepository(store: Store, repository: Repository, include: string[]): Promise<Imported> {
  await store.create(repository.objectFormat);
  const headTree = repository.head ? await copyTree(store, repository, repository.head) : await store.git(['mktree']);
  const submodules = (await store.entries(headTree)).filter(isSubmodule);
  const submoduleFiles = await filesOfSubmodules(store, repository.root, submodules);
  const inline = async (tree: string): Promise<string> => (submodules.length > 0 ? store.editTree(tree, submodules, submoduleFiles) : tree);

  const base = await store.commit(await inline(headTree), [], 'The repository as it was');
  const start = include.length === 0
    ? base
    : await store.commit(await inline(await treeWithWork(store, repository, headTree, include)), [base], 'Include uncommitted work\n');
  await store.refs.keep(start);
  return { base, start, submodules };
}

async function copyTree(store: Store, { objects }: Repository, treeish: string): Promise<string> {
  const env = { GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(objects) };
  const tree = await store.git(['rev-parse', `${treeish}^{tree}`], { env });
  await store.git(['pack-objects', '--quiet', '--revs', '--window=0', '--compression=1', 'objects/pack/pack'], { env, input: `${tree}\n` });
  return tree;
}

/** The user's own git reads the files, so that their line-end settings apply, but it writes only to the store. */
async function treeWithWork(store: Store, repository: Repository, headTree: string, paths: string[]): Promise<string> {
  const env = { GIT_INDEX_FILE: join(store.dir, 'index-included'), GIT_OBJECT_DIRECTORY: join(store.dir, 'objects') };
  const git = (args: string[], input?: string): Promise<string> => userGit(repository.root, ['-c', 'core.splitIndex=false', ...args], { env, input });
  await git(['read-tree', headTree]);
  await git(['update-index', '--add', '--remove', '--replace', '-z', '--stdin'], paths.map((path) => `${path}\0`).join(''));
  const tree = await git(['write-tree']);
  await rm(env.GIT_INDEX_FILE);
  return tree;
}

async function filesOfSubmodules(store: Store, root: string, submodules: TreeEntry[]): Promise<TreeEntry[]> {
  const files: TreeEntry[][] = [];
  for (const { path, id } of submodules.filter((submodule) => existsSync(join(root, submodule.path, '.git')))) {
    const tree = await copyTree(store, (await findRepository(join(root, path))) as Repository, id);
    const entries = parseListing(await store.git(['ls-tree', '-r', '-z', tree])).map((entry) => ({ ...entry, path: `${path}/${entry.path}` }));
    files.push(entries.filter((entry) => !isSubmodule(entry)), await filesOfSubmodules(store, root, entries.filter(isSubmodule)));
  }
  return files.flat();
}

function isSubmodule(entry: TreeEntry): boolean {
  return entry.mode === '160000';
}
