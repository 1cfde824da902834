import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { useEngine } from '../support/engine.ts';
import { shell, submit, writeAll } from '../support/model-server.ts';
import { packageJson } from '../support/projects.ts';
import { slow } from '../support/slow.ts';
import { inTurn, team } from '../support/team.ts';
import { git, trail, writeFiles } from '../support/troupe.ts';

const engine = useEngine();

const header = "import assert from 'node:assert'; import test from 'node:test';\n";
const testOf = (name, expression) => `test('${name}', () => assert.ok(${expression}));\n`;
const usesRate = `${header}import { rate } from '../generated/rate.js';\n`;

/** Its tests load only after a step that the README names. */
const generated = {
  ...packageJson({ type: 'module', scripts: { test: 'node --test' } }),
  'README.md': 'Before you test, run `sh generate.sh` with RATE=2.\n',
  '.gitignore': 'generated\n',
  'generate.sh': 'mkdir -p generated; echo "export const rate = ${RATE:?};" > generated/rate.js\n',
  'test/rate.test.js': usesRate + testOf('has a rate', 'rate === 2'),
};
const working = { install: ['sh generate.sh'], test: ['npm test'], env: { RATE: '2' } };

/** Its tests are shell scripts, for which no command is detected. */
const scripts = {
  'value.txt': '1\n',
  'tests/test_a.sh': 'grep -q 1 value.txt\n',
  'tests/test_b.sh': 'grep -q 1 value.txt\n',
};
const everyScript = 'for file in tests/*.sh; do sh $file || exit 1; done';

function run(setup, options) {
  const edit = [...writeAll({ 'NOTE.md': 'A note.\n' }), submit()];
  return engine.run(team({ setup, senior_engineer: edit }), {
    stages: ['senior_engineer'],
    ...options,
  });
}

function commit(cwd, files) {
  writeFiles(cwd, files);
  git(cwd, 'add', '--all');
  git(cwd, 'commit', '--quiet', '--message', 'More');
}

/** What the agent is told of these commands, after which it gives up. */
async function getRefusal(files, commands) {
  const giveUp = submit({ blocked: 'The tests really fail.' });
  const result = await run(inTurn([submit({ install: [], ...commands })], [giveUp]), { files });
  expect(result.outcome).toBe('paused');
  return result.asked('setup')[1].last;
}

