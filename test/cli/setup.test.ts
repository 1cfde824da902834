import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { shell, submit, writeAll } from '../support/model-server.ts';
import { packageJson } from '../support/projects.ts';
import { exhaustive, slow } from '../support/slow.ts';
import { team } from '../support/team.ts';
import { trail, useWorld } from '../support/troupe.ts';

const world = useWorld();

const withTest = (expression, scripts = {}) => ({
  ...packageJson({ type: 'module', scripts: { test: 'node --test', ...scripts } }),
  'test/a.test.js': `import assert from 'node:assert'; import test from 'node:test';
test('works', () => assert.ok(${expression}));\n`,
});
const needsVariable = { ...withTest('process.env.RATE'), 'README.md': 'Test with RATE=2.\n' };
const commands = { install: [], test: ['npm test'], env: ['RATE=2'] };
const setUp = (repo, options, ...args) =>
  world.troupe(['setup', '--repo', repo, '--json', ...args], options);

test('with no key, it prints the detected commands and the counts, and leaves nothing', async () => {
  const cwd = world.repository(withTest('true', { lint: 'true' }));
  const { exitCode, stdout } = await world.troupe(['setup'], { cwd });
  expect(stdout).toMatch(/test +npm test\n +check +npm run lint +\(passed\)[^]+Tests: 1\/1 passed/);
  expect(exitCode).toBe(0);
  expect(readdirSync(join(world.home, 'runs'))).toEqual([]);
  expect(readdirSync(join(world.home, 'setups'))).toEqual([expect.stringMatching(/\.lock$/)]);
});

test('a failing test gives exit code 1 and its error', async () => {
  const { exitCode, status } = await setUp(world.repository(withTest("0, 'no rate'")));
  expect(exitCode).toBe(1);
  expect(status).toMatchObject({ passed: false, tests: { passed: 0, failed: 1 } });
  expect(status.error).toContain('no rate');
});

slow(test)('a failing check gives exit code 1 and all of its output', async () => {
  const repo = world.repository(withTest('true', { lint: 'seq 4000; exit 1' }));
  const { exitCode, stdout } = await world.troupe(['setup', '--repo', repo]);
  expect(exitCode).toBe(1);
  expect(stdout).toContain('\n2000\n');
});

test('a folder that is no repository is refused', async () => {
  const { exitCode, stderr } = await setUp(world.folder());
  expect(exitCode).toBe(2);
  expect(stderr).toContain('is not in a git repository');
});

exhaustive(test)("the agent's commands are remembered, and work as config.yaml", async () => {
  const repo = world.repository(needsVariable);
  const model = await world.model(team({ setup: [submit(commands)] }));
  const { status } = await setUp(repo, { model });
  expect(status).toMatchObject({ passed: true, source: 'agent', usage: { calls: 1 } });
  expect(model.requests.map(({ stage }) => stage)).toEqual(['setup']);

  expect((await setUp(repo)).status).toMatchObject({ passed: true, source: 'agent' });
  const copy = world.repository({ ...needsVariable, 'config.yaml': stringify(status.config) });
  expect((await setUp(copy)).status).toMatchObject({ passed: true, source: 'settings' });
});

slow(test)('after kill -9, only the call in flight is made again', async () => {
  const repo = world.repository(needsVariable);
  let child;
  const model = await world.model(({ turn }) => {
    if (turn === 0) return [shell('npm test')];
    child?.kill('SIGKILL');
    return [submit(commands)];
  });
  child = world.start(['setup', '--repo', repo], { model });
  await child;
  child = undefined;
  expect((await setUp(repo, { model })).exitCode).toBe(0);
  expect(model.requests.map(({ turn }) => turn)).toEqual([0, 1, 1]);
});

exhaustive(test)('in a run, the agent shows as a step, and a retry asks it again', async () => {
  let reply = submit({ blocked: 'No idea.' });
  const edit = [...writeAll({ 'NOTE.md': 'A note.\n' }), submit()];
  const run = await world.run(team({ setup: () => [reply], senior_engineer: edit }), {
    cwd: world.repository(needsVariable),
    args: ['--mode', 'edit'],
  });
  expect(run.status.pause).toMatchObject({ kind: 'failing-tests', key: 'start' });
  expect(run.status.usage.calls).toBe(1);

  reply = submit(commands);
  const { status } = await run.next('retry', '--json');
  expect(status.outcome).toBe('green');
  expect(trail(status).slice(0, 2)).toEqual(['setup(failed)', 'setup']);
  expect((await run.next('logs', '--stage', 'setup')).stdout).toContain('RATE');
});
