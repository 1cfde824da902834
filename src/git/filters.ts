import { randomUUID } from 'node:crypto';
import { existsSync, statSync } from 'node:fs';
import { readFile, rm } from 'node:fs/promises';
import { dirname, join, posix, resolve } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { GitError, runUserGit, splitFields } from './git.ts';
import type { Repository } from './repository.ts';
import { type Store, symlinkMode, type TreeEntry } from './store.ts';

// Git's content filters. The store runs none. It holds the real content of Git LFS files in place
// of their pointers, and delivery makes pointers again.

const maxPointerBytes = 1024;
const pointerStart = /^version https:\/\/(git-lfs|hawser)\.github\.com\/spec\/v1\r?\n/;
const plainPointer = /^version \S+\noid sha256:([0-9a-f]{64})\nsize (\d+)\n$/;

export function isAttributesFile(path: string): boolean {
  return posix.basename(path) === '.gitattributes';
}

/**
 * Returns the filter of each path that has one, by the attributes in `treeish` or by those of the
 * user's repository, which include rules that are not committed.
 */
export async function findFilters(
  store: Store,
  treeish: string,
  paths: string[],
  repo?: string,
): Promise<Map<string, string>> {
  if (paths.length === 0) return new Map();
  const args = ['check-attr', '-z', '--stdin', 'filter'];
  const input = paths.map((path) => `${path}\0`).join('');
  const fields = splitFields(await checkCommittedAttributes(store, treeish, args, input));
  if (repo && existsSync(repo))
    fields.push(...splitFields(await runUserGit(repo, args, { input })));

  const filters = new Map<string, string>();
  for (let index = 0; index < fields.length; index += 3) {
    const [path = '', , filter = ''] = fields.slice(index, index + 3);
    if (!['unspecified', 'unset', 'set', ''].includes(filter)) filters.set(path, filter);
  }
  return filters;
}

async function checkCommittedAttributes(
  store: Store,
  treeish: string,
  args: string[],
  input: string,
): Promise<string> {
  const files = (await store.listEntries(treeish)).filter(({ path }) => isAttributesFile(path));
  if (files.length === 0) return '';
  const env = { GIT_INDEX_FILE: join(store.dir, `index-${randomUUID()}`) };
  try {
    await store.git(['update-index', '-z', '--index-info'], {
      env,
      input: files.map(({ mode, id, path }) => `${mode} ${id}\t${path}\0`).join(''),
    });
    return await store.git([...args, '--cached'], { env, input });
  } finally {
    await rm(env.GIT_INDEX_FILE, { force: true });
  }
}

/** Whether the entry is an LFS pointer. In the store, that means that its content is missing. */
export async function isLfsPointer(store: Store, entry: TreeEntry): Promise<boolean> {
  const [file] = await store.readSmallTexts([entry], maxPointerBytes);
  return pointerStart.test(file?.text ?? '');
}

export async function isLfsInstalled(cwd: string): Promise<boolean> {
  return (await runUserGit(cwd, ['lfs', 'version'], { allow: [1] })) !== '';
}

/** Returns the tree with real content in place of each LFS pointer whose content the user has. */
export async function inlineLfsFiles(
  store: Store,
  repository: Repository,
  tree: string,
): Promise<string> {
  const storage = await findLfsStorage(repository);
  if (!existsSync(storage)) return tree;
  const entries = await store.listEntries(tree);
  const paths = entries.map(({ path }) => path);
  const filters = await findFilters(store, tree, paths, repository.root);
  const candidates = entries.filter(({ path }) => filters.get(path) === 'lfs');
  const present = (await store.readSmallTexts(candidates, maxPointerBytes)).flatMap((pointer) => {
    const [, oid, size] = plainPointer.exec(pointer.text) ?? [];
    if (!oid) return [];
    const file = join(storage, oid.slice(0, 2), oid.slice(2, 4), oid);
    return statSync(file, { throwIfNoEntry: false })?.size === Number(size)
      ? [{ pointer, file }]
      : [];
  });
  if (present.length === 0) return tree;

  const hash = ['-c', 'core.compression=0', 'hash-object', '-w', '--no-filters', '--stdin-paths'];
  const input = present.map(({ file }) => `${JSON.stringify(file)}\n`).join('');
  const ids = (await store.git(hash, { input })).split('\n');
  const pointers = await readPointers(store);
  const inlined = present.map(({ pointer: { path, mode, id } }, index) => {
    const entry = { path, mode, id: ids[index] as string };
    pointers[toKey(entry)] = id;
    return entry;
  });
  await writePointers(store, pointers);
  return store.editTree(tree, [], inlined);
}

/**
 * Returns the tree with pointers in place of the content of LFS files. What has changed since `base`
 * goes through the user's git-lfs, which keeps the content.
 */
export async function restoreLfsPointers(
  store: Store,
  repo: string,
  base: string,
  tree: string,
): Promise<string> {
  const pointers = await readPointers(store);
  const changed = (await store.listChanges(base, tree))
    .flatMap(({ after }) => after ?? [])
    .filter((entry) => entry.mode !== symlinkMode && !pointers[toKey(entry)]);
  const paths = changed.map(({ path }) => path);
  const filters = await findFilters(store, base, paths, repo);
  for (const entry of changed.filter(({ path }) => filters.get(path) === 'lfs')) {
    if (await isLfsPointer(store, entry)) continue;
    const [input] = await store.readBlobs([entry.id]);
    const pointer = await runUserGit(repo, ['lfs', 'clean', '--', entry.path], { input });
    if (pointer === '' && input?.length) throw new GitError(`git lfs did not store ${entry.path}`);
    pointers[toKey(entry)] = await store.writeBlob(pointer && `${pointer}\n`);
    await writePointers(store, pointers);
  }
  if (Object.keys(pointers).length === 0) return tree;

  const restored = (await store.listEntries(tree)).flatMap((entry) => {
    const id = pointers[toKey(entry)];
    return id ? [{ ...entry, id }] : [];
  });
  return store.editTree(tree, [], restored);
}

async function findLfsStorage({ root, objects }: Repository): Promise<string> {
  const configured = await runUserGit(root, ['config', 'lfs.storage'], { allow: [1] });
  return resolve(dirname(objects), configured || 'lfs', 'objects');
}

/** The blob of each known pointer, by the blob and path of its content. */
type Pointers = Record<string, string>;

function toKey({ id, path }: TreeEntry): string {
  return `${id} ${path}`;
}

async function readPointers(store: Store): Promise<Pointers> {
  const file = join(store.dir, 'lfs-pointers.json');
  return existsSync(file) ? JSON.parse(await readFile(file, 'utf8')) : {};
}

function writePointers(store: Store, pointers: Pointers): Promise<void> {
  return writeFileAtomic(join(store.dir, 'lfs-pointers.json'), JSON.stringify(pointers));
}
