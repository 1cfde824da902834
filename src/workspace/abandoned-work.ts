import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { workFolder } from './run-folder.ts';
import { removeFolder } from './workbench.ts';

/** Removes the worktrees that killed processes left. What cannot be removed now goes when the run is deleted. */
export async function removeAbandonedWork(id: string): Promise<void> {
  const folder = workFolder(id);
  const names = await readdir(folder).catch(() => []);
  // Each is named for the process that made it.
  const abandoned = names.filter((name) => !isRunning(Number.parseInt(name)));
  await Promise.allSettled(abandoned.map((name) => removeFolder(join(folder, name))));
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}
