import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { shell, submit, write } from '../support/model-server.ts';
import { slow } from '../support/slow.ts';
import { inTurn, team } from '../support/team.ts';
import { git, useWorld } from '../support/troupe.ts';
import { until } from '../support/waiting.ts';

const world = useWorld();
// No command after the run has a key, and none starts a worker.
const printedBy = async (...args) => (await world.troupe(args)).stdout;
let run, progress;

beforeAll(async () => {
  const script = team({
    senior_engineer: inTurn([write('notes.txt', 'one\n'), shell('echo $((6 * 7))')], [submit()]),
  });
  const files = { 'pipeline.yaml': 'stages: [pm, senior_engineer]\n' };
  ({ status: run, stderr: progress } = await world.run(script, {
    files,
    requirement: 'Keep notes',
    args: ['--id', 'notes-app'],
  }));
});

test('piped progress tells of the start and the end of each stage', () => {
  expect(progress.match(/^\[\w+\] (started|done)/gm)).toEqual([
    '[pm] started',
    '[pm] done',
    '[senior_engineer] started',
    '[senior_engineer] done',
  ]);
});

test('list and status show the run, by the start of its id', async () => {
  expect(await printedBy('list')).toMatch(
    /^RUN .* REQUIREMENT\nnotes-app +untested +[\d-]+ [\d:]+ +- +<?\$[\d.]+ +Keep notes$/,
  );
  expect(JSON.parse(await printedBy('status', 'notes', '--json'))).toEqual(run);
});

test('logs go down to each prompt, reply and command of a stage', async () => {
  const log = await printedBy('logs', '--stage', 'Senior-Engineer');
  expect(log).toMatch(
    /prompt:[\s\S]*Keep notes[\s\S]*run: command: echo \$\(\(6 \* 7\)\)[\s\S]*\b42\b[\s\S]*senior_engineer_2 done/,
  );
  expect(log).not.toContain('pm_1');
});

slow(test)('show prints a document of the latest run, or says which there are', async () => {
  expect(await printedBy('show', 'diff')).toContain('+++ b/notes.txt');
  expect(await world.troupe(['show', 'notes-app', 'design'])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringMatching(/has no design.*prd/),
  });
});

slow(test)(
  'with no run named, the latest of the repository around the folder goes before a later one elsewhere',
  async () => {
    await world.run(team(), {
      files: { 'pipeline.yaml': 'stages: [pm]\n' },
      args: ['--id', 'elsewhere'],
    });
    const idIn = async (cwd) => (await world.troupe(['status', '--json'], { cwd })).status.id;
    expect(await Promise.all([run.repo, dirname(run.repo), world.folder()].map(idIn))).toEqual([
      'notes-app',
      'notes-app',
      'elsewhere',
    ]);
  },
);

test('delete removes the history and the store, and leaves the branch', async () => {
  expect(await printedBy('delete', '--older-than', '0')).toContain('Deleted notes-app');
  expect(existsSync(join(world.home, 'runs', 'notes-app'))).toBe(false);
  expect(git(run.repo, 'rev-parse', run.branch)).toBe(run.commit);
  // Temporal deletes a history in the background.
  await until(async () => (await world.troupe(['status', 'notes-app'])).exitCode === 2);
});
