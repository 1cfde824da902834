// Measures troupe's time to the first model call, and for each later turn, in repositories of 50
// and 50,000 files. The model replies at once, so all the time is troupe's.
// Run: node bench/large-repository.js
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buildIfStale } from '../scripts/stale.js';
import { startSimulatedModel } from './simulation/server.js';
import { median, formatInteger } from './support/table.js';
import { timeCommand } from './support/timing.js';
import { createTroupeEnvironment, program } from './support/troupe.js';

const sizes = [50, 50_000];
const runsPerSize = 3;
const rounds = 8;

const turns = {
  read_file: (round) => ({ path: `src/area0/part0/file${round}.js` }),
  write_file: (round) => ({ path: `src/new${round}.js`, content: 'export const value = 1;\n' }),
  edit_file: (round) => ({ path: `src/new${round}.js`, old: '1', new: '2' }),
  run: (round) => ({ command: `cat src/new${round}.js` }),
};
const script = [
  ...Array.from({ length: rounds }, (_, round) =>
    Object.entries(turns).map(([name, getArgs]) => [name, getArgs(round)]),
  ).flat(),
  ['submit', { summary: 'Add some values' }],
];

buildIfStale();
const folder = mkdtempSync(join(tmpdir(), 'troupe-bench-'));
const env = createTroupeEnvironment(join(folder, 'home'));
const pipeline = join(folder, 'pipeline.yaml');
try {
  writeFileSync(pipeline, 'stages: [senior_engineer]\n');
  for (const size of sizes) {
    const repo = createRepository(size);
    const runs = [];
    while (runs.length < runsPerSize) runs.push(await timeRun(repo));
    console.log(`${size.toLocaleString('en-US')} files, median of ${runsPerSize} runs`);
    console.log(
      `  First model call: ${formatInteger(median(runs.map((run) => run.first)))} ms (target 5000 ms)`,
    );
    for (const name of Object.keys(turns)) {
      const times = runs.flatMap((run) =>
        run.turns.filter((_, index) => script[index][0] === name),
      );
      console.log(`  A turn with ${name}: ${formatInteger(median(times))} ms`);
    }
    console.log(
      `  From the last reply to the exit: ${formatInteger(median(runs.map((run) => run.last)))} ms`,
    );
  }
} finally {
  execFileSync(process.execPath, [program, 'server', 'stop'], { env, stdio: 'ignore' });
  rmSync(folder, { recursive: true, force: true });
}

/** Creates a repository with 20 files in each folder and one test. It is packed, like a clone. */
function createRepository(size) {
  const repo = join(folder, `repo-${size}`);
  const files = Array.from({ length: size }, (_, index) => [
    `src/area${Math.floor(index / 1000)}/part${Math.floor(index / 20) % 50}/file${index % 20}.js`,
    Array.from(
      { length: 20 },
      (_, line) => `export const value${line} = ${index * line + index};\n`,
    ).join(''),
  ]);
  files.push(['package.json', '{ "type": "module", "scripts": { "test": "node --test" } }\n']);
  files.push([
    'test/one.test.js',
    "import { test } from 'node:test';\ntest('passes', () => {});\n",
  ]);
  const entries = files.map(
    ([path, content]) => `M 644 inline ${path}\ndata ${content.length}\n${content}\n`,
  );
  const input = `commit refs/heads/main\ncommitter Bench <bench@example.com> 0 +0000\ndata 5\nStart\n${entries.join('')}`;
  execFileSync('git', ['init', '--quiet', '--initial-branch=main', repo]);
  execFileSync('git', ['fast-import', '--quiet'], { cwd: repo, input });
  execFileSync('git', ['reset', '--quiet', '--hard'], { cwd: repo });
  return repo;
}

async function timeRun(repo) {
  const { url, calls, close } = await startSimulatedModel(() => {
    const [name, args] = script[calls.length];
    return { calls: [{ name, args }] };
  }, 0);
  // Flush the previous run's files, so that this run does not wait for the disk.
  execFileSync('sync');
  const args = ['run', 'Add some values', '--pipeline', pipeline, '--model', 'claude-sonnet-5-6'];
  const { began, seconds } = await timeCommand([process.execPath, program, ...args], {
    cwd: repo,
    env: { ...env, ANTHROPIC_BASE_URL: url },
  }).finally(close);
  return {
    first: calls[0].began - began,
    turns: calls.slice(1).map((call, index) => call.began - calls[index].ended),
    last: began + 1000 * seconds - calls.at(-1).ended,
  };
}
