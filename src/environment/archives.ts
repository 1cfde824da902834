import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';

/** A pinned download: a .tar.gz, or a .conda package. */
export interface Archive {
  url: string;
  sha256: string;
}

const downloadTimeoutMilliseconds = 10 * 60_000;

/**
 * Unpacks archives into one folder, and moves the path `member` of it to `destination`, which
 * appears whole or not at all. Nothing is unpacked before its checksum has matched.
 */
export async function installArchives(
  archives: Archive[],
  member: string,
  destination: string,
): Promise<void> {
  const tars = await Promise.all(archives.map(downloadTar));
  await mkdir(dirname(destination), { recursive: true });
  const scratch = await mkdtemp(`${destination}-download-`);
  try {
    const cwd = join(scratch, 'files');
    await mkdir(cwd);
    for (const tar of tars) {
      await writeFile(join(scratch, 'archive'), tar);
      await promisify(execFile)('tar', ['-xf', '../archive', '--no-same-owner'], { cwd });
    }
    await rename(join(cwd, member), destination).catch((error: unknown) => {
      // Another command may have installed it meanwhile.
      if (!existsSync(destination)) throw error;
    });
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}

async function downloadTar({ url, sha256 }: Archive): Promise<Uint8Array> {
  const signal = AbortSignal.timeout(downloadTimeoutMilliseconds);
  const response = await fetch(url, { signal }).catch((error: Error) => {
    throw error.cause ?? error;
  });
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  const archive = new Uint8Array(await response.arrayBuffer());
  const actual = createHash('sha256').update(archive).digest('hex');
  if (actual !== sha256) throw new Error(`its checksum is ${actual}, not ${sha256}`);
  return url.endsWith('.conda') ? extractCondaTar(archive) : archive;
}

/** A .conda package is a zip file whose `pkg-*.tar.zst` holds the installed files. */
async function extractCondaTar(archive: Uint8Array): Promise<Uint8Array> {
  const [{ unzipSync }, { decompress }] = await Promise.all([import('fflate'), import('fzstd')]);
  const [tar] = Object.values(
    unzipSync(archive, { filter: ({ name }) => name.startsWith('pkg-') }),
  );
  if (!tar) throw new Error('it is not a conda package');
  return decompress(tar);
}
