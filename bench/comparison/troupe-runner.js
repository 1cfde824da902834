import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startSimulatedModel } from '../simulation/server.js';
import { checkOut, writeFiles } from '../support/repository.js';
import { timeCommand } from '../support/timing.js';
import { createTroupeEnvironment, program, runTroupeCommand } from '../support/troupe.js';
import { assertJobIsDone, setUpRepository } from './jobs.js';
import { createTroupeScript } from './troupe-script.js';

export const models = { claude: 'claude-sonnet-5-6', gpt: 'gpt-6.2-sol' };
const noBudget = ['--budget', '100000', '--max-tokens', '10000000000'];

/** Runs troupe in a home of its own, with a fresh model server for each run. */
export class TroupeRunner {
  folder = realpathSync(mkdtempSync(join(tmpdir(), 'troupe-bench-')));
  home = join(this.folder, 'home');
  repositories = new Map();

  constructor() {
    // At another address, troupe would not assume OpenAI's own protocol.
    writeFiles(this.home, { 'config.yaml': 'providers: { openai: { api: responses } }\n' });
  }

  /**
   * Runs a job, and throws unless it is delivered green. `scale` multiplies the model's time, and
   * `pipeline` is the text of one. A job's first run is repeated, so that the server is warm, the
   * dependencies are installed and the base is known; `cold` then stops the server.
   */
  async run(job, { model = models.claude, scale = 0, mode, pipeline, turns, cold } = {}) {
    if (!this.repositories.has(job)) await this.prepare(job);
    if (cold) await this.stopServer();
    const repo = this.repositories.get(job);
    const folder = mkdtempSync(join(this.folder, 'run-'));
    if (pipeline) writeFiles(folder, { 'pipeline.yaml': pipeline });
    const args = [
      ...['run', job.requirement, '--model', model, '--json', ...noBudget],
      ...(mode ? ['--mode', mode] : []),
      ...(pipeline ? ['--pipeline', join(folder, 'pipeline.yaml')] : []),
    ];
    const { url, calls, close } = await startSimulatedModel(createTroupeScript(job, turns), scale);
    const env =
      model === models.claude ? { ANTHROPIC_BASE_URL: url } : { OPENAI_BASE_URL: `${url}/v1` };
    const result = await this.command(args, { cwd: repo, env }).finally(close);
    const status = JSON.parse(result.stdout);
    assertJobIsDone(job, checkOut(status, join(folder, 'delivered')));
    return { ...result, calls, job, status, repo };
  }

  async prepare(job) {
    const folder = mkdtempSync(join(this.folder, 'job-'));
    this.repositories.set(job, setUpRepository(job, join(folder, 'repo')));
    await this.run(job, { mode: 'quick' });
  }

  command(args, { cwd = this.folder, env } = {}) {
    return timeCommand([process.execPath, program, ...args], {
      cwd,
      env: { ...createTroupeEnvironment(this.home), ...env },
    });
  }

  stopServer() {
    return runTroupeCommand(this.home, ['server', 'stop']);
  }

  async close() {
    await this.stopServer();
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 5 });
  }
}

/** Calls `measure` some times in a row, and returns its results. */
export async function repeat(times, measure) {
  const results = [];
  while (results.length < times) results.push(await measure());
  return results;
}
