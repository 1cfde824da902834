import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdir, mkdtemp, rename, rm, writeFile } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { getErrorMessage, type Notify, UserError } from '../core/errors.ts';
import { findOnPath, findOrInstall, getCachedProgramPath } from '../environment/programs.ts';

/** The Temporal CLI: the one that the user named, else from PATH, troupe's cache, conda-forge or Temporal's own release. */
export async function findTemporalCli(
  setting: string | undefined,
  notify?: Notify,
): Promise<string> {
  const named = process.env.TROUPE_TEMPORAL_BIN || setting;
  if (named) return findNamedCli(named);

  const found = await findOrInstall('temporal', 'temporalio-cli', notify);
  if (found) return found;

  const release = getOfficialRelease();
  notify?.(`Downloading the Temporal CLI from ${release.url} (first time only)`);
  await installRelease(release, getCachedProgramPath('temporal'));
  return getCachedProgramPath('temporal');
}

async function findNamedCli(named: string): Promise<string> {
  const path = await (named.includes('/')
    ? findOnPath(basename(named), dirname(resolve(named)))
    : findOnPath(named));
  if (path) return path;
  const source = process.env.TROUPE_TEMPORAL_BIN
    ? 'TROUPE_TEMPORAL_BIN'
    : 'The setting temporal.bin';
  throw new UserError(
    `${source} names ${named}, which is not a program. Point it at the Temporal CLI, or remove it.`,
  );
}

export interface Release {
  /** A .tar.gz with `temporal` at its top. */
  url: string;
  sha256: string;
}

const pinnedVersion = '1.7.0';
const checksums: Record<string, string> = {
  linux_amd64: '8b5de72e622f4ae062d0d5d948ca398de6212d63b2f25766a1cb810a3dc2d0ed',
  linux_arm64: 'f78d8cf0353b4e04c9024f11e66eaba372f07efe9956de0f41cf03bd31c302f3',
  darwin_amd64: 'a289156e464bdbb667a125b5e94abeab98a74814771ea4828731970cab4e907c',
  darwin_arm64: '88a59ea7b1a51309a873e2a914360865123d5b36528d55f8d7c34c6d79007fda',
};
const downloadTimeoutMilliseconds = 10 * 60_000;
const alternatives =
  'Put the Temporal CLI on PATH (https://docs.temporal.io/cli), set TROUPE_TEMPORAL_BIN to it, or set TEMPORAL_ADDRESS to a cluster.';

export function getOfficialRelease(
  platform: string = process.platform,
  arch: string = process.arch,
): Release {
  const target = `${platform}_${arch === 'x64' ? 'amd64' : arch}`;
  const sha256 = checksums[target];
  if (!sha256)
    throw new UserError(
      `troupe knows no Temporal release for ${platform} on ${arch}.\n${alternatives}`,
    );
  const archive = `temporal_cli_${pinnedVersion}_${target}.tar.gz`;
  return {
    url: `https://github.com/temporalio/cli/releases/download/v${pinnedVersion}/${archive}`,
    sha256,
  };
}

/**
 * Downloads a release to `destination`, which appears whole or not at all. Nothing is unpacked
 * before its checksum has matched.
 */
export async function installRelease(release: Release, destination: string): Promise<void> {
  try {
    const archive = await download(release);
    await unpack(archive, destination);
  } catch (error) {
    const cause = error instanceof Error && error.cause ? error.cause : error;
    throw new UserError(
      `Could not install the Temporal CLI from ${release.url}: ${getErrorMessage(cause)}\n${alternatives}`,
    );
  }
}

async function download({ url, sha256 }: Release): Promise<Buffer> {
  const response = await fetch(url, { signal: AbortSignal.timeout(downloadTimeoutMilliseconds) });
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  const archive = Buffer.from(await response.arrayBuffer());
  const actual = createHash('sha256').update(archive).digest('hex');
  if (actual !== sha256) throw new Error(`its checksum is ${actual}, not ${sha256}`);
  return archive;
}

async function unpack(archive: Buffer, destination: string): Promise<void> {
  await mkdir(dirname(destination), { recursive: true });
  const scratch = await mkdtemp(`${destination}-download-`);
  try {
    await writeFile(join(scratch, 'release.tar.gz'), archive);
    await promisify(execFile)('tar', ['-xzf', 'release.tar.gz', '--no-same-owner', 'temporal'], {
      cwd: scratch,
    });
    await rename(join(scratch, 'temporal'), destination);
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}
