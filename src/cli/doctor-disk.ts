import { existsSync } from 'node:fs';
import { readdir, statfs } from 'node:fs/promises';
import { join } from 'node:path';
import { formatBytes, getFreeBytes, measureFolders } from '../core/disk.ts';
import { getCacheFolder, getHomeFolder } from '../core/paths.ts';
import { stateFolderNames } from '../core/private-folders.ts';
import { pluralize } from '../core/text.ts';
import { defaultCacheGigabytes, readPrunedBytes } from '../environment/cache-pruning.ts';
import { getRunsFolder, isRunId } from '../git/run-folder.ts';

const minComfortableBytes = 500 * 2 ** 20;
/** `du` can take most of a minute over a full cache. */
const cacheTimeoutMilliseconds = 2000;

/** Says what troupe holds on disk, and warns if little is free. */
export async function checkDisk(
  maxCacheGigabytes: number = defaultCacheGigabytes,
): Promise<{ status: 'ok' | 'warning'; detail: string }> {
  const [home, cache] = [getHomeFolder(), getCacheFolder()];
  const state = stateFolderNames.map((name) => join(home, name));
  const [sizes, ofCache] = await Promise.all([
    measureFolders(state),
    measureFolders([cache], cacheTimeoutMilliseconds),
  ]);
  const format = (folders: string[]): string =>
    formatBytes(folders.reduce((sum, folder) => sum + (sizes.get(folder) ?? 0), 0));
  const runs = (await readdir(getRunsFolder()).catch(() => [])).filter(isRunId);
  const lines = [
    `${format(state)} in ${home}, of which ${format([getRunsFolder()])} for ${pluralize(runs.length, 'run')}` +
      (runs.length > 0 ? ' (`troupe delete --older-than DAYS` frees it)' : ''),
    `${describeCacheSize(existsSync(cache) ? ofCache.get(cache) : 0)} in ${cache}, whose installs are pruned to ${maxCacheGigabytes} GB`,
  ];

  const warnings: string[] = [];
  for (const folder of [home, cache].filter((each) => existsSync(each))) {
    const free = getFreeBytes(await statfs(folder));
    if (free < minComfortableBytes)
      warnings.push(`The disk that holds ${folder} is nearly full: ${formatBytes(free)} free.`);
  }
  return {
    status: warnings.length > 0 ? 'warning' : 'ok',
    detail: [...lines, ...warnings].join('\n'),
  };
}

function describeCacheSize(measured: number | undefined): string {
  if (measured !== undefined) return formatBytes(measured);
  const earlier = readPrunedBytes();
  return earlier ? `${formatBytes(earlier)} at the last pruning` : 'More than is quick to measure';
}
