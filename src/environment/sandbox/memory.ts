import { execFile } from 'node:child_process';
import { readdirSync, readFileSync, statfsSync, statSync } from 'node:fs';
import { promisify } from 'node:util';

/** The bytes of memory that a process and its descendants hold. */
export async function measureMemory(pid: number): Promise<number> {
  if (process.platform !== 'linux') {
    const listing = promisify(execFile)('/bin/ps', ['-A', '-o', 'pid=,ppid=,rss=']);
    return sumPsMemory((await listing.catch(() => ({ stdout: '' }))).stdout, pid);
  }
  const tree = new Set([pid]);
  for (const parent of tree) for (const child of listChildren(parent)) tree.add(child);
  const pids = [...tree];
  const held = pids.reduce((sum, each) => sum + readAnonymousBytes(each), 0);
  return held + Math.max(...pids.slice(-3).map(measureMemoryFolders));
}

/** Adds up the rows of `ps -o pid=,ppid=,rss=` for a process and its descendants. */
export function sumPsMemory(table: string, root: number): number {
  const rows = table.split('\n').map((row) => row.trim().split(/\s+/).map(Number));
  const tree = new Set([root]);
  let bytes = 0;
  for (const ancestor of tree) {
    for (const [pid, parent, kilobytes = 0] of rows) {
      if (pid === ancestor) bytes += kilobytes * 1024;
      else if (pid && parent === ancestor) tree.add(pid);
    }
  }
  return bytes;
}

function listChildren(pid: number): number[] {
  return readOr([], () => readdirSync(`/proc/${pid}/task`)).flatMap((thread) =>
    readOr('', () => readFileSync(`/proc/${pid}/task/${thread}/children`, 'utf8'))
      .split(' ')
      .filter(Boolean)
      .map(Number),
  );
}

/** Mapped files are left out: processes share them, and the kernel can drop them. */
function readAnonymousBytes(pid: number): number {
  const status = readOr('', () => readFileSync(`/proc/${pid}/status`, 'utf8'));
  return Number(/^RssAnon:\s*(\d+)/m.exec(status)?.[1] ?? 0) * 1024;
}

/** The folders that bubblewrap keeps in memory. */
const memoryFolders = ['/tmp', '/var/tmp', '/dev/shm'];

/** What the private memory folders of a process hold. Nothing, if it is not in a sandbox. */
function measureMemoryFolders(pid: number): number {
  const measure = (folder: string): number => {
    const inside = `/proc/${pid}/root${folder}`;
    if (statSync(inside).dev === statSync(folder).dev) return 0;
    const { blocks, bfree, bsize } = statfsSync(inside);
    return (blocks - bfree) * bsize;
  };
  return memoryFolders.reduce((sum, folder) => sum + readOr(0, () => measure(folder)), 0);
}

/** A process can end while it is being read. */
function readOr<Value>(fallback: Value, read: () => Value): Value {
  try {
    return read();
  } catch {
    return fallback;
  }
}
