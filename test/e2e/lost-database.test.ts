import { existsSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { findDatabaseError } from '../../src/temporal/database.ts';
import { write } from '../support/model-server.ts';
import { slow } from '../support/slow.ts';
import { team } from '../support/team.ts';
import { delivered, git, useWorld } from '../support/troupe.ts';

const world = useWorld();

slow(test)(
  'a corrupt database is named, and the work of its runs can be had and deleted',
  async () => {
    let calls = 0;
    const { status } = await world.run(
      team({
        senior_engineer: () =>
          calls++ === 0
            ? [write('half.txt', 'half done')]
            : { status: 401, error: { message: 'No' } },
      }),
      { args: ['--mode', 'edit', '--id', 'lost'], cwd: world.repository({ 'README.md': 'Hi' }) },
    );
    expect(status.outcome).toBe('paused');
    await world.troupe(['server', 'stop']);
    const folder = join(world.home, 'temporal');
    for (const suffix of ['-wal', '-shm'])
      rmSync(join(folder, `history.db${suffix}`), { force: true });
    writeFileSync(join(folder, 'history.db'), Buffer.alloc(100_000, 7));

    expect((await world.troupe(['list'])).stderr).toMatch(/history\.db, is corrupt[^]*recover`/);

    const [recovered] = (await world.troupe(['recover', '--json'])).status;
    expect(delivered(recovered, 'half.txt')).toBe('half done');
    expect(readdirSync(folder).filter((name) => name.startsWith('unusable-'))).toHaveLength(1);

    // The database is now gone, as if the user had deleted it.
    for (const args of [['list'], ['status', 'lost']])
      expect((await world.troupe(args)).stderr).toContain('Temporal has no history of lost');
    expect((await world.troupe(['delete', 'lost'])).stdout).toContain('on the branch troupe/lost');
    expect(existsSync(join(world.home, 'runs/lost'))).toBe(false);
    expect(git(status.repo, 'branch', '--list', 'troupe/*')).toBe('  troupe/lost');
  },
);

test.each([
  [
    'SQL logic error: no such table: current_chasm_executions (1)',
    /another version of the Temporal CLI/,
  ],
  ['SQL logic error: no such column: data_encoding (1)', /another version of the Temporal CLI/],
  ['database disk image is malformed (11)', /is corrupt/],
])('the cause of "%s" is named', (message, cause) => {
  expect(findDatabaseError(message, '/home').message).toMatch(cause);
});

test('another failure is not blamed on the database', () => {
  expect(findDatabaseError('bind: address already in use', '/home')).toBeUndefined();
});
