import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { shell, submit, write } from '../support/model-server.ts';
import { inTurn, team } from '../support/team.ts';
import { git, useWorld } from '../support/troupe.ts';

const world = useWorld();
// No command after the run has a key, and none starts a worker.
const printedBy = async (...args) => (await world.troupe(args)).stdout;
let run;

beforeAll(async () => {
  const script = team({ senior_engineer: inTurn([write('notes.txt', 'one\n'), shell('echo $((6 * 7))')], [submit()]) });
  const files = { 'pipeline.yaml': 'stages: [pm, senior_engineer]\n' };
  run = (await world.run(script, { files, requirement: 'Keep notes', args: ['--id', 'notes-app'] })).status;
});

test('list and status show the run, by the start of its id', async () => {
  expect(await printedBy('list')).toMatch(/^RUN .* REQUIREMENT\nnotes-app +untested +[\d-]+ [\d:]+ +- +<?\$[\d.]+ +Keep notes$/);
  expect(JSON.parse(await printedBy('status', 'notes', '--json'))).toEqual(run);
});

test('logs go down to each prompt, reply and command of a stage', async () => {
  const log = await printedBy('logs', '--stage', 'Senior-Engineer');
  expect(log).toMatch(/prompt:[\s\S]*Keep notes[\s\S]*run: command: echo \$\(\(6 \* 7\)\)[\s\S]*\b42\b[\s\S]*senior_engineer_2 done/);
  expect(log).not.toContain('pm_1');
});

test('show prints a document of the latest run, or says which there are', async () => {
  expect(await printedBy('show', 'diff')).toContain('+++ b/notes.txt');
  expect(await world.troupe(['show', 'notes-app', 'design'])).toMatchObject({ exitCode: 2, stderr: expect.stringMatching(/has no design.*prd/) });
});

test('delete removes the history and the store, and leaves the branch', async () => {
  expect(await printedBy('delete', '--older-than', '0')).toContain('Deleted notes-app');
  expect(existsSync(join(world.home, 'runs', 'notes-app'))).toBe(false);
  expect(git(run.repo, 'rev-parse', run.branch)).toBe(run.commit);
  while ((await world.troupe(['status', 'notes-app'])).exitCode !== 2);
});
