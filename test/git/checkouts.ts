import { createHash } from 'node:crypto';
import {
  lstatSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  rmSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { deliver } from '../../src/git/delivery.ts';
import { findRepository, importRepository } from '../../src/git/repository.ts';
import { getStoreFolder, writeTarget } from '../../src/git/run-folder.ts';
import { Store } from '../../src/git/store.ts';
import { Worktree } from '../../src/git/worktree.ts';
import { git, writeFiles } from '../support/troupe.ts';

/** Hashes every file of a repository, except the objects and branches that troupe may add. */
export function fingerprint(dir, prefix = '') {
  return readdirSync(join(dir, prefix)).flatMap((name) => {
    const path = join(prefix, name);
    if (/\.git\/(objects|(logs\/)?refs\/heads\/troupe.*)$/.test(path)) return [];
    const stats = lstatSync(join(dir, path));
    if (stats.isDirectory()) return fingerprint(dir, path);
    const content = stats.isSymbolicLink()
      ? readlinkSync(join(dir, path))
      : readFileSync(join(dir, path));
    return [`${path} ${stats.mode} ${createHash('sha1').update(content).digest('hex')}`];
  });
}

export function commitAll(dir, message = 'Work') {
  git(dir, 'add', '--all');
  git(dir, 'commit', '--quiet', '--allow-empty', '--message', message);
}

/**
 * Repositories, and runs on them that go from import to delivery with no workflow, in a home with
 * no git identity.
 */
export function useCheckouts() {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'troupe-')));
  Object.assign(process.env, {
    TROUPE_HOME: join(root, 'home'),
    GIT_CONFIG_GLOBAL: '/dev/null',
    GIT_CONFIG_NOSYSTEM: '1',
  });
  for (const name of Object.keys(process.env))
    if (/^GIT_(AUTHOR|COMMITTER)_/.test(name)) Reflect.deleteProperty(process.env, name);
  afterAll(() => rmSync(root, { recursive: true, force: true }));
  let runs = 0;

  const folder = () => mkdtempSync(join(root, 'dépôt: à "moi" '));

  function repository(files = { 'a.txt': 'a\n' }, ...options) {
    const dir = folder();
    git(dir, 'init', '--quiet', '--initial-branch=main', ...options);
    writeFiles(dir, files);
    if (Object.keys(files).length > 0) commitAll(dir);
    return dir;
  }

  async function begin(dir, include = []) {
    const id = `run${++runs}`;
    const found = await findRepository(dir);
    const store = new Store(getStoreFolder(id), id);
    const { base, start, submodules } = await importRepository(store, found, include);
    await writeTarget(id, {
      version: 1,
      repo: found.root,
      isNew: false,
      head: found.head,
      base,
      submodules,
      included: include,
      delivered: null,
    });
    const worktree = new Worktree(store, folder());
    await worktree.checkOut(start);

    let tip = start;
    const warnings = [];
    /** Commits these files as an agent's work, and delivers all that has been done. */
    async function finish(files = { 'new.txt': 'new\n' }) {
      writeFiles(worktree.dir, files);
      tip = await store.commit(await worktree.snapshot(), [tip], 'Do the work\n');
      return deliver(store, id, tip, 1_700_000_000_000, (text) => warnings.push(text));
    }
    return { id, store, start, worktree, finish, warnings };
  }

  return { folder, repository, begin };
}
