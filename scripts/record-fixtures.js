// Records what every later version must replay and open, into test/fixtures/VERSION: histories, and
// a home with a paused run.
// Run it once for each release, on Linux, and leave the earlier folders as they are.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { homedir, hostname } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { importInternals } from '../bench/support/troupe.js';
import { importSupport } from '../bench/support/test-helpers.js';
import { root } from './stale.js';

// The server and the SDK store the host's name everywhere, so the recording uses another name.
const [realHostname] = process.argv.slice(2);
if (!realHostname) {
  const renamed = [
    'sh',
    '-c',
    'hostname recorder && exec "$@"',
    'sh',
    process.execPath,
    import.meta.filename,
    hostname(),
  ];
  execFileSync('unshare', ['--map-root-user', '--uts', ...renamed], {
    stdio: 'inherit',
    env: { ...process.env, TMPDIR: '/tmp' },
  });
  process.exit(0);
}

const { findTemporalCli } = await importInternals();
const { readServerRecord } = await importSupport('crashes');
const { readHistory } = await importSupport('histories');
const { submit, writeAll } = await importSupport('model-server');
const { approve, asUsual, calculator, inTurn, object, team } = await importSupport('team');
const { refuse } = await importSupport('refusals');
const { createWorld } = await importSupport('troupe');
const { heldOnce } = await importSupport('waiting');

const { version } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
const folder = join(root, 'test', 'fixtures', version);
rmSync(folder, { recursive: true, force: true });
mkdirSync(folder, { recursive: true });
for (const record of [recordHome, recordHistories]) {
  const world = createWorld();
  await record(world).finally(world.close);
}

/** Records a home whose run is paused with the engineer's code written but not yet submitted. */
async function recordHome(world) {
  const script = team({
    senior_engineer: inTurn(writeAll(calculator.code), refuse(401, 'Incorrect API key')),
  });
  const args = ['--mode', 'quick', '--id', 'paused', '--new', join(world.root, 'repo')];
  assert.equal((await world.run(script, { args })).status.outcome, 'paused');
  await world.troupe(['server', 'stop']);
  const excluded = ['*.log', 'claim-*', 'server.json', '*-shm', 'hooks', 'logs'].map(
    (pattern) => `--exclude=${pattern}`,
  );
  const archive = execFileSync('tar', ['-c', '--numeric-owner', ...excluded, 'home', 'repo'], {
    cwd: world.root,
    maxBuffer: Infinity,
  });
  expectAnonymous('The home', archive);
  expectAnonymous(
    'The store',
    execFileSync('git', ['cat-file', '--batch-all-objects', '--batch'], {
      cwd: join(world.home, 'runs/paused/store.git'),
    }),
  );
  save('paused-home.tar.gz', archive);
}

async function recordHistories(world) {
  async function saveHistory(name, id = name) {
    const address = `127.0.0.1:${readServerRecord(world).port}`;
    const show = [
      'workflow',
      'show',
      '--address',
      address,
      '--workflow-id',
      id,
      '--output',
      'json',
    ];
    // Without the user's variables, which could name another namespace or hold a key.
    const history = execFileSync(await findTemporalCli(undefined), show, {
      env: { HOME: world.root },
      maxBuffer: Infinity,
    });
    expectAnonymous(name, await readHistory(world, id));
    save(`${name}.json.gz`, history);
  }

  const tdd = await world.run(team({ reviewer: inTurn(object('Name things better'), approve) }), {
    args: ['--mode', 'tdd', '--id', 'tdd'],
  });
  assert.equal(tdd.status.outcome, 'green');
  await saveHistory('tdd');
  assert.equal((await tdd.next('retry', '--from', 'reviewer')).exitCode, 0);
  await saveHistory('sent-back', 'tdd');

  const script = team({
    pm: inTurn([submit({ question: 'Which numbers?' })], asUsual),
    architect: inTurn(refuse(401, 'Incorrect API key'), asUsual),
  });
  const files = {
    'pipeline.yaml':
      'stages: [pm, architect, approval, senior_engineer, { parallel: { stages: [reviewer, qa_planner] } }]\n',
  };
  const controlled = await world.run(script, {
    files,
    args: ['--id', 'steered', '--max-tokens', '1'],
  });
  for (const command of [
    ['retry', '--max-tokens', '1000000'],
    ['answer', 'Whole ones'],
    ['retry'],
    ['reject', 'Simpler'],
  ]) {
    assert.equal((await controlled.next(...command)).exitCode, 3);
  }
  assert.equal((await controlled.next('approve')).exitCode, 0);
  await saveHistory('steered');

  const held = heldOnce([submit()]);
  const running = world.run(team({ senior_engineer: held.part }), {
    args: ['--mode', 'edit', '--id', 'cancelled'],
  });
  await held.reached;
  await Promise.all([running, world.troupe(['cancel', 'cancelled'])]);
  await saveHistory('cancelled');
}

function expectAnonymous(name, bytes) {
  for (const privateText of [`@${realHostname}`, `${homedir()}/`, root])
    assert(!bytes.includes(privateText), `${name} holds '${privateText}'`);
}

function save(name, bytes) {
  const packed = gzipSync(bytes, { level: 9 });
  writeFileSync(join(folder, name), packed);
  console.log(`${name}: ${Math.ceil(packed.length / 1024)} KB`);
}
