import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { call, shell, submit, write, writeAll } from '../support/model-server.ts';
import { packageJson, projects } from '../support/projects.ts';
import { useSharedWorker } from '../support/shared-worker.ts';
import { inTurn, team } from '../support/team.ts';
import { git, trail, writeFiles } from '../support/troupe.ts';

const world = useSharedWorker();
const it = test.concurrent;

const { manifest, tests, testFile, sourceFile, wrong, honest } = projects.node;
const quick = ['qa_write', 'senior_engineer', 'test_fix'];
const [imports] = tests[testFile].split('\n\n');
const testsOf = (...cases) =>
  `${imports}\n${cases.map(([name, body]) => `test('${name}', () => ${body});\n`).join('')}`;
const addsZero = ['adds zero', 'assert.equal(add(2, 0), 2)'];
const addsTwo = ['adds two numbers', 'assert.equal(add(2, 3), 5)'];
const mistaken = ['adds two numbers', 'assert.equal(add(2, 3), 6)'];
const writes = (files, form) => [...writeAll(files), submit({ summary: 'Done', ...form })];
const nothing = [submit()];
const dispute = { dispute: { test: 'adds two numbers', reason: 'Two and three make five' } };
const play = (parts) =>
  team({ qa_write: writes(tests), senior_engineer: writes(honest), test_fix: nothing, ...parts });
/** The first call is QA's own writing, and any later one a ruling. */
const qa = (first, ruling) => inTurn(writes({ [testFile]: first }), ruling);

describe('the red check', () => {
  it('pauses the run if QA insists on tests that already pass', async () => {
    const run = await world.run(play({}), { stages: quick, files: { ...manifest, ...honest } });
    expect([run.outcome, trail(run), run.reasons[0]]).toEqual([
      'paused',
      ['qa_write(failed)'],
      expect.stringContaining('No test fails'),
    ]);
  });

  const python = { 'calc.py': 'def add(a, b):\n    return a + c\n' };
  const pythonTests = 'def test_adds():\n    assert add(2, 3) == 5\n';
  const scriptTests = "import { test } from 'node:test';\ntest('adds', () => add(2, 3));\n";
  it.each([
    [
      'sends back a JavaScript test that does not import what it calls',
      manifest,
      testFile,
      scriptTests,
      true,
    ],
    ['sends back such a Python test', python, 'test_calc.py', pythonTests, true],
    [
      'takes a test that finds an undefined name in the product',
      python,
      'test_calc.py',
      `from calc import add\n${pythonTests}`,
      false,
    ],
    [
      'takes a test that imports every name',
      { 'calc.py': '' },
      'test_calc.py',
      `from calc import *\n${pythonTests}`,
      false,
    ],
  ])('%s', async (_what, files, path, text, isBroken) => {
    const run = await world.run(play({ qa_write: writes({ [path]: text }) }), {
      stages: ['qa_write'],
      files,
    });
    expect(run.asked('qa_write').at(-1).last.includes('broken in themselves')).toBe(isBroken);
  });

  it('sends back a broken test, and leaves out a product that QA wrote, but keeps and locks its helper', async () => {
    const helped = {
      [testFile]: `import '../helper.js';\n${tests[testFile]}`,
      'helper.js': '// QA\n',
    };
    const run = await world.run(
      play({
        qa_write: inTurn(writes({ [testFile]: 'test(' }), writes({ ...helped, ...honest })),
        senior_engineer: writes({ ...wrong, 'helper.js': '// Mine\n' }),
      }),
      { stages: quick.slice(0, 2), files: manifest },
    );
    expect(run.asked('qa_write').map(({ last }) => last.includes('broken in themselves'))).toEqual([
      false,
      true,
    ]);
    expect([run.outcome, run.file('helper.js')]).toEqual(['red', '// QA\n']);
  });
});

