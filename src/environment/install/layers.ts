import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { execa } from 'execa';
import { removeFolder } from '../../core/disk.ts';
import { getCacheFolder } from '../../core/paths.ts';
import type { Worktree } from '../../git/worktree.ts';
import type { Sandbox, SandboxPolicy } from '../sandbox/sandbox.ts';
import { quote } from '../shell-words.ts';
import { isLockfile } from './manifests.ts';
import type { Project } from './project.ts';

/**
 * A finished install in the cache, which no command can change. Its folder holds `tree` (the
 * packages in the checkout), `generated` (the install's other files there) and `scratch/home`.
 */
export interface Layer {
  folder: string;
  /** All that the install added to the checkout. */
  paths: string[];
  /** The text files that hold the folder's own path, such as scripts and editable installs. */
  relocate: string[];
  /** The digest of the sources that `generated` was made from. */
  builtFrom: string;
  /** Why the fallback was used, if it was. */
  note?: string | undefined;
}

/** Raise it when layers are laid out differently, so that old ones are not used. */
const layoutVersion = 3;
const packageFolder = /(^|\/)(node_modules|\.?venv|vendor|\.yarn(\/.*)?|\.pnp\.[^/]+)$/;
const parts = ['tree', 'generated', 'scratch/home'];

export function toDigest(value: unknown): string {
  const text = JSON.stringify(value ?? null);
  return createHash('sha256').update(text).digest('hex').slice(0, 24);
}

/** Returns the cache's path for all that an entry depends on. */
export function getEntryPath(name: string, inputs: unknown): string {
  const digest = toDigest([layoutVersion, process.platform, process.arch, inputs]);
  return join(getCacheFolder(), 'installs', `${name.replace(/\W.*/, '')}-${digest}`);
}

export function readLayer(folder: string): Layer {
  return { ...JSON.parse(fs.readFileSync(join(folder, 'layer.json'), 'utf8')), folder };
}

/** Turns a worktree in which an install has just run into a layer. */
export async function saveLayer(
  worktree: Worktree,
  { fetchesItself, output }: Project,
  facts: Pick<Layer, 'builtFrom' | 'note'>,
): Promise<void> {
  const { folder, dir, gitDir } = worktree;
  const untracked = await worktree.listUntracked();
  const paths = untracked.filter((path) => (fetchesItself ? path === output : !isLockfile(path)));
  for (const part of ['packages', 'generated']) fs.mkdirSync(join(folder, part));
  for (const path of paths) {
    const part = fetchesItself || packageFolder.test(path) ? 'packages' : 'generated';
    fs.mkdirSync(dirname(join(folder, part, path)), { recursive: true });
    fs.renameSync(join(dir, path), join(folder, part, path));
  }
  const spent = [dir, gitDir, join(folder, 'scratch/tmp'), join(folder, 'relocated')];
  await Promise.all(spent.map(removeFolder));
  fs.renameSync(join(folder, 'packages'), dir);
  // Cargo follows a moved build by itself, and would take a rewritten file for a change.
  const relocate = fetchesItself ? [] : await findOwnPath(folder);
  fs.writeFileSync(join(folder, 'layer.json'), JSON.stringify({ ...facts, paths, relocate }));
}

/** Lists a layer's text files that hold its path. */
async function findOwnPath(folder: string): Promise<string[]> {
  const searched = ['tree', 'generated', 'scratch/home/.venvs'].filter((path) =>
    fs.lstatSync(join(folder, path), { throwIfNoEntry: false })?.isDirectory(),
  );
  const args = ['-rlIF', '--null', '-D', 'skip', '--', folder, ...searched];
  const found = await execa('grep', args, { cwd: folder, reject: false, env: { LC_ALL: 'C' } });
  return found.stdout.split('\0').slice(0, -1);
}

/**
 * Returns the folders that make up a layer in one worktree, the lowest first. The second holds the
 * files that name the worktree in the layer's place, and is made once.
 */
export function relocateLayer({ folder, relocate }: Layer, worktree: Worktree): string[] {
  if (relocate.length === 0) return [folder];
  const own = join(worktree.folder, 'relocated', basename(folder));
  if (fs.existsSync(own)) return [folder, own];
  const draft = `${own}.draft`;
  const toBytes = (path: string): string => Buffer.from(path).toString('latin1');
  for (const part of [...parts, ...relocate.map((path) => dirname(path))])
    fs.mkdirSync(join(draft, part), { recursive: true });
  for (const path of relocate) {
    const text = fs
      .readFileSync(join(folder, path), 'latin1')
      .replaceAll(toBytes(folder), () => toBytes(worktree.folder))
      // A `#!` line can be neither long nor hold a space.
      .replace(/^#!(.*\/bin\/python[\d.]*)\n/, (line, python: string) =>
        /\s|.{120}/.test(python) ? `#!/bin/sh\n'''exec' "${python}" "$0" "$@"\n' '''\n` : line,
      );
    const { mode } = fs.statSync(join(folder, path));
    fs.writeFileSync(join(draft, path), text, { encoding: 'latin1', mode });
  }
  fs.renameSync(draft, own);
  return [folder, own];
}

/**
 * Copies a layer's folders into place, or completes mounted ones. It does so in the sandbox, so that it
 * can follow no symlink out of the checkout. Returns the output if that fails.
 */
export async function restoreLayer(
  folders: string[],
  { sandbox, policy }: { sandbox: Sandbox; policy: SandboxPolicy },
  signal: AbortSignal | undefined,
  { isMounted = false, withGenerated = false } = {},
): Promise<string | undefined> {
  // On macOS, -c makes clones, which take no room.
  const copy = `cp -PRpf${process.platform === 'darwin' ? 'c' : ''}`;
  const steps = parts
    .filter((part) => (part === 'generated' ? withGenerated : !isMounted))
    .flatMap((part) => folders.map((folder) => join(folder, part)))
    .filter((from) => fs.readdirSync(from).length > 0)
    .map((from) => `${copy} ${quote(from)}/. ${basename(from) === 'home' ? '"$HOME"' : '.'}`);
  if (steps.length === 0) return undefined;
  const reading = { ...policy, readable: [...policy.readable, ...folders] };
  const result = await sandbox.run(steps.join(' && '), reading, { timeoutSeconds: 1800, signal });
  return result.exitCode === 0 ? undefined : result.output;
}

/** Keeps a layer's files out of the worktree's snapshots, and undoes an earlier user's deletion of them. */
export function prepareWorktree({ paths }: Layer, { dir, gitDir }: Worktree): void {
  const exclude = join(gitDir, 'info/exclude');
  const known = fs.readFileSync(exclude, 'utf8').split('\n');
  const patterns = paths
    .map((path) => `/${path.replaceAll(/[^\w./-]/gu, '\\$&')}`)
    .filter((pattern) => !known.includes(pattern));
  fs.appendFileSync(exclude, ['', ...patterns].join('\n'));
  // An overlay records a deletion as a device file, which `git clean` leaves.
  for (const path of paths.map((name) => join(dir, name))) {
    const stats = fs.existsSync(path) ? fs.lstatSync(path) : undefined;
    if (stats?.isCharacterDevice() && stats.rdev === 0) fs.rmSync(path);
  }
}
