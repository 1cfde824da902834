import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { submit, write } from '../support/model-server.ts';
import { slow } from '../support/slow.ts';
import { team } from '../support/team.ts';
import { delivered, useWorld } from '../support/troupe.ts';
import { heldOnce, printed } from '../support/waiting.ts';

const diskBytes = 32 * 2 ** 20;
const mountDisk = (folder) =>
  spawnSync('mount', ['-t', 'tmpfs', '-o', `size=${diskBytes}`, 'tmpfs', folder]).status === 0;
const unmount = (folder) => spawnSync('umount', ['-l', folder]);

function mayMount() {
  const folder = mkdtempSync(join(tmpdir(), 'troupe-disk-'));
  const isMounted = mountDisk(folder);
  unmount(folder);
  rmdirSync(folder);
  return isMounted;
}

(mayMount() ? describe : describe.skip)(
  'with the home on a small disk (needs the right to mount a tmpfs)',
  () => {
    const world = useWorld();

    test('a server that cannot start on a full disk says so', async () => {
      const home = world.folder();
      mountDisk(home);
      try {
        expect(() => writeFileSync(join(home, 'filler'), Buffer.alloc(diskBytes + 1))).toThrow(
          'ENOSPC',
        );
        const { stderr } = await world.troupe(['ui', '--no-open'], { env: { TROUPE_HOME: home } });
        expect(stderr).toMatch(/^The disk that holds .* is full\. Free some space/);
      } finally {
        unmount(home);
      }
    });

    slow(test)(
      'a reply that arrives while the disk is full is kept, and the run continues once there is space',
      async () => {
        mkdirSync(world.home);
        mountDisk(world.home);
        try {
          const held = heldOnce([write('kept.txt', 'kept'), submit()]);
          const model = await world.model(team({ senior_engineer: held.part }));
          const run = world.start(['run', 'Keep it', '--mode', 'edit', '--json'], {
            cwd: world.folder(),
            model,
          });
          const waiting = printed(run, /The disk that holds .* is full/);
          await held.reached;
          const filler = join(world.home, 'filler');
          expect(() => writeFileSync(filler, Buffer.alloc(diskBytes))).toThrow('ENOSPC');
          held.release();
          await waiting;
          rmSync(filler);

          const status = JSON.parse((await run).stdout);
          expect(status.outcome).toBe('untested');
          expect(delivered(status, 'kept.txt')).toBe('kept');
          expect(held.asked).toBe(1);
        } finally {
          await world.troupe(['server', 'stop']);
          unmount(world.home);
        }
      },
    );
  },
);
