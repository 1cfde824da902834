// Measures what an install adds to `troupe setup`, with an empty cache and with a full one, beside
// the same install by hand. It reads from the real registries.
// Run: node bench/installs.js [npm|pip]
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buildIfStale } from '../scripts/stale.js';
import { createRepository, writeFiles } from './support/repository.js';
import { median, printTable } from './support/table.js';
import { timeCommand } from './support/timing.js';
import { createTroupeEnvironment, program } from './support/troupe.js';

const rounds = 3;
const scripts = { test: 'node --test' };
const dependencies = { express: '5', jest: '29', typescript: '5' };
const projects = {
  npm: {
    bare: {
      'package.json': JSON.stringify({ scripts }),
      'a.test.js': "require('node:test')('passes', () => {});\n",
    },
    manifest: { 'package.json': JSON.stringify({ scripts, dependencies }) },
    byHand: 'npm install --cache .cache',
  },
  pip: {
    bare: { 'test_a.py': 'def test_passes():\n    pass\n' },
    manifest: { 'requirements.txt': 'flask\npytest\nrequests\nsqlalchemy\n' },
    byHand: 'python3 -m venv .venv && .venv/bin/pip install --cache-dir .cache -r requirements.txt',
  },
};

buildIfStale();
const folder = mkdtempSync(join(tmpdir(), 'troupe-bench-'));
const env = {
  ...createTroupeEnvironment(join(folder, 'home')),
  XDG_CACHE_HOME: join(folder, 'cache'),
};
try {
  const rows = [];
  for (const name of process.argv[2] ? [process.argv[2]] : Object.keys(projects)) {
    const runs = [];
    while (runs.length < rounds) runs.push(await timeRound(projects[name]));
    const [bare, byHand, first, later] = ['bare', 'byHand', 'first', 'later'].map((key) =>
      median(runs.map((run) => run[key])),
    );
    const figures = [byHand, first - bare, (first - bare) / byHand, later - bare];
    rows.push([name, ...figures.map((figure) => figure.toFixed(2))]);
  }
  printTable([['', 'By hand (s)', 'First (s)', 'Ratio', 'Later (s)'], ...rows]);
} finally {
  rmSync(folder, { recursive: true, force: true });
}

/** `bare` is the time of `troupe setup` on the same project without its dependencies. */
async function timeRound({ bare, manifest, byHand }) {
  const root = mkdtempSync(join(folder, 'round-'));
  const [empty, full, plain] = ['empty', 'full', 'plain'].map((name) => join(root, name));
  createRepository(empty, bare);
  createRepository(full, { ...bare, ...manifest });
  writeFiles(plain, manifest);
  rmSync(join(env.XDG_CACHE_HOME, 'troupe/installs'), { recursive: true, force: true });
  const setUp = (cwd) => time([process.execPath, program, 'setup'], cwd);
  await setUp(empty);
  return {
    bare: await setUp(empty),
    byHand: await time(['sh', '-c', byHand], plain),
    first: await setUp(full),
    later: await setUp(full),
  };
}

async function time(command, cwd) {
  // Flush the previous command's files, so that this one does not wait for the disk.
  execFileSync('sync');
  return (await timeCommand(command, { cwd, env })).seconds;
}
