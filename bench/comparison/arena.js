import { mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import {
  findPeer,
  launchAider,
  launchMini,
  launchOpencode,
  launchPi,
  launchTakt,
  peersPath,
} from '../support/peers.js';
import { checkOut, createRepository, writeFiles } from '../support/repository.js';
import { program, troupe, troupeEnvironment } from '../support/troupe.js';
import { startingFiles } from './jobs.js';
import { oneFileQuick } from './scenarios.js';
import { scripts } from './scripts.js';
import { startSimulatedModel } from './simulated-model.js';
import { timed } from './timed.js';

const launches = {
  takt: launchTakt,
  pi: launchPi,
  opencode: launchOpencode,
  aider: (given) => launchAider(given, ['--auto-test', '--test-cmd', 'node --test']),
  mini: launchMini,
};
export const allTools = ['troupe', ...Object.keys(launches)];

const noBudget = ['--budget', '100000', '--max-tokens', '10000000000'];

/**
 * Where the tools run: a home for each, and a fresh repository and model server for each run.
 *
 * A scenario has a `job`, and troupe's `mode` or the text of a `pipeline`. It may have a `scale` for the model's time (else
 * replies are instant), extra `turns`, `files` that the repository starts with, and `cold` to stop troupe's server first.
 */
export class Arena {
  folder = realpathSync(mkdtempSync(join(tmpdir(), 'troupe-comparison-')));
  warmedUp = new Set();

  homeOf(tool) {
    const home = join(this.folder, tool);
    mkdirSync(home, { recursive: true });
    return home;
  }

  /** Throws unless the tool ends well and its work passes all the job's tests. */
  async run(tool, scenario) {
    if (!this.warmedUp.has(tool)) {
      this.warmedUp.add(tool);
      await this.run(tool, oneFileQuick);
    }
    const folder = mkdtempSync(join(this.folder, 'run-'));
    const repo = createRepository(join(folder, 'repo'), { ...startingFiles, ...scenario.files });
    const model = await startSimulatedModel(scripts[tool](scenario), scenario.scale ?? 0);
    try {
      const place = { folder, repo, url: model.url };
      const result = await (tool === 'troupe'
        ? this.runTroupe(scenario, place)
        : this.runPeer(tool, scenario, place));
      const status = tool === 'troupe' ? JSON.parse(result.stdout) : undefined;
      await expectTestsToPass(
        status ? checkOut(status, join(folder, 'delivered')) : repo,
        scenario.job,
      );
      return { ...result, calls: model.calls, job: scenario.job, status, repo };
    } finally {
      model.close();
    }
  }

  async runTroupe({ job, mode, pipeline, cold }, { folder, repo, url }) {
    if (cold) await this.stopServer();
    if (pipeline) writeFiles(folder, { 'pipeline.yaml': pipeline });
    const stages = pipeline ? ['--pipeline', join(folder, 'pipeline.yaml')] : ['--mode', mode];
    const args = [
      'run',
      job.requirement,
      ...stages,
      '--model',
      'openai/bench',
      '--json',
      ...noBudget,
    ];
    return this.command('troupe', args, { cwd: repo, env: { OPENAI_BASE_URL: url } });
  }

  runPeer(tool, { job, scale = 0 }, { repo, url }) {
    const {
      argv: [, ...args],
      env,
    } = launches[tool]({
      url,
      task: job.requirement,
      home: this.homeOf(tool),
      serial: scale < 0.3,
    });
    return this.command(tool, args, { cwd: repo, env });
  }

  async command(tool, args, { cwd = this.folder, env } = {}) {
    const home = this.homeOf(tool);
    const result =
      tool === 'troupe'
        ? await timed([process.execPath, program, ...args], {
            cwd,
            env: { ...troupeEnvironment(home), ...env },
          })
        : await timed([findPeer(tool), ...args], {
            cwd,
            env: { PATH: peersPath, HOME: home, LANG: 'C.UTF-8', ...env },
            wholeTree: true,
          });
    const { exitCode, stdout, stderr } = result;
    if (exitCode !== 0)
      throw new Error(`${tool} ended with code ${exitCode}:\n${(stdout + stderr).slice(-1500)}`);
    return result;
  }

  async repeat(tool, args, times, options) {
    const results = [];
    while (results.length < times) results.push(await this.command(tool, args, options));
    return results;
  }

  stopServer() {
    return troupe(this.homeOf('troupe'), ['server', 'stop']);
  }

  async close() {
    await this.stopServer();
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 5 });
  }
}

async function expectTestsToPass(cwd, { modules, testCount }) {
  const files = modules.flatMap(({ tests }) => Object.keys(tests));
  // In one process, which is far quicker than one for each file.
  const imports = files.map((file) => `import './${file}';`).join('');
  const { all } = await execa(process.execPath, ['--input-type=module', '-e', imports], {
    cwd,
    all: true,
    reject: false,
  });
  if (!all.includes(`pass ${testCount}\n`))
    throw new Error(`The work does not pass its ${testCount} tests:\n${all.slice(-500)}`);
}
