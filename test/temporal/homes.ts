import { mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { stopEmbeddedServer } from '../../src/temporal/embedded-server.ts';

const homes: string[] = [];

/** Makes a home and turns TROUPE_HOME to it. `folder` is where its server keeps its files. */
export function useNewHome() {
  const home = realpathSync(mkdtempSync(join(tmpdir(), 'troupe home é-')));
  homes.push(home);
  process.env.TROUPE_HOME = home;
  process.env.TEMPORAL_CONFIG_FILE = join(home, 'temporal.toml');
  delete process.env.TEMPORAL_ADDRESS;
  delete process.env.TEMPORAL_PROFILE;
  const folder = join(home, 'temporal');
  mkdirSync(folder);
  return { home, folder };
}

export async function removeHomes() {
  for (const home of homes.splice(0)) {
    process.env.TROUPE_HOME = home;
    await stopEmbeddedServer();
    rmSync(home, { recursive: true, force: true });
  }
}

export async function until(condition: () => unknown) {
  while (!(await condition())) await sleep(20);
}
