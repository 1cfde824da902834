import {
  adderTeam,
  addsZero,
  formatTests,
  honest,
  manifest,
  mistaken,
  noChange,
  quickStages,
  sourceFile,
  submitFiles,
  testFile,
  tests,
  wrong,
} from '../support/adder.ts';
import { loop, useEngine } from '../support/engine.ts';
import { shell, submit, write, writeAll } from '../support/model-server.ts';
import { exhaustive, slow } from '../support/slow.ts';
import { calculator, inTurn, team } from '../support/team.ts';
import { trail } from '../support/troupe.ts';

const engine = useEngine();

describe('a repair', () => {
  slow(test)(
    'that makes things worse is discarded, and the fixer of the next round is told',
    async () => {
      const run = await engine.run(
        adderTeam({
          senior_engineer: submitFiles(wrong),
          test_fix: inTurn(
            submitFiles(
              { [sourceFile]: 'export const add = () => 0;\n' },
              { summary: 'Return a constant' },
            ),
            noChange,
          ),
        }),
        {
          stages: ['qa_write', 'senior_engineer', loop(['test_fix'], 2)],
          files: manifest,
        },
      );
      expect(run.outcome).toBe('red');
      expect(run.file(sourceFile)).toBe(wrong[sourceFile]);
      expect(run.asked('test_fix')[1].prompt).toMatch(
        /made things worse \(.*adds zero.*Return a constant/,
      );
    },
  );

  exhaustive(test)(
    'is tried once in each round of a loop, and the user is told if it is discarded',
    async () => {
      const run = await engine.run(
        team({
          senior_engineer: [
            ...writeAll({ ...calculator.code, 'src/add.js': calculator.wrongAdd }),
            submit(),
          ],
          test_fix: inTurn(
            [write('src/multiply.js', 'export const multiply = () => 0;\n'), submit()],
            [write('src/add.js', calculator.code['src/add.js']), submit()],
          ),
        }),
        { stages: ['qa_write', 'senior_engineer', loop(['test_fix'])] },
      );
      expect(trail(run).slice(2)).toEqual(['test_fix:NEEDS_REVISION', 'test_fix:APPROVED']);
      expect(run.outcome).toBe('green');
      expect(run.notices).toContainEqual(expect.stringContaining('discarded'));
      expect(run.asked('test_fix')[0].prompt).toMatch(/AC-1 adds[\s\S]*-1 !== 5/);
    },
  );
});

describe('a dispute', () => {
  const dispute = { dispute: { test: 'adds two numbers', reason: 'Two and three make five' } };
  /** QA's first reply writes the tests, and any later one reviews a dispute. */
  const writeThenReview = (text, review) => inTurn(submitFiles({ [testFile]: text }), review);

  slow(test)(
    'that is accepted corrects the test, and keeps the repair that the wrong test made look worse',
    async () => {
      const run = await engine.run(
        adderTeam({
          qa_write: writeThenReview(
            formatTests(addsZero, mistaken),
            submitFiles(tests, { summary: 'The sum is five' }),
          ),
          senior_engineer: submitFiles({ [sourceFile]: 'export const add = (a, b) => a * b;\n' }),
          test_fix: submitFiles(honest, dispute),
        }),
        { stages: quickStages, files: manifest },
      );
      expect(run.outcome).toBe('green');
      expect(run.file(testFile)).toBe(tests[testFile]);
      expect(run.usage.calls).toBe(4);
      expect(run.asked('qa_write')[1].prompt).toMatch(/5 !== 6[\s\S]*Two and three make five/);
      expect(run.report()).toContain('`adds two numbers`, accepted: The sum is five');
    },
  );

  test('that is rejected leaves the test, and the next fixer is told why', async () => {
    const run = await engine.run(
      adderTeam({
        qa_write: writeThenReview(tests[testFile], [
          submit({ summary: 'The requirement says add' }),
        ]),
        senior_engineer: submitFiles(wrong, dispute),
        test_fix: submitFiles({}, dispute),
      }),
      { stages: quickStages, files: manifest },
    );
    expect(run.outcome).toBe('red');
    expect(run.asked('qa_write')).toHaveLength(2);
    expect(run.asked('test_fix')[0].prompt).toContain('the test stands. The requirement says add');
  });

  exhaustive(test)('cannot end in tests that pass without the work', async () => {
    const run = await engine.run(
      adderTeam({
        qa_write: writeThenReview(
          tests[testFile],
          submitFiles({ [testFile]: formatTests(addsZero, ['adds two numbers', '{}']) }),
        ),
        senior_engineer: submitFiles({ 'notes.txt': 'Done' }, dispute),
      }),
      { stages: quickStages.slice(0, 2), files: { ...manifest, ...wrong } },
    );
    expect(run.outcome).toBe('red');
    expect(run.file(testFile)).toBe(tests[testFile]);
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
    senior_engineer: submitFiles({ 'cli.js': 'process.exit(1);\n' }),
    deploy_tester: submitFiles(script, { command: 'sh scripts/smoke.sh' }),
  };

  slow(test)(
    'that passes with no source code is returned, and never makes a run green',
    async () => {
      const run = await engine.run(
        adderTeam({ ...smoke, deploy_tester: submitFiles({}, { command: 'node cli.js || true' }) }),
        { stages, files },
      );
      expect(run.outcome).toBe('red');
      expect(run.reasons).toEqual([expect.stringContaining('passes with the source code removed')]);
      expect(run.asked('deploy_tester')[1].last).toContain('proves nothing');
    },
  );

  slow(test)('cannot be made `true` by its fixer, nor by a dispute review', async () => {
    const run = await engine.run(
      adderTeam({
        ...smoke,
        deploy_tester: inTurn(smoke.deploy_tester, submitFiles({}, { command: 'true' })),
        deploy_fix: [
          shell('echo true > scripts/smoke.sh'),
          submit({ summary: 'Done', dispute: { test: 'smoke', reason: 'Too strict' } }),
        ],
      }),
      { stages, files },
    );
    expect(run.outcome).toBe('red');
    expect(run.reasons).toEqual(['The smoke check `sh scripts/smoke.sh` failed with exit code 1']);
    expect(run.file('scripts/smoke.sh')).toBe(script['scripts/smoke.sh']);
  });

  exhaustive(test)('is not fixed at the cost of the suite', async () => {
    const run = await engine.run(
      adderTeam({
        ...smoke,
        deploy_fix: inTurn(submitFiles({ 'cli.js': '', ...wrong }), submitFiles({ 'cli.js': '' })),
      }),
      {
        stages,
        files,
        config: { pipeline: { max_test_retries: 2 } },
      },
    );
    expect(run.outcome).toBe('green');
    expect(run.file(sourceFile)).toBe(honest[sourceFile]);
  });
});

test('a failed smoke check goes to deploy_fix', async () => {
  const run = await engine.run(
    team({
      deploy_tester: [submit({ summary: 'Run it', command: 'sh start.sh' })],
      deploy_fix: [write('start.sh', 'test -f src/add.js\n'), submit()],
    }),
    { stages: ['senior_engineer', 'deploy_tester', 'deploy_fix'] },
  );
  expect(trail(run)).toEqual([
    'senior_engineer',
    'deploy_tester:NEEDS_REVISION',
    'deploy_fix:APPROVED',
  ]);
  expect(run.outcome).toBe('untested');
});
