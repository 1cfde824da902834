import { execFile } from 'node:child_process';
import { basename, dirname, resolve } from 'node:path';
import { promisify } from 'node:util';
import { getErrorMessage, type Notify, UserError } from '../core/errors.ts';
import { type Archive, installArchives } from '../environment/archives.ts';
import { findOnPath, findOrInstall, getCachedProgramPath } from '../environment/programs.ts';

/**
 * The oldest CLI that applies all of the settings in dev-server.ts: earlier ones ignore
 * `--sqlite-pragma`. The server's version is the one to compare, since some builds, such as
 * conda-forge's, give their own as 0.0.0.
 */
const minVersion = { cli: '1.1.1', server: '1.25.1' };
const versionTimeoutMilliseconds = 10_000;

/**
 * Finds the Temporal CLI: the one that the user named, else from PATH, troupe's cache, conda-forge
 * or Temporal's own release. Unless `allowOld` is set, one that is too old is refused if the user
 * named it, and skipped if it is on PATH.
 */
export async function findTemporalCli(
  setting: string | undefined,
  notify?: Notify,
  { allowOld = false } = {},
): Promise<string> {
  const named = process.env.TROUPE_TEMPORAL_BIN || setting;
  const path = await (named ? findNamedCli(named) : findOnPath('temporal'));
  if (!path) return findOrInstallOwnCli(notify);

  const problem = allowOld ? undefined : await checkVersion(path);
  if (!problem) return path;
  if (named) {
    throw new UserError(
      `${describeSource()} names a program that cannot be used. ${problem}\n` +
        'Upgrade it (https://docs.temporal.io/cli), or remove that setting and troupe will get a copy of its own.',
    );
  }
  return findOrInstallOwnCli(notify).catch((error: unknown) => {
    throw new UserError(`${problem}\n${getErrorMessage(error)}`);
  });
}

async function findNamedCli(named: string): Promise<string> {
  const path = await (named.includes('/')
    ? findOnPath(basename(named), dirname(resolve(named)))
    : findOnPath(named));
  if (path) return path;
  throw new UserError(
    `${describeSource()} names ${named}, which is not a program. Point it at the Temporal CLI, or remove it.`,
  );
}

function describeSource(): string {
  return process.env.TROUPE_TEMPORAL_BIN ? 'TROUPE_TEMPORAL_BIN' : 'The setting temporal.bin';
}

/**
 * Returns a message if the CLI is too old. A program that reports no version passes, since its
 * failure to start says more about what is wrong.
 */
async function checkVersion(path: string): Promise<string | undefined> {
  const { PATH, HOME } = process.env;
  const { stdout } = await promisify(execFile)(path, ['--version'], {
    env: { PATH, HOME },
    timeout: versionTimeoutMilliseconds,
    killSignal: 'SIGKILL',
  }).catch(() => ({ stdout: '' }));
  const server = /\(server (\d+\.\d+\.\d+)/i.exec(stdout)?.[1];
  if (!server || server.localeCompare(minVersion.server, 'en', { numeric: true }) >= 0)
    return undefined;
  return (
    `The Temporal CLI at ${path} is too old: it has server ${server}, ` +
    `and troupe needs CLI ${minVersion.cli} (server ${minVersion.server}) or later.`
  );
}

async function findOrInstallOwnCli(notify?: Notify): Promise<string> {
  const found = await findOrInstall('temporal', 'temporalio-cli', notify, { skipPath: true });
  if (found) return found;

  const release = getOfficialRelease();
  notify?.(`Downloading the Temporal CLI from ${release.url} (first time only)`);
  await installRelease(release, getCachedProgramPath('temporal'));
  return getCachedProgramPath('temporal');
}

const pinnedVersion = '1.7.0';
const checksums: Record<string, string> = {
  linux_amd64: '8b5de72e622f4ae062d0d5d948ca398de6212d63b2f25766a1cb810a3dc2d0ed',
  linux_arm64: 'f78d8cf0353b4e04c9024f11e66eaba372f07efe9956de0f41cf03bd31c302f3',
  darwin_amd64: 'a289156e464bdbb667a125b5e94abeab98a74814771ea4828731970cab4e907c',
  darwin_arm64: '88a59ea7b1a51309a873e2a914360865123d5b36528d55f8d7c34c6d79007fda',
};
const alternatives =
  'Put a current Temporal CLI on PATH (https://docs.temporal.io/cli), set TROUPE_TEMPORAL_BIN to it, or set TEMPORAL_ADDRESS to a cluster.';

export function getOfficialRelease(
  platform: string = process.platform,
  arch: string = process.arch,
): Archive {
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

/** Downloads a release's program to `destination`. */
export async function installRelease(release: Archive, destination: string): Promise<void> {
  try {
    await installArchives([release], 'temporal', destination);
  } catch (error) {
    throw new UserError(
      `Could not install the Temporal CLI from ${release.url}: ${getErrorMessage(error)}\n${alternatives}`,
    );
  }
}