describe('commands that the agent finds', () => {
  let cwd;
  let first;

  beforeAll(async () => {
    cwd = engine.repository(generated);
    const agent = inTurn([shell('RATE=2 sh generate.sh && npm test')], [submit(working)]);
    first = await run(agent, { cwd, requirement: 'Write a haiku about herons' });
  }, 120_000);

  test('judge the run', () => {
    expect(first.outcome).toBe('green');
    expect(first.tests.passed).toBe(1);
    expect(trail(first)).toEqual(['setup', 'senior_engineer']);
  });

  test('come from the README and the error, and not from the requirement', () => {
    const [request] = first.asked('setup');
    expect(request.prompt).toContain('run `sh generate.sh` with RATE=2');
    expect(request.prompt).toMatch(/Cannot find module '.*generated\/rate\.js/);
    expect(request.prompt).not.toContain('herons');
    expect(request.tools.map(({ name }) => name)).not.toContain('write_file');
  });

  test('count towards the usage, and are named to the user', () => {
    expect(first.stages[0].usage.calls).toBe(2);
    expect(first.warnings).toContainEqual(expect.stringContaining('`sh generate.sh`, `npm test`'));
  });

  test('serve the next run, with no agent', async () => {
    const next = await run(undefined, { cwd });
    expect(next.outcome).toBe('green');
    expect(next.asked('setup')).toEqual([]);
  });

  test('run a script that engineers cannot change', async () => {
    const edit = [...writeAll({ 'generate.sh': 'true\n', 'NOTE.md': 'A note.\n' }), submit()];
    const next = await engine.run(team({ senior_engineer: edit }), {
      stages: ['senior_engineer'],
      cwd,
    });
    expect(next.file('generate.sh')).toBe(generated['generate.sh']);
  });

  test("give way to the user's own settings", async () => {
    const next = await run(undefined, { cwd, config: { tests: { command: 'npm test' } } });
    expect(next.pause.kind).toBe('failing-tests');
    expect(next.requests).toEqual([]);
  });

  slow(test)('are forgotten once they fail and detection is enough', async () => {
    rmSync(join(cwd, 'generate.sh'));
    commit(cwd, { 'test/rate.test.js': header + testOf('has a rate', 'true') });
    const next = await run(undefined, { cwd });
    expect(next.outcome).toBe('green');
    expect(next.state.setup).toBeUndefined();
    expect(readdirSync(join(engine.home, 'setups'))).toEqual([]);
  });
});

test("a choice of tests that the repository's script spells as a list is accepted", async () => {
  const files = { ...generated, 'tasks.js': "run([\n  '--test-name-pattern',\n  'rate',\n]);\n" };
  const commands = { ...working, test: ['node --test --test-name-pattern=rate'] };
  const result = await run(inTurn([submit(commands)]), { files });
  expect(result.outcome).toBe('green');
});

slow(test)('remembered commands that pass by a new test file go back to the agent', async () => {
  const cwd = engine.repository(scripts);
  const both = { install: [], test: ['sh tests/test_a.sh && sh tests/test_b.sh'] };
  expect((await run([submit(both)], { cwd })).outcome).toBe('green');

  commit(cwd, { 'tests/test_c.sh': 'grep -q 1 value.txt\n' });
  const next = await run([submit({ install: [], test: [everyScript] })], { cwd });
  expect(next.asked('setup')[0].prompt).toContain('tests/test_c.sh is broken');
  expect(next.state.setup.test).toEqual([everyScript]);
  expect(next.outcome).toBe('green');
});

slow(test)(
  "a runner of the repository's own making may replace a wrongly guessed one",
  async () => {
    const files = {
      'README.md': 'Test with `python all.py`.\n',
      'all.py': 'import test_sums\ntest_sums.test_one(1)\ntest_sums.test_two(2)\n',
      'test_sums.py': 'def test_one(n):\n    assert n == 1\ndef test_two(n):\n    assert n == 2\n',
    };
    const agent = inTurn(
      [submit({ install: [], test: ['python -c "import test_sums; test_sums.test_one(1)"'] })],
      [submit({ install: [], test: ['python all.py'] })],
    );
    const result = await run(agent, { files });
    expect(result.asked('setup')[1].last).toContain('test_two');
    expect(result.outcome).toBe('green');
  },
  120_000,
);

describe('the engine refuses commands that', () => {
  const failing = {
    ...generated,
    'limit.js': 'export const limit = 1;\n',
    'test/rate.test.js':
      `${usesRate}import { limit } from '../limit.js';\n` +
      testOf('has a rate', 'rate === 2') +
      testOf('keeps the limit', 'rate <= limit'),
  };

  slow(test)(
    "pass only after what the agent did in its own shell, and the user's error leads the pause",
    async () => {
      const commands = submit({ install: [], test: ['npm test'] });
      const agent = inTurn([shell('RATE=2 sh generate.sh'), commands], [commands]);
      const result = await run(agent, { files: generated });
      expect(result.asked('setup')[1].last).toContain('On a clean checkout');
      expect(result.pause).toMatchObject({ kind: 'failing-tests', key: 'start' });
      expect(result.pause.message).toMatch(
        /^`npm test` fails[^]+Cannot find module[^]+setup agent/,
      );
    },
  );

  test('pass only on what a refused install has left', async () => {
    const leaves = 'mkdir -p node_modules && cp -r generated node_modules/';
    const agent = inTurn(
      [submit({ ...working, install: ['sh generate.sh', leaves], test: ['false # test'] })],
      [submit({ ...working, install: ['cp -r node_modules/generated .'] })],
      [submit({ blocked: 'No luck.' })],
    );
    const result = await run(agent, { files: generated });
    expect(result.asked('setup')[2].last).toContain('did not install');
  });

  slow(test).each([
    ['hide the exit code', { test: ['npm test || true'] }, 'FAIL'],
    ['choose tests', { test: ['node --test --test-name-pattern=rate'] }, 'leaves tests out'],
    ['edit code', { test: ["sed -i 's/1/2/' limit.js; npm test"] }, 'edits code'],
    [
      'change a file in another way',
      { test: ['tr 1 2 < limit.js > new && mv new limit.js && npm test'] },
      'change or remove limit.js',
    ],
    [
      'choose tests in a way that the wording does not show',
      { test: ['o=--test-name-; node --test "${o}pattern=rate"'] },
      'keeps the limit',
    ],
  ])('%s', async (_title, commands, reason) => {
    expect(await getRefusal(failing, { ...working, ...commands })).toContain(reason);
  });

  test("drop the lint that fails in the repository's own script", async () => {
    const files = {
      ...generated,
      ...packageJson({ type: 'module', scripts: { test: 'sh lint.sh && node --test' } }),
      'lint.sh': 'exit 1\n',
    };
    expect(await getRefusal(files, { ...working, test: ['node --test'] })).toContain(
      'does less cannot replace it',
    );
  });

  test.each([
    ['leave a test file out', 'sh tests/test_a.sh', 'tests/test_b.sh is broken'],
    ['run no test', 'true', 'is broken'],
    ['lose a failure', 'for file in tests/*.sh; do sh $file; done', 'tests/test_a.sh is broken'],
  ])('%s of a runner that troupe does not know', async (_title, command, reason) => {
    expect(await getRefusal(scripts, { test: [command] })).toContain(reason);
  });

  test('hold a check that fails', async () => {
    expect(await getRefusal(scripts, { test: [everyScript], checks: ['exit 3'] })).toContain(
      'exit code 3',
    );
  });
});

slow(test)('a test that plainly fails beside one that passes calls for no agent', async () => {
  const files = {
    ...generated,
    'test/rate.test.js': header + testOf('passes', 'true') + testOf('fails', 'false'),
  };
  const result = await run(undefined, { files });
  expect(result.pause.kind).toBe('failing-tests');
  expect(result.requests).toEqual([]);
});

test('the agent keeps to the budget', async () => {
  const result = await run([submit(working)], {
    files: generated,
    config: { budget: { tokens: 100 } },
  });
  expect(result.pause).toMatchObject({ kind: 'budget', key: 'setup' });
});

slow(test)('an install that fails names the file with its whole output', async () => {
  const files = {
    ...generated,
    ...packageJson({ scripts: { test: 'node --test', postinstall: 'seq 5000; exit 1' } }),
  };
  const { pause } = await run(undefined, { files });
  const [, log] = /The whole output is in (.*)/.exec(pause.message);
  expect(readFileSync(log, 'utf8')).toContain('\n2500\n');
});