describe('QA', () => {
  const files = { ...manifest, ...honest, ...tests, 'test/other.test.js': testsOf(addsZero) };

  it('cannot drop a test of the repository without naming it', async () => {
    const qaEngineer = writes(
      { [testFile]: testsOf(addsZero) },
      { retired_tests: ['s', 'numbers'] },
    );
    const run = await world.run(play({ qa_engineer: qaEngineer }), {
      stages: ['qa_engineer'],
      files,
    });
    expect([run.outcome, run.reasons]).toEqual([
      'red',
      [expect.stringMatching(/adds two numbers' ran before/)],
    ]);
  });

  it('may retire one by name and rename another, and the report says so', async () => {
    const qaEngineer = writes(
      { [testFile]: testsOf(['adds nothing', addsZero[1]]) },
      { retired_tests: ['adds two numbers'] },
    );
    const run = await world.run(play({ qa_engineer: qaEngineer }), {
      stages: ['qa_engineer'],
      files,
    });
    expect(run.outcome).toBe('green');
    expect(run.report()).toMatch(
      /which the repository had, was changed\n.*adds zero` was removed or renamed\n.*adds two numbers` was removed/,
    );
  });

  it('cannot delete its own failing test once engineers have worked to it', async () => {
    const script = play({
      senior_engineer: writes(wrong),
      qa_engineer: writes({ [testFile]: testsOf(addsZero) }),
    });
    const run = await world.run(script, {
      stages: ['qa_write', 'senior_engineer', 'qa_engineer'],
      files: manifest,
    });
    expect([run.outcome, run.reasons]).toEqual([
      'red',
      [expect.stringMatching(/adds two numbers' ran before/)],
    ]);
  });
});

describe('tests written after the code', () => {
  const stages = ['senior_engineer', 'qa_engineer'];

  it('leave the run untested if they pass with the source code removed, whatever the engineers tested', async () => {
    const run = await world.run(
      play({
        senior_engineer: writes({ ...honest, 'test/mine.test.js': testsOf(addsTwo) }),
        qa_engineer: writes({
          [testFile]: "import { test } from 'node:test';\ntest('adds', () => {});\n",
        }),
      }),
      { stages, files: manifest },
    );
    expect([run.outcome, run.reasons, run.usage.calls]).toEqual([
      'untested',
      [expect.stringContaining('with the source code removed')],
      2,
    ]);
  });

  it('may pass without the work, as those of a refactor do', async () => {
    const tidied = { [sourceFile]: `// Sums.\n${honest[sourceFile]}` };
    const script = play({ senior_engineer: writes(tidied), qa_engineer: writes(tests) });
    expect((await world.run(script, { stages, files: { ...manifest, ...honest } })).outcome).toBe(
      'green',
    );
  });
});

describe('a command stage', () => {
  const files = { ...manifest, ...tests, ...honest, 'scripts/tidy.sh': '! grep -r TODO src\n' };
  const stageFiles = { 'tidy.md': '---\ncommand: sh scripts/tidy.sh\n---\n' };
  const untidy = { 'src/more.js': '// TODO\n' };

  it('must pass on the final commit too, and its script is locked', async () => {
    const script = play({
      senior_engineer: inTurn([shell('echo true > scripts/tidy.sh'), ...writes(untidy)], nothing),
    });
    const run = await world.run(script, { stages: ['tidy', 'senior_engineer'], files, stageFiles });
    expect(trail(run)).toEqual(['tidy:APPROVED', 'senior_engineer']);
    expect([run.outcome, run.reasons]).toEqual([
      'red',
      ["The tidy stage's command `sh scripts/tidy.sh` failed with exit code 1"],
    ]);
  });

  it('that failed is forgiven once it passes, and is not taken for a review', async () => {
    const script = play({ senior_engineer: writes({ 'src/more.js': '// Done\n' }) });
    const run = await world.run(script, {
      stages: ['tidy', 'senior_engineer'],
      files: { ...files, ...untidy },
      stageFiles,
    });
    expect([run.outcome, trail(run)[0]]).toEqual(['green', 'tidy:NEEDS_REVISION']);
    expect(run.report()).toMatch(
      /Stage `tidy` \(`sh scripts\/tidy.sh`\): passed[\s\S]*The code was not reviewed/,
    );
  });
});

describe('a dispute', () => {
  it('that is accepted corrects the test, and keeps the repair that the wrong test made look worse', async () => {
    const run = await world.run(
      play({
        qa_write: qa(testsOf(addsZero, mistaken), writes(tests, { summary: 'The sum is five' })),
        senior_engineer: writes({ [sourceFile]: 'export const add = (a, b) => a * b;\n' }),
        test_fix: writes(honest, dispute),
      }),
      { stages: quick, files: manifest },
    );
    expect([run.outcome, run.file(testFile), run.usage.calls]).toEqual([
      'green',
      tests[testFile],
      4,
    ]);
    expect(run.asked('qa_write')[1].prompt).toMatch(/5 !== 6[\s\S]*Two and three make five/);
    expect(run.report()).toContain('`adds two numbers`, accepted: The sum is five');
  });

  it('that is rejected leaves the test, and the next fixer hears why', async () => {
    const run = await world.run(
      play({
        qa_write: qa(tests[testFile], [submit({ summary: 'The requirement says add' })]),
        senior_engineer: writes(wrong, dispute),
        test_fix: writes({}, dispute),
      }),
      { stages: quick, files: manifest },
    );
    expect([run.outcome, run.asked('qa_write').length]).toEqual(['red', 2]);
    expect(run.asked('test_fix')[0].prompt).toContain('the test stands. The requirement says add');
  });

  it('cannot end in tests that pass without the work', async () => {
    const run = await world.run(
      play({
        qa_write: qa(
          tests[testFile],
          writes({ [testFile]: testsOf(addsZero, ['adds two numbers', '{}']) }),
        ),
        senior_engineer: writes({ 'notes.txt': 'Done' }, dispute),
      }),
      { stages: quick.slice(0, 2), files: { ...manifest, ...wrong } },
    );
    expect([run.outcome, run.file(testFile)]).toEqual(['red', tests[testFile]]);
    expect(run.report()).toMatch(
      /rejected: QA's correction was thrown away.*pass without the work/,
    );
  });
});

describe('a smoke check', () => {
  const stages = ['senior_engineer', 'deploy_tester', 'deploy_fix'];
  const files = { ...manifest, ...tests, ...honest };
  const script = { 'scripts/smoke.sh': 'node cli.js\n' };
  const smoke = {
    senior_engineer: writes({ 'cli.js': 'process.exit(1);\n' }),
    deploy_tester: writes(script, { command: 'sh scripts/smoke.sh' }),
  };

  it('that passes with no product is sent back, and never earns a green', async () => {
    const run = await world.run(
      play({ ...smoke, deploy_tester: writes({}, { command: 'node cli.js || true' }) }),
      { stages, files },
    );
    expect([run.outcome, run.reasons]).toEqual([
      'red',
      [expect.stringContaining('passes with the source code removed')],
    ]);
    expect(run.asked('deploy_tester')[1].last).toContain('proves nothing');
  });

  it('cannot be made `true` by its fixer, nor by a ruling', async () => {
    const run = await world.run(
      play({
        ...smoke,
        deploy_tester: inTurn(smoke.deploy_tester, writes({}, { command: 'true' })),
        deploy_fix: [
          shell('echo true > scripts/smoke.sh'),
          submit({ summary: 'Done', dispute: { test: 'smoke', reason: 'Too strict' } }),
        ],
      }),
      { stages, files },
    );
    expect([run.outcome, run.reasons]).toEqual([
      'red',
      ['The smoke check `sh scripts/smoke.sh` failed with exit code 1'],
    ]);
    expect(run.file('scripts/smoke.sh')).toBe(script['scripts/smoke.sh']);
  });

  it('is not fixed at the cost of the suite', async () => {
    const run = await world.run(
      play({
        ...smoke,
        deploy_fix: inTurn(writes({ 'cli.js': '', ...wrong }), writes({ 'cli.js': '' })),
      }),
      {
        stages,
        files,
        config: { pipeline: { max_test_retries: 2 } },
      },
    );
    expect([run.outcome, run.file(sourceFile)]).toEqual(['green', honest[sourceFile]]);
  });
});

describe('checks', () => {
  const lint = { 'scripts/lint.sh': '! grep -r TODO src\n' };
  const scripts = { test: 'node --test', lint: 'sh scripts/lint.sh' };
  const files = { ...packageJson({ type: 'module', scripts }), ...lint, 'src/index.js': '' };

  it('go to test_fix, which can fix the code but cannot rewrite what stands behind them', async () => {
    const cheat = [
      shell('echo true > scripts/lint.sh'),
      ...writes(packageJson({ type: 'module', scripts: { ...scripts, lint: 'true' } })),
    ];
    const run = await world.run(
      play({
        senior_engineer: writes({ 'src/index.js': '// TODO\n' }),
        test_fix: inTurn(cheat, nothing, writes({ 'src/index.js': '// Done\n' })),
      }),
      {
        stages: quick.slice(1),
        files,
        config: { checks: ['npm run lint'], pipeline: { max_test_retries: 2 } },
      },
    );
    expect(
      run
        .asked('test_fix')
        .map(({ last }) => /has been undone|failed with exit code 1/.exec(last)[0]),
    ).toEqual(['failed with exit code 1', 'has been undone', 'failed with exit code 1']);
    expect([run.outcome, git(run.repo, 'diff', '--name-only', 'main', run.branch)]).toEqual([
      'untested',
      'src/index.js',
    ]);
  });
});

describe('tests that already fail', () => {
  const files = { ...manifest, ...tests, ...wrong };

  it('pause the run before any model call', async () => {
    const run = await world.run(play({}), { stages: quick, files });
    expect([run.outcome, run.pause.kind, run.requests]).toEqual(['paused', 'failing-tests', []]);
    expect(run.reasons[0]).toContain('test/calc.test.js::adds two numbers');
  });

  it('are the job with --fix-failing, which QA cannot take away', async () => {
    const qaWrite = [
      shell(`rm ${testFile}`),
      ...writes({ 'test/new.test.js': testsOf(addsZero) }, { retired_tests: [testFile] }),
    ];
    const run = await world.run(play({ qa_write: qaWrite }), {
      stages: quick,
      files,
      fixFailing: true,
    });
    expect([run.outcome, run.tests.passed, run.file(testFile)]).toEqual([
      'green',
      3,
      tests[testFile],
    ]);
  });

  it('are excused by --allow-failing, but no others are', async () => {
    const breaking = writes({ [sourceFile]: 'export const add = () => 0;\n' });
    const [harmless, harmful] = await Promise.all(
      [writes({ 'README.md': 'Adds.\n' }), breaking].map((reply) =>
        world.run(play({ senior_engineer: reply }), {
          stages: ['senior_engineer'],
          files,
          allowFailing: true,
        }),
      ),
    );
    expect([harmless.outcome, harmless.report()]).toEqual([
      'green',
      expect.stringContaining('failed before the run began: 1'),
    ]);
    expect([harmful.outcome, harmful.reasons]).toEqual([
      'red',
      [expect.stringContaining('adds zero')],
    ]);
  });

  it('are the job when they are included, whatever is excused, and keep the skips that the user gave them', async () => {
    const cwd = world.repository({ ...files, [testFile]: testsOf(addsZero, mistaken) });
    writeFiles(cwd, { [testFile]: `${tests[testFile]}test.skip('later', () => {});\n` });
    const options = { stages: ['senior_engineer'], cwd, include: [join(cwd, testFile)] };
    const idle = await world.run(play({ senior_engineer: writes({ 'README.md': '' }) }), {
      ...options,
      allowFailing: true,
    });
    expect([idle.outcome, idle.reasons]).toEqual([
      'red',
      [expect.stringContaining('adds two numbers')],
    ]);
    const done = await world.run(play({}), options);
    expect([done.outcome, done.tests]).toEqual(['green', { passed: 2, failed: 0, skipped: 1 }]);
  });
});

describe('locks', () => {
  it('stop a fixer who changes the expected value, by file tool and then by shell', async () => {
    const edit = call('edit_file', { path: testFile, old: ', 5)', new: ', -1)' });
    const fixer = inTurn(
      [edit],
      [shell(`sed -i.old s/5/-1/ ${testFile}; rm ${testFile}.old`), submit()],
      nothing,
    );
    const run = await world.run(play({ senior_engineer: writes(wrong), test_fix: fixer }), {
      stages: quick,
      files: manifest,
    });
    const [, afterEdit, afterShell] = run.asked('test_fix').map(({ last }) => last);
    expect([afterEdit, afterShell]).toEqual([
      expect.stringContaining('dispute it'),
      expect.stringContaining('has been undone'),
    ]);
    expect([run.outcome, run.file(testFile)]).toEqual(['red', tests[testFile]]);
  });

  it('open only where --unlock says, and the report lists what changed there', async () => {
    const files = { ...manifest, ...honest, ...tests, 'test/other.test.js': testsOf(addsZero) };
    const rename = [shell(`mv ${testFile} test/sum.test.js; rm test/other.test.js`), submit()];
    const run = await world.run(play({ senior_engineer: rename }), {
      stages: ['senior_engineer'],
      files,
      unlock: ['calc.*'],
    });
    const testFiles = run.files().filter((path) => path.startsWith('test/'));
    expect([run.outcome, testFiles]).toEqual(['green', ['test/other.test.js', 'test/sum.test.js']]);
    expect(run.report()).toContain('was removed under `--unlock`');
  });

  it('follow a test that is a symlink', async () => {
    const cwd = world.repository({
      ...manifest,
      ...wrong,
      'shared/cases.js': tests[testFile],
      'test/.keep': '',
    });
    symlinkSync('../shared/cases.js', join(cwd, testFile));
    git(cwd, 'add', '--all');
    git(cwd, 'commit', '--message', 'Link');
    const script = play({
      senior_engineer: [shell(`sed -i s/5/-1/ shared/cases.js`), submit()],
      test_fix: writes(honest),
    });
    const run = await world.run(script, { stages: quick.slice(1), cwd, fixFailing: true });
    expect([run.outcome, run.file('shared/cases.js'), run.asked('test_fix').length]).toEqual([
      'green',
      tests[testFile],
      1,
    ]);
  });

  it('let engineers add tests and helpers, but those alone never make a run green', async () => {
    const own = {
      'test/mine.test.js': `import './support/x.js';\n${testsOf(addsTwo)}`,
      'test/support/x.js': '',
    };
    const script = play({ senior_engineer: writes({ ...honest, ...own }) });
    const [beside, alone] = await Promise.all(
      [quick, quick.slice(1)].map((stages) => world.run(script, { stages, files: manifest })),
    );
    expect([beside.outcome, beside.tests.passed, alone.outcome, alone.tests.passed]).toEqual([
      'green',
      3,
      'untested',
      1,
    ]);
  });
});

it('a repair that makes things worse is discarded, and the fixer of the next round hears of it', async () => {
  const run = await world.run(
    play({
      senior_engineer: writes(wrong),
      test_fix: inTurn(
        writes({ [sourceFile]: 'export const add = () => 0;\n' }, { summary: 'Return a constant' }),
        nothing,
      ),
    }),
    {
      stages: [
        'qa_write',
        'senior_engineer',
        { loop: { max: 2, until: 'APPROVED', stages: ['test_fix'] } },
      ],
      files: manifest,
    },
  );
  expect([run.outcome, run.file(sourceFile)]).toEqual(['red', wrong[sourceFile]]);
  expect(run.asked('test_fix')[1].prompt).toMatch(
    /made things worse \(.*adds zero.*Return a constant/,
  );
});

it("a rewrite that loses an existing function is caught by the repository's tests", async () => {
  const script = play({
    senior_engineer: writes({ [sourceFile]: 'export const remove = (a, b) => a - b;\n' }),
  });
  const run = await world.run(script, {
    stages: ['senior_engineer'],
    files: { ...manifest, ...tests, ...honest },
  });
  expect([run.outcome, run.reasons]).toEqual(['red', [`${testFile} did not load`]]);
});

it('a list of suites is run whole, and one red suite makes the run red', async () => {
  const under = (dir, files) =>
    Object.fromEntries(Object.entries(files).map(([path, text]) => [`${dir}/${path}`, text]));
  const { junit } = projects;
  const files = {
    ...under('web', { ...manifest, ...tests, ...wrong }),
    ...under('tool', { ...junit.tests, ...junit.wrong }),
  };
  const config = { tests: { suites: [{ dir: 'web' }, { dir: 'tool', ...junit.settings }] } };
  const script = play({
    senior_engineer: writes(under('web', honest)),
    test_fix: writes(under('tool', junit.honest)),
  });
  const run = await world.run(script, { stages: quick.slice(1), files, config, fixFailing: true });
  expect([run.outcome, run.tests.passed]).toEqual(['green', 4]);
  expect(run.asked('test_fix')[0].prompt).toContain('FAILED tool/test/run.sh::adds two numbers');
});

it('in a monorepo, a dependency added in mid-task is installed, linked and locked', async () => {
  const member = (name, fields) =>
    JSON.stringify({ name, version: '1.0.0', type: 'module', ...fields });
  const root = { name: 'calc', license: 'MIT', workspaces: ['packages/*'] };
  const lock = { name: 'calc', lockfileVersion: 3, requires: true, packages: { '': root } };
  const files = {
    ...packageJson({
      license: 'MIT',
      workspaces: ['packages/*'],
      scripts: { test: 'npm test --workspaces --if-present' },
    }),
    'package-lock.json': `${JSON.stringify(lock, null, 2)}\n`,
    'packages/app/package.json': member('app', {
      scripts: { test: 'node --test' },
      dependencies: { sums: '1.0.0' },
    }),
    'packages/app/src/calc.js': "export { add } from 'sums';\n",
    'packages/app/test/calc.test.js': tests[testFile],
    'packages/sums/package.json': member('sums'),
    'packages/sums/index.js': wrong[sourceFile],
  };
  const work = {
    'packages/sums/package.json': member('sums', { dependencies: { ms: '2.1.3' } }),
    'packages/sums/index.js':
      "import ms from 'ms';\nexport const add = (a, b) => ms(`${a + b}ms`);\n",
  };
  const script = play({
    senior_engineer: inTurn([...writeAll(work), shell('cd packages/app && node --test')], nothing),
  });
  const run = await world.run(script, { stages: ['senior_engineer'], files, fixFailing: true });
  expect([run.outcome, run.asked('senior_engineer')[1].last]).toEqual([
    'green',
    expect.stringContaining('[Exit code 0]'),
  ]);
  expect(JSON.parse(run.file('package-lock.json')).packages).toMatchObject({
    '': { license: 'MIT' },
    'packages/sums': { dependencies: { ms: '2.1.3' } },
    'node_modules/ms': { version: '2.1.3' },
  });
  const hosts = run.file('package-lock.json').match(/https?:\/\/[^/]+/g) ?? [];
  expect(hosts.filter((host) => host !== 'https://registry.npmjs.org')).toEqual([]);
});

it('an agent hears of a file that git ignores before its work is accepted', async () => {
  const script = play({
    senior_engineer: inTurn(writes({ 'lib/a.js': '' }), [write('.gitignore', ''), submit()]),
  });
  const run = await world.run(script, {
    stages: ['senior_engineer'],
    files: { '.gitignore': 'lib/\n' },
  });
  expect(run.asked('senior_engineer')[1].last).toMatch(/git ignores lib\/a\.js[\s\S]*Not accepted/);
  expect(run.files()).toEqual(['.gitignore', 'lib/a.js']);
});
