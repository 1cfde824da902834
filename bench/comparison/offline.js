import { spawnSync } from 'node:child_process';
import { importSource } from '../support/source.js';

export const isOffline = process.env.BENCH_OFFLINE === '1';

/** Runs this command again with no network but a loopback of its own, since peers try to download things. Gives its exit code. */
export async function runAgainOffline() {
  const { findOrInstall } = await importSource('workspace/programs.ts');
  const { findTemporalCli } = await importSource('temporal/temporal-cli.ts');
  const bubblewrap =
    process.platform === 'linux' && (await findOrInstall('bwrap', 'bubblewrap', console.error));
  if (!bubblewrap)
    throw new Error(
      'The peers run in a network namespace, which needs Linux and bubblewrap. Try --tools troupe.',
    );

  const env = {
    ...process.env,
    BENCH_OFFLINE: '1',
    TROUPE_TEMPORAL_BIN: await findTemporalCli(undefined, console.error),
  };
  const isolation = ['--dev-bind', '/', '/', '--unshare-net', '--die-with-parent'];
  return (
    spawnSync(bubblewrap, [...isolation, '--', ...process.argv], { env, stdio: 'inherit' })
      .status ?? 1
  );
}
