import { existsSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import type { MachineSettings } from '../core/settings.ts';
import { getRunFolder, getStoreFolder } from '../git/run-folder.ts';
import { readScreenshots, type Screenshot } from '../verify/pages.ts';
import { openRunStore } from './documents.ts';
import type { RunRecord } from './records.ts';

/** Lists the screenshots of a run's latest smoke check, while it works or after. */
export async function listScreenshots(
  machine: MachineSettings,
  run: RunRecord,
): Promise<Screenshot[]> {
  const { product, id } = run.status;
  if (!product?.pages.length || !existsSync(getStoreFolder(id))) return [];
  return readScreenshots(await openRunStore(machine, run));
}

/** Writes them to the run's folder, and returns their paths. */
export async function writeScreenshots(
  machine: MachineSettings,
  run: RunRecord,
): Promise<string[]> {
  const folder = join(getRunFolder(run.status.id), 'screenshots');
  const screenshots = await listScreenshots(machine, run);
  if (screenshots.length > 0) await mkdir(folder, { recursive: true });
  for (const { name, png } of screenshots) await writeFileAtomic(join(folder, name), png);
  return screenshots.map(({ name }) => join(folder, name));
}
