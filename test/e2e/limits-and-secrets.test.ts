import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { serve } from '../environment/sandbox/support.ts';
import { readHistory } from '../support/histories.ts';
import { shell, submit, write, writeAll } from '../support/model-server.ts';
import { refuse } from '../support/refusals.ts';
import { slow } from '../support/slow.ts';
import { calculator, inTurn, team } from '../support/team.ts';
import { apiKey, useWorld } from '../support/troupe.ts';

const world = useWorld();

slow(test)('a requirement of 1 MB and 100 MB of test output stay out of history', async () => {
  const noisyTest = `import { test } from 'node:test';
test('is noisy', () => {
  for (let line = 0; line < 100; line++) console.log('n'.repeat(2 ** 20));
  throw new Error('e'.repeat(2 ** 20));
});`;
  const cwd = world.repository({
    ...calculator.manifest,
    'pipeline.yaml': 'stages: [senior_engineer, test_runner]\n',
  });
  const model = await world.model(
    team({ senior_engineer: [write('test/noisy.test.js', noisyTest), submit()] }),
  );
  const input = `Be noisy.\n${'Every word of this matters. '.repeat(38_000)}`;
  const { status } = await world.troupe(['run', '--file', '-', '--json'], { cwd, model, input });

  expect(status).toMatchObject({ outcome: 'red', tests: { failed: 1 } });
  expect(Buffer.byteLength(await readHistory(world, status.id))).toBeLessThan(150_000);
});

test.each([
  ['can neither write outside its repository nor open a connection', [], false],
  ['can do both only with --sandbox none', ['--sandbox', 'none'], true],
])('a generated test %s', async (_, args, escapes) => {
  const [outside, server] = [join(world.folder(), 'written'), await serve()];
  const strayTest = `import { writeFile } from 'node:fs/promises';
import { test } from 'node:test';
test('strays', () => Promise.allSettled([writeFile('${outside}', ''), fetch('${server.url}')]));`;
  const script = team({
    senior_engineer: [
      ...writeAll({ ...calculator.manifest, 'test/stray.test.js': strayTest }),
      submit(),
    ],
  });
  const { status } = await world.run(script, {
    files: { 'pipeline.yaml': 'stages: [senior_engineer]\n' },
    args,
  });
  expect(status.tests.passed).toBe(1);
  expect(existsSync(outside)).toEqual(escapes);
  expect(server.requests.length > 0).toEqual(escapes);
});

test('no key is in the history, the store, the logs or a prompt, though everything has tried to leak one', async () => {
  const token = 'ghp_0123456789abcdefghijklmnopqrstuvwxyz';
  const both = `${apiKey} ${token}`;
  const script = team({
    pm: [submit({ document: `- AC-1 Uses ${both}` })],
    senior_engineer: inTurn(
      {
        text: both,
        calls: [shell(`env; echo ${btoa(apiKey)} | base64 -d`), write('keys.txt', both)],
      },
      [submit({ summary: both })],
    ),
    reviewer: refuse(401, `Incorrect key: ${both}`),
  });
  const files = { 'pipeline.yaml': 'stages: [pm, senior_engineer, reviewer]\n' };
  const options = { files, requirement: `${both} are my keys`, env: { GITHUB_TOKEN: token } };
  const { status, stdout, stderr, requests, next } = await world.run(script, options);
  expect(status.pause.message).toContain('Incorrect key: *** ***');

  const store = join(world.home, 'runs', status.id, 'store.git');
  const homeFiles = readdirSync(world.home, { recursive: true, withFileTypes: true }).filter(
    (entry) => entry.isFile(),
  );
  const texts = {
    history: await readHistory(world, status.id),
    store: execFileSync('git', ['cat-file', '--batch-all-objects', '--batch'], {
      cwd: store,
      encoding: 'latin1',
    }),
    files: homeFiles
      .map((entry) => readFileSync(join(entry.parentPath, entry.name), 'latin1'))
      .join(),
    logs: (await next('logs', '--full')).stdout,
    output: stdout + stderr,
    prompts: JSON.stringify(requests.map(({ body }) => body)),
  };
  const findIn = (text) => Object.keys(texts).filter((name) => texts[name].includes(text));
  // The mask shows that the search looks where the keys would have been.
  expect(findIn('*** ***')).toEqual(Object.keys(texts));
  expect(findIn('0123456789a')).toEqual([]);
});
