import { createHash } from 'node:crypto';
import {
  appendFileSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { removeFolder } from '../../core/disk.ts';
import { getCacheFolder } from '../../core/paths.ts';
import type { Worktree } from '../../git/worktree.ts';
import { isLockfile } from './manifests.ts';
import { type Project, quote } from './project.ts';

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
const layoutVersion = 1;
const packageFolder = /(^|\/)(node_modules|\.?venv|vendor|\.yarn(\/.*)?|\.pnp\.[^/]+)$/;

/** Puts the checkout's path in its copies of a layer's files. A `#!` line can be neither long nor hold a space. */
const relocateScript = `
const [from, to] = process.argv.slice(1).map((path) => Buffer.from(path).toString('latin1'));
for (const path of JSON.parse(fs.readFileSync(process.argv[1] + '/layer.json')).relocate) {
  const file = process.argv[2] + '/' + path;
  if (!fs.existsSync(file)) continue;
  const { mode } = fs.statSync(file);
  const text = fs.readFileSync(file, 'latin1').replaceAll(from, () => to).replace(/^#!(.*\\/bin\\/python[\\d.]*)\\n/, (line, python) =>
    /\\s|.{120}/.test(python) ? "#!/bin/sh\\n'''exec' \\"" + python + "\\" \\"$0\\" \\"$@\\"\\n' '''\\n" : line);
  fs.rmSync(file);
  fs.writeFileSync(file, text, { encoding: 'latin1', mode });
}`;

export function toDigest(value: unknown): string {
  return createHash('sha256')
    .update(JSON.stringify(value ?? null))
    .digest('hex')
    .slice(0, 24);
}

/** Returns the cache's path for all that an entry depends on. */
export function getEntryPath(name: string, inputs: unknown): string {
  return join(
    getCacheFolder(),
    'installs',
    `${name.replace(/\W.*/, '')}-${toDigest([layoutVersion, process.platform, process.arch, inputs])}`,
  );
}

export function readLayer(folder: string): Layer {
  return { ...JSON.parse(readFileSync(join(folder, 'layer.json'), 'utf8')), folder };
}

/** Turns a worktree in which an install has just run into a layer. */
export async function saveLayer(
  worktree: Worktree,
  { fetchesItself, precompile }: Project,
  facts: Pick<Layer, 'builtFrom' | 'note'>,
): Promise<void> {
  const { folder, dir, gitDir } = worktree;
  const paths = (await worktree.listUntracked()).filter((path) =>
    fetchesItself ? path === precompile?.output : !isLockfile(path),
  );
  for (const part of ['packages', 'generated']) mkdirSync(join(folder, part));
  for (const path of paths) {
    const target = join(
      folder,
      fetchesItself || packageFolder.test(path) ? 'packages' : 'generated',
      path,
    );
    mkdirSync(dirname(target), { recursive: true });
    renameSync(join(dir, path), target);
  }
  await Promise.all([dir, gitDir, join(folder, 'scratch/tmp')].map(removeFolder));
  renameSync(join(folder, 'packages'), dir);
  const searched = ['tree', 'generated', 'scratch/home/.venvs'].filter((path) =>
    lstatSync(join(folder, path), { throwIfNoEntry: false })?.isDirectory(),
  );
  // Cargo follows a moved build by itself, and would take a rewritten file for a change.
  const { stdout } = fetchesItself
    ? { stdout: '' }
    : await execa('grep', ['-rlIF', '--null', '-D', 'skip', '--', folder, ...searched], {
        cwd: folder,
        reject: false,
        env: { LC_ALL: 'C' },
      });
  const relocate = stdout
    .split('\0')
    .filter(Boolean)
    .map((path) => path.replace(/^generated/, 'tree'));
  writeFileSync(join(folder, 'layer.json'), JSON.stringify({ ...facts, paths, relocate }));
}

/**
 * Returns the command that puts a layer in place, or completes a mounted one. It runs in the sandbox,
 * so that it can follow no symlink out of the checkout.
 */
export function toRestoreCommand(
  layer: Layer,
  worktree: Worktree,
  { isMounted, withGenerated }: Record<'isMounted' | 'withGenerated', boolean>,
): string {
  // On macOS, -c makes clones, which take no room.
  const copy = (from: string, to: string): string =>
    `cp -PRpf${process.platform === 'darwin' ? 'c' : ''} ${quote(join(layer.folder, from))}/. ${to}`;
  return [
    ...(isMounted ? [] : [copy('tree', '.'), copy('scratch/home', '"$HOME"')]),
    ...(withGenerated && readdirSync(join(layer.folder, 'generated')).length > 0
      ? [copy('generated', '.')]
      : []),
    ...(layer.relocate.length > 0
      ? [
          [process.execPath, '-e', relocateScript, layer.folder, worktree.folder]
            .map(quote)
            .join(' '),
        ]
      : []),
  ].join(' && ');
}

/** Keeps a layer's files out of the worktree's snapshots, and undoes an earlier user's deletion of them. */
export function prepareWorktree({ paths }: Layer, { dir, gitDir }: Worktree): void {
  const exclude = join(gitDir, 'info/exclude');
  const known = readFileSync(exclude, 'utf8').split('\n');
  const patterns = paths
    .map((path) => `/${path.replaceAll(/[^\w./-]/gu, '\\$&')}`)
    .filter((pattern) => !known.includes(pattern));
  appendFileSync(exclude, ['', ...patterns].join('\n'));
  // An overlay records a deletion as a device file, which `git clean` leaves.
  for (const path of paths.map((name) => join(dir, name))) {
    const stats = existsSync(path) ? lstatSync(path) : undefined;
    if (stats?.isCharacterDevice() && stats.rdev === 0) rmSync(path);
  }
}
