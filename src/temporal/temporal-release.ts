import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdir, mkdtemp, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { getErrorMessage, UserError } from '../core/errors.ts';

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
const otherWays =
  'Put the Temporal CLI on PATH (https://docs.temporal.io/cli), set TROUPE_TEMPORAL_BIN to it, or set TEMPORAL_ADDRESS to a cluster.';

export function officialRelease(
  platform: string = process.platform,
  arch: string = process.arch,
): Release {
  const target = `${platform}_${arch === 'x64' ? 'amd64' : arch}`;
  const sha256 = checksums[target];
  if (!sha256)
    throw new UserError(
      `troupe knows no Temporal release for ${platform} on ${arch}.\n${otherWays}`,
    );
  const archive = `temporal_cli_${pinnedVersion}_${target}.tar.gz`;
  return {
    url: `https://github.com/temporalio/cli/releases/download/v${pinnedVersion}/${archive}`,
    sha256,
  };
}

/** Nothing is unpacked before its checksum has matched, and `destination` appears whole or not at all. */
export async function installRelease(release: Release, destination: string): Promise<void> {
  try {
    const archive = await download(release);
    await unpack(archive, destination);
  } catch (error) {
    const cause = error instanceof Error && error.cause ? error.cause : error;
    throw new UserError(
      `Could not install the Temporal CLI from ${release.url}: ${getErrorMessage(cause)}\n${otherWays}`,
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
