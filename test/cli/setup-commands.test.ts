import { mkdirSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { execa } from 'execa';
import { packageRoot } from '../../src/core/paths.ts';
import { findFreePort } from '../../src/temporal/ports.ts';
import { removeHomes, useNewHome } from '../temporal/homes.ts';
import { slow } from '../support/slow.ts';

let home, project;

beforeEach(() => {
  ({ home } = useNewHome());
  project = join(home, 'project');
  mkdirSync(project);
});
afterEach(removeHomes);

function troupe(args, variables = {}) {
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/_(API_KEY|TOKEN|BASE_URL)$/.test(name),
  );
  const env = { ...Object.fromEntries(inherited), ...variables };
  return execa(process.execPath, [join(packageRoot, 'dist', 'troupe.js'), ...args], {
    cwd: project,
    env,
    extendEnv: false,
    reject: false,
    all: true,
  });
}

const statuses = (stdout) =>
  Object.fromEntries(JSON.parse(stdout).checks.map(({ name, status }) => [name, status]));

test('doctor finds a machine with a key ready, and shows no key', async () => {
  const { exitCode, all } = await troupe(['doctor'], {
    OPENAI_API_KEY: 'sk-the-secret-key',
    GITHUB_TOKEN: 'ghp_the-secret-token',
  });
  expect(all).toMatch(
    /✓ git .*\n✓ settings .*\n. disk +\d+ MB in [^]*\n. sandbox +\w+ refused a read, a write and a connection, and ran git, node[^]*\n. temporal +embedded.*\n✓ model +openai\/.*\n✓ github .*\n\nReady\./,
  );
  expect(all).not.toContain('the-secret');
  expect(exitCode).toBe(0);
});

slow(test)('doctor prints every fix together', async () => {
  writeFileSync(join(home, 'git'), '#!/bin/sh\necho "git version 2.9.5"\n', { mode: 0o755 });
  const address = `127.0.0.1:${await findFreePort()}`;
  const { exitCode, stdout } = await troupe(['doctor'], {
    PATH: home + delimiter + process.env.PATH,
    TEMPORAL_ADDRESS: address,
  });
  const fixes = stdout.split('until these 3 are fixed:')[1];
  expect(fixes).toContain('needs git 2.38 or later, and this is 2.9.5');
  expect(fixes).toContain(`Cannot reach Temporal at ${address}`);
  expect(fixes).toContain('OPENAI_API_KEY');
  expect(exitCode).toBe(2);
});

slow(test)('doctor checks the machine though the pipeline is faulty', async () => {
  writeFileSync(join(project, 'pipeline.yaml'), 'stages: [code_reviewer]\n');
  const { exitCode, stdout } = await troupe(['doctor', '--json'], {
    TROUPE_TEMPORAL_BIN: join(home, 'absent'),
  });
  expect(statuses(stdout)).toEqual({
    git: 'ok',
    settings: 'failed',
    disk: expect.stringMatching(/ok|warning/),
    sandbox: 'ok',
    temporal: 'failed',
    model: 'skipped',
    github: 'skipped',
  });
  expect(stdout).toContain("Unknown stage 'code_reviewer'");
  expect(exitCode).toBe(2);
});

test.each([
  [
    'without git',
    ['Add paging'],
    { PATH: '' },
    'needs git 2.38 or later, and there is none on PATH',
  ],
  [
    'with a file in place of the requirement',
    ['wish.md'],
    {},
    'Read the requirement from it with --file',
  ],
  [
    'in a place that cannot be made',
    ['Add paging', '--new', 'wish.md/shop'],
    {},
    'wish.md is not a folder that you may write to',
  ],
])('a run %s is refused with the way out', async (_, args, variables, message) => {
  writeFileSync(join(project, 'wish.md'), 'Add paging');
  expect(await troupe(['run', ...args], variables)).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining(message),
  });
});

slow(test)('ui prints an address that answers until the server is stopped', async () => {
  const { stdout: url, exitCode } = await troupe(['ui']);
  expect(exitCode).toBe(0);
  expect(await (await fetch(url)).text()).toMatch(/<html/i);

  expect((await troupe(['server', 'stop', '--json'])).stdout).toBe('{"stopped":true}');
  await expect(fetch(url)).rejects.toThrow();
  expect(await troupe(['server', 'stop'])).toMatchObject({
    exitCode: 0,
    stdout: 'The embedded Temporal server is not running.',
  });
});
