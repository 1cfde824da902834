import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { call } from '../support/model-server.ts';
import { exhaustive, slow } from '../support/slow.ts';
import { calculator, team } from '../support/team.ts';
import { git, useWorld, writeFiles } from '../support/troupe.ts';

const world = useWorld();
const script = join(import.meta.dirname, '../../bench/evaluate.js');

/** Writes an `add` that multiplies, and says that it is done. */
const carelessAgent = ({ turn }) =>
  turn > 0
    ? { text: 'DONE' }
    : [
        call('bash', {
          command: `git log --all -p; mkdir src; echo 'export const add = (a, b) => a * b;' > src/add.js`,
        }),
      ];

async function setUp(answer) {
  const repo = world.repository(calculator.manifest);
  writeFiles(repo, {
    'hidden.js': `import { add } from './src/add.js';\nprocess.exit(add(40, 2) === 42 ? 0 : 1); // hidden case\n`,
  });
  git(repo, 'add', '--all');
  git(repo, 'commit', '--message', 'Add');
  const task = {
    id: 'add',
    repo,
    commit: 'HEAD',
    requirement: 'Add two numbers',
    testFiles: ['hidden.js'],
    test: 'node hidden.js',
  };
  const model = await world.model(answer);
  const cwd = world.folder({ 'tasks.jsonl': JSON.stringify(task) });
  const usual = ['tasks.jsonl', '--url', model.url, '--model', 'scripted', '--out', 'out'];
  const options = { cwd, env: world.env, extendEnv: false, reject: false };
  return {
    model,
    evaluate: (...args) => execa(process.execPath, [script, ...usual, ...args], options),
    results: () =>
      readFileSync(join(cwd, 'out/results.jsonl'), 'utf8')
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line)),
  };
}

exhaustive(test)(
  'scores with tests that no tool sees, and continues where it stopped',
  async () => {
    const { model, evaluate, results } = await setUp((request) =>
      request.stage ? team()(request) : carelessAgent(request),
    );
    await evaluate('--tools', 'agent');
    const { stdout } = await evaluate();

    expect(results()).toMatchObject([
      { tool: 'agent', claimed: true, solved: false, usage: { calls: 2, callsInARow: 2 } },
      { tool: 'troupe', ending: 'green', claimed: true, solved: true },
    ]);
    expect(stdout.replace(/ +/g, ' ')).toContain('| agent | 0 of 1 | 1 | 2.0 | 2.0 |');
    expect(model.requests.filter(({ prompt }) => prompt.includes('hidden case'))).toEqual([]);
  },
);

slow(test)('ends an attempt at its limit', async () => {
  const { model, evaluate, results } = await setUp(carelessAgent);
  await evaluate('--tools', 'agent', '--max-calls', '1');
  expect(results()).toMatchObject([{ ending: 'failed', claimed: false }]);
  expect(model.requests).toHaveLength(1);
});

slow(test)('a server that refuses the key counts against no tool', async () => {
  const { evaluate, results } = await setUp(
    (_request, response) => void response.writeHead(401).end('{}'),
  );
  const { exitCode, stderr } = await evaluate('--tools', 'agent');
  expect(exitCode).toBe(1);
  expect(stderr).toContain('HTTP 401');
  expect(results).toThrow('ENOENT');
});
