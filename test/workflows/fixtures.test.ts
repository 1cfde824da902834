import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { Worker } from '@temporalio/worker';
import { withClient } from '../support/histories.ts';
import { submit } from '../support/model-server.ts';
import { team } from '../support/team.ts';
import { createWorld, delivered, trail } from '../support/troupe.ts';
import { workflowOptions } from './support.ts';

// What earlier releases left, as recorded by scripts/record-fixtures.js. If a test here fails, fix the code and not the fixture.

const fixtures = join(import.meta.dirname, '../fixtures');
const releases = readdirSync(fixtures).filter((name) => /^\d+\./.test(name));

describe.each(releases)('from release %s', (release) => {
  const folder = join(fixtures, release);

  test('every history replays', async () => {
    const files = readdirSync(folder).filter((name) => name.endsWith('.json.gz'));
    const read = (file) => JSON.parse(gunzipSync(readFileSync(join(folder, file))));
    const histories = files.map((file) => ({ workflowId: file, history: read(file) }));
    const replayed = [];
    for await (const { workflowId, error } of Worker.runReplayHistories(
      workflowOptions,
      histories,
    )) {
      replayed.push([workflowId, error?.message]);
    }
    expect(replayed).toEqual(files.map((file) => [file, undefined]));
    expect(files).not.toEqual([]);
  });

  test('a paused run opens, and a bare retry signal, as the Web UI sends it, continues it from where it stopped', async () => {
    const world = createWorld();
    try {
      execFileSync('tar', ['-xzf', join(folder, 'paused-home.tar.gz'), '--no-same-owner'], {
        cwd: world.root,
      });
      const repo = join(world.root, 'repo');
      const target = join(world.home, 'runs', 'paused', 'target.json');
      writeFileSync(target, JSON.stringify({ ...JSON.parse(readFileSync(target, 'utf8')), repo }));
      expect((await world.troupe(['logs', 'paused'])).stdout).toMatch(
        /write_file: path: src\/add.js[\s\S]*== paused/,
      );

      await withClient(world, (client) => client.workflow.getHandle('paused').signal('retry'));
      const model = await world.model(team({ senior_engineer: [submit()] }));
      const { status } = await world.troupe(['resume', 'paused', '--json'], { model });
      expect(status.outcome).toBe('green');
      expect(trail(status)).toEqual([
        'qa_write',
        'senior_engineer(failed)',
        'senior_engineer',
        'test_fix:APPROVED',
      ]);
      expect(model.requests.map(({ turn }) => turn)).toEqual([1]);
      expect(delivered({ ...status, repo }, 'src/add.js')).toContain('a + b');
    } finally {
      await world.close();
    }
  });
});
