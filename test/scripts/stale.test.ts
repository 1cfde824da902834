import { spawnSync } from 'node:child_process';
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { isFresh, replaceDist } from '../../scripts/stale.js';

let checkout;

beforeEach(() => {
  checkout = mkdtempSync(join(tmpdir(), 'troupe-build-'));
  for (const name of ['src', 'scripts']) mkdirSync(join(checkout, name));
  for (const name of ['pnpm-lock.yaml', 'tsconfig.json']) writeFileSync(join(checkout, name), '');
  editSource('one');
});

afterEach(() => rmSync(checkout, { recursive: true }));

const editSource = (text) => writeFileSync(join(checkout, 'src/main.ts'), text);
const readDist = () =>
  readdirSync(join(checkout, 'dist'))
    .filter((name) => name.endsWith('.js'))
    .map((name) => readFileSync(join(checkout, 'dist', name), 'utf8'));

/** Starts a build that writes one file now, and another when the returned function is called. */
function startBuild(text) {
  let resume;
  const built = replaceDist(checkout, async (folder) => {
    writeFileSync(join(folder, 'first.js'), text);
    await new Promise((resolve) => (resume = resolve));
    writeFileSync(join(folder, 'second.js'), text);
  });
  return () => {
    resume();
    return built;
  };
}

const build = (text) => startBuild(text)();

test('a build is fresh until a source changes, and can be forced while it is', async () => {
  await build('first');
  expect(isFresh(checkout)).toBe(true);
  await build('forced');
  expect(readDist()).toEqual(['forced', 'forced']);
  editSource('two');
  expect(isFresh(checkout)).toBe(false);
});

test('of two builds at once, the first to finish stays', async () => {
  const [finishSlow, finishFast] = [startBuild('slow'), startBuild('fast')];
  await finishFast();
  expect(readDist()).toEqual(['fast', 'fast']);
  await finishSlow();
  expect(readDist()).toEqual(['fast', 'fast']);
  expect(isFresh(checkout)).toBe(true);
  expect(readdirSync(join(checkout, '.build'))).toEqual([]);
});

test('a build during which a source changed is not fresh, and replaces no newer one', async () => {
  const [finishEarly, finishLate] = [startBuild('old'), startBuild('old')];
  editSource('two');
  await finishEarly();
  expect(isFresh(checkout)).toBe(false);
  await build('new');
  await finishLate();
  expect(readDist()).toEqual(['new', 'new']);
});

test('a build that fails leaves the last one as it was', async () => {
  await build('old');
  editSource('two');
  await expect(replaceDist(checkout, () => Promise.reject(new Error('no')))).rejects.toThrow('no');
  expect(readDist()).toEqual(['old', 'old']);
  expect(isFresh(checkout)).toBe(false);
});

test('a killed build leaves the last one as it was, and a later one removes its files', async () => {
  await build('old');
  editSource('two');
  const script = `
    import { writeFileSync } from 'node:fs';
    import { replaceDist } from './scripts/stale.js';
    await replaceDist(process.argv[1], (folder) => {
      writeFileSync(folder + '/first.js', 'killed');
      process.kill(process.pid, 'SIGKILL');
    });`;
  const { signal } = spawnSync(process.execPath, ['--input-type=module', '-e', script, checkout], {
    cwd: join(import.meta.dirname, '../..'),
  });
  expect(signal).toBe('SIGKILL');
  expect(readDist()).toEqual(['old', 'old']);
  expect(isFresh(checkout)).toBe(false);

  const [leftover] = readdirSync(join(checkout, '.build'));
  utimesSync(join(checkout, '.build', leftover), 0, 0);
  await build('new');
  expect(readDist()).toEqual(['new', 'new']);
  expect(readdirSync(join(checkout, '.build'))).toEqual([]);
});
