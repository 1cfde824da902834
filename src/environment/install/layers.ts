import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { dirname, join } from 'node:path';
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
const layoutVersion = 2;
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
  await Promise.all([dir, gitDir, join(folder, 'scratch/tmp')].map(removeFolder));
  fs.renameSync(join(folder, 'packages'), dir);
  // Cargo follows a moved build by itself, and would take a rewritten file for a change.
  const relocate = fetchesItself ? [] : await findOwnPath(folder);
  fs.writeFileSync(join(folder, 'layer.json'), JSON.stringify({ ...facts, paths, relocate }));
}

/** Lists a layer's text files that hold its path, as they are named in a worktree's folder. */
async function findOwnPath(folder: string): Promise<string[]> {
  const searched = ['tree', 'generated', 'scratch/home/.venvs'].filter((path) =>
    fs.lstatSync(join(folder, path), { throwIfNoEntry: false })?.isDirectory(),
  );
  const args = ['-rlIF', '--null', '-D', 'skip', '--', folder, ...searched];
  const found = await execa('grep', args, { cwd: folder, reject: false, env: { LC_ALL: 'C' } });
  return found.stdout
    .split('\0')
    .slice(0, -1)
    .map((path) => path.replace(/^generated/, 'tree'));
}

/**
 * Puts a layer in place, or completes a mounted one. It does so in the sandbox, so that it can follow
 * no symlink out of the checkout. Returns the output if that fails.
 */
export async function restoreLayer(
  { folder, relocate }: Layer,
  { sandbox, worktree, policy }: { sandbox: Sandbox; worktree: Worktree; policy: SandboxPolicy },
  signal: AbortSignal | undefined,
  { isMounted = false, withGenerated = false } = {},
): Promise<string | undefined> {
  // On macOS, -c makes clones, which take no room.
  const copy = (from: string, to: string): string =>
    `cp -PRpf${process.platform === 'darwin' ? 'c' : ''} ${quote(join(folder, from))}/. ${to}`;
  const steps = isMounted ? [] : [copy('tree', '.'), copy('scratch/home', '"$HOME"')];
  if (withGenerated && fs.readdirSync(join(folder, 'generated')).length > 0)
    steps.push(copy('generated', '.'));
  if (relocate.length > 0)
    steps.push(
      [process.execPath, '-e', relocateScript, folder, worktree.folder].map(quote).join(' '),
    );
  if (steps.length === 0) return undefined;
  const reading = { ...policy, readable: [...policy.readable, folder] };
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
