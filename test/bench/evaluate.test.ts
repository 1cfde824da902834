import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { call, submit, write } from '../support/model-server.ts';
import { slow } from '../support/slow.ts';
import { useWorld } from '../support/troupe.ts';

const world = useWorld();
const script = join(import.meta.dirname, '../../bench/evaluate.js');

const formatTask = (name, expected) =>
  JSON.stringify({
    task_id: `own/${name}`,
    prompt: `def ${name}(n):\n    """Returns the ${name} of n's value."""\n`,
    entry_point: name,
    test: `def check(candidate):\n    hidden_case = 3\n    assert candidate(hidden_case) == ${expected}\n`,
  });

/** Always squares. Its own tests try only 2, where that is also the double. */
function squarer({ stage, prompt }) {
  const name = prompt.includes('def double') ? 'double' : 'square';
  const code = `def ${name}(n):\n    return n * n\n`;
  if (!stage) return { text: `Here it is:\n\`\`\`python\n${code}\`\`\`` };
  if (stage !== 'qa_write') return [write('solution.py', code), submit()];
  return [
    write(
      'test_solution.py',
      `from solution import ${name}\n\ndef test_two():\n    assert ${name}(2) == 4\n`,
    ),
    submit(),
  ];
}

async function setUp(answer) {
  const model = await world.model(answer);
  const cwd = world.folder({
    'tasks.jsonl': `${formatTask('square', 9)}\n${formatTask('double', 6)}\n`,
  });
  const usual = ['tasks.jsonl', '--url', model.url, '--model', 'scripted', '--out', 'out'];
  return {
    model,
    evaluate: (...args) =>
      execa(process.execPath, [script, ...usual, ...args], {
        cwd,
        env: world.env,
        extendEnv: false,
        reject: false,
      }),
    results: () =>
      readFileSync(join(cwd, 'out/results.jsonl'), 'utf8')
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line)),
  };
}

test('scores with tests that no tool sees, and continues where it stopped', async () => {
  const { model, evaluate, results } = await setUp(squarer);
  await evaluate('--tools', 'bare', '--tasks', '1');
  const { stdout } = await evaluate('--tools', 'quick,bare');

  expect(results()).toMatchObject([
    { task: 'own/square', tool: 'bare', claimed: true, solved: true, usage: { calls: 1 } },
    {
      task: 'own/square',
      tool: 'quick',
      ending: 'green',
      claimed: true,
      solved: true,
      usage: { calls: 2 },
    },
    { task: 'own/double', tool: 'quick', ending: 'green', claimed: true, solved: false },
    { task: 'own/double', tool: 'bare', claimed: true, solved: false },
  ]);
  expect(stdout.replace(/ +/g, ' ')).toContain('| quick | 2 | 1 | 2 | 1 | 0 | 2.0 |');
  expect(model.requests.filter(({ prompt }) => prompt.includes('hidden_case'))).toEqual([]);
  expect(new Set(model.requests.map(({ body }) => body.model))).toEqual(new Set(['scripted']));
});

slow(test).each([
  ['at its cap', squarer, ['--max-calls', '1'], 1],
  ['that repeats itself', () => [call('read_file', { path: 'solution.py' })], [], 4],
])('ends an attempt %s', async (_when, answer, args, calls) => {
  const { model, evaluate, results } = await setUp(answer);
  await evaluate('--tools', 'quick', '--tasks', '1', ...args);
  expect(results()).toMatchObject([
    { ending: 'paused', capped: true, claimed: false, solved: false },
  ]);
  expect(model.requests).toHaveLength(calls);
});

test('code that exits quietly has not passed', async () => {
  const { evaluate, results } = await setUp(() => ({
    text: '```python\nraise SystemExit(0)\n```',
  }));
  await evaluate('--tools', 'bare', '--tasks', '1');
  expect(results()).toMatchObject([{ claimed: true, solved: false }]);
});

test('a server that refuses the key ends the evaluation, and counts against no tool', async () => {
  const { evaluate, results } = await setUp(
    (_request, response) => void response.writeHead(401).end('{}'),
  );
  const { exitCode, stderr } = await evaluate('--tools', 'bare');
  expect(exitCode).toBe(1);
  expect(stderr).toEqual(expect.stringContaining('HTTP 401'));
  expect(results).toThrow('ENOENT');
});
