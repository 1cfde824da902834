/**
 * Keeps the cache of installs small. Each folder in it is one entry, whose modification time is its
 * last use. A process leases each entry that its commands use, and a leased entry is never removed.
 */
import { randomUUID } from 'node:crypto';
import {
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { statfs } from 'node:fs/promises';
import { basename, join, relative, sep } from 'node:path';
import { getFreeBytes, measureFolders, removeFolder } from '../core/disk.ts';
import { getCacheFolder, isWithin } from '../core/paths.ts';
import { toRealPath } from './sandbox/host.ts';
import type { SandboxPolicy } from './sandbox/sandbox.ts';

const hour = 3_600_000;
const maxUnusedMilliseconds = 30 * 24 * hour;
/** Covers an entry that has been found or is being built, and that no command has leased yet. */
const minUnusedMilliseconds = hour;
/** A worker can live for months, and must not hold all that it ever used. */
const maxLeaseMilliseconds = 7 * 24 * hour;
const intervalMilliseconds = 6 * hour;
export const defaultCacheGigabytes = 10;
/** Enough for a large install. */
const roomBytes = 5 * 2 ** 30;

const getInstallsFolder = (): string => join(getCacheFolder(), 'installs');
const getLeasesFolder = (): string => join(getCacheFolder(), 'leases');
const getStampPath = (): string => join(getCacheFolder(), 'pruned');
const getTrashFolder = (): string => join(getCacheFolder(), 'trash');

/** Leases, for this process, the entries that a command is about to use. */
export function leaseCacheEntries({ readable, writable, mounts }: SandboxPolicy): void {
  const installs = toRealPath(getInstallsFolder());
  const names = [...readable, ...writable, ...mounts.map(({ source }) => source)]
    .filter((path) => path.includes(`${sep}installs${sep}`))
    .map(toRealPath)
    .filter((path) => isWithin(path, installs))
    .map((path) => relative(installs, path).split(sep)[0]);
  try {
    for (const name of new Set(names)) {
      mkdirSync(getLeasesFolder(), { recursive: true });
      writeFileSync(join(getLeasesFolder(), `${process.pid}-${name}`), '');
    }
  } catch {
    // The cache is read-only or its disk is full. The entry's recent use still protects it.
  }
}

let lastAttempt = 0;

/** Prunes in the background, unless that was done in the last few hours. */
export function pruneCacheIfDue(maxGigabytes: number = defaultCacheGigabytes): void {
  if (Date.now() - lastAttempt < intervalMilliseconds) return;
  lastAttempt = Date.now();
  const stamp = getStampPath();
  if (getIdleTime(stamp) < intervalMilliseconds) return;
  // Stamped afterwards, so that a short command leaves the rest to the next one.
  pruneCache(maxGigabytes * 2 ** 30)
    .then((bytes) => writeFileSync(stamp, `${bytes}`))
    .catch(() => undefined);
}

/** Prunes now if the disk is nearly full, by as much as is lacking. */
export async function makeRoomInCache(wanted: number = roomBytes): Promise<void> {
  const lacking = wanted - getFreeBytes(await statfs(getInstallsFolder()));
  if (lacking > 0) await pruneCache(Infinity, lacking);
}

/** Returns the size of the installs after they were last pruned, or 0 if that is not known. */
export function readPrunedBytes(): number {
  return existsSync(getStampPath()) ? Number(readFileSync(getStampPath(), 'utf8')) : 0;
}

/**
 * Removes the entries unused for a month, and then the least recently used ones until the rest fit
 * `maxBytes` and `freedBytes` are gone. Returns the size left.
 */
export async function pruneCache(maxBytes: number, freedBytes = 0): Promise<number> {
  const entries = listFolder(getInstallsFolder()).filter((path) =>
    lstatSync(path, { throwIfNoEntry: false })?.isDirectory(),
  );
  const sizes = await measureFolders(entries);
  let total = [...sizes.values()].reduce((sum, bytes) => sum + bytes, 0);
  const limit = Math.min(maxBytes, total - freedBytes);

  // Nothing is awaited from here to the last rename, which keeps what was read current.
  const leased = listLeasedEntries();
  const oldestFirst = entries
    .map((path) => ({ path, idle: getIdleTime(path) }))
    .filter(({ path }) => existsSync(path) && !leased.has(basename(path)))
    .sort((a, b) => b.idle - a.idle);
  for (const { path, idle } of oldestFirst) {
    if (idle < (total > limit ? minUnusedMilliseconds : maxUnusedMilliseconds)) break;
    moveToTrash(path);
    total -= sizes.get(path) ?? 0;
  }
  for (const link of listFolder(getInstallsFolder()))
    if (!existsSync(link)) rmSync(link, { force: true });

  // The cache of troupe 0.1.0, which marked no use.
  const legacy = join(getCacheFolder(), 'dependencies');
  if (
    existsSync(legacy) &&
    listFolder(legacy).every((path) => getIdleTime(path) > maxUnusedMilliseconds)
  )
    moveToTrash(legacy);
  for (const path of listFolder(getTrashFolder())) await removeFolder(path);
  return total;
}

/** Lists the names of the leased entries, and removes the leases that have ended. */
function listLeasedEntries(): Set<string> {
  const names = new Set<string>();
  for (const lease of listFolder(getLeasesFolder())) {
    const [, pid, name = ''] = /^(\d+)-(.*)$/.exec(basename(lease)) ?? [];
    if (isRunning(Number(pid)) && getIdleTime(lease) < maxLeaseMilliseconds) names.add(name);
    else rmSync(lease, { force: true });
  }
  return names;
}

/** Renames the folder away, so that nobody can find half of it. */
function moveToTrash(folder: string): void {
  mkdirSync(getTrashFolder(), { recursive: true });
  renameSync(folder, join(getTrashFolder(), randomUUID()));
}

function getIdleTime(path: string): number {
  return Date.now() - (lstatSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0);
}

function listFolder(folder: string): string[] {
  return existsSync(folder) ? readdirSync(folder).map((name) => join(folder, name)) : [];
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}
