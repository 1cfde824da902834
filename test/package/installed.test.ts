import { once } from 'node:events';
import {
  chmodSync,
  chownSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  rmSync,
} from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { startModelServer } from '../support/model-server.ts';
import { exhaustive, slow } from '../support/slow.ts';
import { team } from '../support/team.ts';

const checkout = join(import.meta.dirname, '../..');
const root = mkdtempSync(join(tmpdir(), 'troupe-installed-'));
const home = join(root, 'home');
const nobody = 65534;
// A Node that is installed under root's home is out of any other user's reach.
const canLeaveRoot = process.getuid() === 0 && !process.execPath.startsWith(homedir());

/** As an ordinary user with an empty home, who has only the system's programs and what npm installed. */
function troupe(args, env = {}) {
  const certificates = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => /CERT|CA_BUNDLE|_proxy$/i.test(name)),
  );
  return execa(process.execPath, [join(root, 'node_modules/.bin/troupe'), ...args], {
    cwd: home,
    env: { ...certificates, HOME: home, PATH: process.env.PATH, ...env },
    extendEnv: false,
    reject: false,
    ...(canLeaveRoot && { uid: nobody, gid: nobody }),
  });
}

beforeAll(async () => {
  chmodSync(root, 0o755);
  mkdirSync(home);
  if (canLeaveRoot) chownSync(home, nobody, nobody);
  // Packing with scripts would rebuild dist/ under the other tests.
  await execa(
    'npx',
    ['-y', 'pnpm', 'pack', '--config.ignore-scripts=true', '--out', join(root, 'troupe.tgz')],
    { cwd: checkout },
  );
  await execa(
    'npm',
    ['install', '--prefix', root, '--prefer-offline', '--no-audit', './troupe.tgz'],
    { cwd: root },
  );
});

afterAll(async () => {
  await troupe(['server', 'stop']);
  rmSync(root, { recursive: true, force: true, maxRetries: 5 });
});

test('the package holds only what it needs', () => {
  const installed = join(root, 'node_modules/troupe');
  expect(readdirSync(installed).sort()).toEqual([
    'LICENSE',
    'README.md',
    'demo',
    'dist',
    'modes',
    'package.json',
    'schemas',
    'src',
  ]);
  expect(readdirSync(join(installed, 'src'))).toEqual(['environment', 'verify']);
  expect(readdirSync(join(installed, 'src/environment/web'))).toEqual(['scripts']);
  expect(readdirSync(join(installed, 'src/verify/runners'))).toEqual(['harness']);
});

exhaustive(test)('the demo ends green', async () => {
  const demo = await troupe(['demo']);
  expect(demo.stderr).toContain('is green');
  expect(demo.exitCode).toBe(0);
});

slow(test)('a run ends green', async () => {
  const model = await startModelServer(team());
  const args = ['run', 'Add numbers', '--mode', 'quick', '--new', 'calculator'];
  const run = await troupe(args, { OPENAI_BASE_URL: model.url }).finally(model.close);
  expect(run.stderr).toContain('is green');
  expect(run.exitCode).toBe(0);
  expect(existsSync(join(home, 'calculator/src/add.js'))).toBe(true);
});

test('the builder serves its page and its script', async () => {
  const builder = troupe(['--config-builder', '--no-open']);
  try {
    const [address] = /http:\S+/.exec(await once(builder.stdout, 'data'));
    const [, script] = /<script[^>]* src="([^"]+)"/.exec(await (await fetch(address)).text());
    expect((await fetch(new URL(script, address))).status).toBe(200);
  } finally {
    builder.kill();
  }
});
