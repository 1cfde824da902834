// Runs Claude Code or Codex on a job, with an empty home and no network but a private loopback.
// The model server must be on that loopback, so this file runs itself there.
import { mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { execa } from 'execa';
import { quote } from 'shell-quote';
import { startSimulatedModel } from '../simulation/server.js';
import { launchClaude, launchCodex, peersPath } from './peers.js';
import { writeFiles } from '../support/repository.js';
import { timeCommand } from '../support/timing.js';
import { importInternals } from '../support/troupe.js';
import { assertJobIsDone, setUpRepository } from './jobs.js';
import { createPeerScript } from './peer-scripts.js';

const launches = { claude: launchClaude, codex: launchCodex };
const isolation = ['--dev-bind', '/', '/', '--unshare-net', '--die-with-parent'];

export class PeerRunner {
  folder = realpathSync(mkdtempSync(join(tmpdir(), 'peer-')));

  constructor(peer) {
    this.peer = peer;
  }

  async run(job, options) {
    this.bubblewrap ??= await findBubblewrap();
    const input = JSON.stringify({ peer: this.peer, folder: this.folder, job, ...options });
    const args = [...isolation, '--', process.execPath, import.meta.filename];
    const { stdout, stderr, failed } = await execa(this.bubblewrap, args, { input, reject: false });
    if (failed) throw new Error(stderr);
    return JSON.parse(stdout);
  }

  close() {
    rmSync(this.folder, { recursive: true, force: true });
  }
}

async function findBubblewrap() {
  const { findOrInstall } = await importInternals();
  const found =
    process.platform === 'linux' && (await findOrInstall('bwrap', 'bubblewrap', console.error));
  if (found) return found;
  throw new Error('The peers run with no network, which needs Linux and bubblewrap.');
}

async function runPeer({ peer, folder, job, model, scale = 0, isParallel }) {
  const [home, temporary, repo] = ['home', 'tmp', 'repo'].map((name) => join(folder, name));
  for (const path of [home, temporary]) mkdirSync(path, { recursive: true });
  // Codex runs commands in a login shell, which resets PATH.
  writeFiles(home, { '.profile': `export PATH=${quote([peersPath])}\n` });
  rmSync(repo, { recursive: true, force: true });
  setUpRepository(job, repo);
  const script = createPeerScript(peer, job, { repo, isParallel });
  const { url, calls, close } = await startSimulatedModel(script, scale);
  const { argv, env } = launches[peer]({ url, task: job.requirement, model });
  const result = await timeCommand(argv, {
    cwd: repo,
    env: { PATH: peersPath, HOME: home, TMPDIR: temporary, LANG: 'C.UTF-8', ...env },
  }).finally(close);
  assertJobIsDone(job, repo);
  return { ...result, calls };
}

if (process.argv[1] === import.meta.filename)
  console.log(JSON.stringify(await runPeer(await json(process.stdin))));
