import { mkdirSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync } from 'node:fs';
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
import { program, runTroupeCommand, createTroupeEnvironment } from '../support/troupe.js';
import { oneFileQuick, startingFiles } from './scenarios.js';
import { scripts } from './scripts.js';
import { startSimulatedModel } from './simulated-model.js';

const launches = {
  takt: launchTakt,
  pi: launchPi,
  opencode: launchOpencode,
  aider: (input) => launchAider(input, ['--auto-test', '--test-cmd', 'node --test']),
  mini: launchMini,
};
export const allTools = ['troupe', ...Object.keys(launches)];

const noBudget = ['--budget', '100000', '--max-tokens', '10000000000'];

/**
 * Runs the tools, with a home for each tool, and a fresh repository and model server for each run.
 *
 * A scenario has a `workload`, and troupe's `mode` or the text of a `pipeline`. It may have a
 * `scale` for the model's time (otherwise replies are instant), extra `turns`, `files` that the
 * repository starts with, and `cold` to stop troupe's server first.
 */
export class ToolRunner {
  folder = realpathSync(mkdtempSync(join(tmpdir(), 'troupe-comparison-')));
  warmedUp = new Set();

  getHome(tool) {
    const home = join(this.folder, tool);
    mkdirSync(home, { recursive: true });
    return home;
  }

  /**
   * Runs a tool on a scenario. Throws unless it succeeds and its work passes the workload's tests.
   */
  async run(tool, scenario) {
    if (!this.warmedUp.has(tool)) {
      this.warmedUp.add(tool);
      await this.run(tool, oneFileQuick);
    }
    const folder = mkdtempSync(join(this.folder, 'run-'));
    const repo = createRepository(join(folder, 'repo'), { ...startingFiles, ...scenario.files });
    const model = await startSimulatedModel(scripts[tool](scenario), scenario.scale ?? 0);
    try {
      const paths = { folder, repo, url: model.url };
      const result = await (tool === 'troupe'
        ? this.runTroupe(scenario, paths)
        : this.runPeer(tool, scenario, paths));
      const status = tool === 'troupe' ? JSON.parse(result.stdout) : undefined;
      await expectTestsToPass(
        status ? checkOut(status, join(folder, 'delivered')) : repo,
        scenario.workload,
      );
      return { ...result, calls: model.calls, workload: scenario.workload, status, repo };
    } finally {
      model.close();
    }
  }

  async runTroupe({ workload, mode, pipeline, cold }, { folder, repo, url }) {
    if (cold) await this.stopServer();
    if (pipeline) writeFiles(folder, { 'pipeline.yaml': pipeline });
    const stages = pipeline ? ['--pipeline', join(folder, 'pipeline.yaml')] : ['--mode', mode];
    const args = [
      'run',
      workload.requirement,
      ...stages,
      '--model',
      'openai/bench',
      '--json',
      ...noBudget,
    ];
    return this.command('troupe', args, { cwd: repo, env: { OPENAI_BASE_URL: url } });
  }

  runPeer(tool, { workload, scale = 0 }, { repo, url }) {
    const {
      argv: [, ...args],
      env,
    } = launches[tool]({
      url,
      task: workload.requirement,
      home: this.getHome(tool),
      serial: scale < 0.3,
    });
    return this.command(tool, args, { cwd: repo, env });
  }

  async command(tool, args, { cwd = this.folder, env } = {}) {
    const home = this.getHome(tool);
    const result =
      tool === 'troupe'
        ? await timeCommand([process.execPath, program, ...args], {
            cwd,
            env: { ...createTroupeEnvironment(home), ...env },
          })
        : await timeCommand([findPeer(tool), ...args], {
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
    return runTroupeCommand(this.getHome('troupe'), ['server', 'stop']);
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

const pollMs = 40;
const timeoutMs = 20 * 60_000;

/**
 * Runs a command, and adds its start time, duration and peak memory in MB (on Linux) to the result.
 * With `wholeTree`, the memory is that of its largest process, because some peers work in a child
 * process.
 */
async function timeCommand([program, ...args], { wholeTree, ...options }) {
  const began = performance.now();
  const child = execa(program, args, {
    extendEnv: false,
    stdin: 'ignore',
    reject: false,
    timeout: timeoutMs,
    ...options,
  });
  let megabytes = 0;
  const poll = setInterval(() => {
    megabytes = Math.max(
      megabytes,
      ...(wholeTree ? listProcessTree(child.pid) : [child.pid]).map(readPeakMegabytes),
    );
  }, pollMs);
  const { exitCode, stdout, stderr } = await child;
  clearInterval(poll);
  return {
    exitCode,
    stdout,
    stderr,
    began,
    seconds: (performance.now() - began) / 1000,
    megabytes: megabytes || undefined,
  };
}

function listProcessTree(pid) {
  const threads = ignoreErrors(() => readdirSync(`/proc/${pid}/task`)) ?? [];
  const listChildren = (thread) =>
    ignoreErrors(() =>
      readFileSync(`/proc/${pid}/task/${thread}/children`, 'utf8').match(/\d+/g),
    ) ?? [];
  return [pid, ...threads.flatMap(listChildren).flatMap(listProcessTree)];
}

function readPeakMegabytes(pid) {
  const kibibytes =
    ignoreErrors(() => /^VmHWM:\s*(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]) ??
    0;
  return (kibibytes * 1024) / 1e6;
}

function ignoreErrors(read) {
  try {
    return read();
  } catch {
    return undefined;
  }
}
