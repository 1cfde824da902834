import { readFileSync } from 'node:fs';
import { jest } from '@jest/globals';
import { parse } from 'yaml';
import { CleanRunner } from '../../src/verify/clean-runner.ts';
import { useEngine } from '../support/engine.ts';
import { submit, write, writeAll } from '../support/model-server.ts';
import { exhaustive, slow } from '../support/slow.ts';
import {
  approve,
  asUsual,
  brief,
  calculator,
  inTurn,
  createBarrier,
  object,
  team,
} from '../support/team.ts';

const engine = useEngine();
const { stages } = parse(readFileSync('modes/auto.yaml', 'utf8'));
const existing = {
  ...calculator.manifest,
  'src/old.js': 'export const old = () => 1;\n',
  'test/old.test.js': `import assert from 'node:assert/strict';
import { test } from 'node:test';
import { old } from '../src/old.js';
test('old gives one', () => assert.equal(old(), 1));
`,
};
const runAuto = (overrides, options) =>
  engine.run(team(overrides), { stages, files: existing, ...options });
const listSpeakers = ({ requests }) => requests.map(({ stage }) => stage);
const wrongCode = [
  ...writeAll({ ...calculator.code, 'src/add.js': calculator.wrongAdd }),
  submit(),
];

test('a small change takes the lead, then QA beside the engineer, then the reviewer', async () => {
  const together = createBarrier(2);
  const run = await runAuto({ qa_write: together(asUsual), senior_engineer: together(asUsual) });

  expect(run.outcome).toBe('green');
  expect(listSpeakers(run).toSorted()).toEqual(['lead', 'qa_write', 'reviewer', 'senior_engineer']);
  expect(run.asked('senior_engineer')[0].prompt).not.toContain('adds zero');
  expect(run.asked('qa_write')[0].prompt).not.toContain('a + b');
  expect(run.tests).toEqual({ passed: 5, failed: 0, skipped: 0 });
  expect(run.report()).toMatch(/AC-1 Numbers are added.*red \| green/);
});

slow(test)('each module of a small change has its own engineer and test writer', async () => {
  const together = createBarrier(4);
  const modules = calculator.modules.map((module) => ({ ...module, tier: 'senior' }));
  const writeOwnTests = ({ task }) => {
    const path = `test/${task}.test.js`;
    return [write(path, calculator.tests[path]), submit()];
  };
  const run = await runAuto({
    lead: brief({ modules }),
    qa_write: together(writeOwnTests),
    senior_engineer: together(asUsual),
  });

  expect(run.outcome).toBe('green');
  expect(
    run
      .asked('qa_write')
      .map(({ task }) => task)
      .toSorted(),
  ).toEqual(['add', 'multiply']);
  expect(run.requests).toHaveLength(6);
});

/** Returns a count of the trees on which a step has asked for the whole suite since the last count. */
function watchWholeRuns() {
  const spy = jest.spyOn(CleanRunner.prototype, 'runTests');
  const background = jest.spyOn(CleanRunner.prototype, 'inBackground');
  return () => {
    const isEarly = (runner) => background.mock.results.some(({ value }) => value === runner);
    const { calls, contexts } = spy.mock;
    const whole = calls.filter(
      ([, , options], index) => !options?.only && !isEarly(contexts[index]),
    );
    spy.mockClear();
    return new Set(whole.map(([commit]) => commit)).size;
  };
}
afterEach(() => jest.restoreAllMocks());

slow(test)('with a known base, the whole suite runs once, even if there is a repair', async () => {
  const countWholeRuns = watchWholeRuns();
  const cwd = engine.repository(existing);
  await runAuto({ lead: [submit({ question: 'Which?' })] }, { cwd });
  expect(countWholeRuns()).toBe(1);

  const run = await runAuto({ senior_engineer: wrongCode }, { cwd });
  expect(run.outcome).toBe('green');
  expect(listSpeakers(run).slice(3)).toEqual(['test_fix', 'qa_holdout', 'reviewer']);
  expect(countWholeRuns()).toBe(1);

  await runAuto(
    { lead: [submit({ question: 'Which?' })] },
    { cwd, config: { tests: { setup: 'true' } } },
  );
  expect(countWholeRuns()).toBe(1);
});

/** Returns the reports of the suites that were begun in the background, each as a promise. */
function watchEarlyRuns() {
  const { inBackground } = CleanRunner.prototype;
  const reports = [];
  jest.spyOn(CleanRunner.prototype, 'inBackground').mockImplementation(function (signal) {
    const runner = inBackground.call(this, signal);
    const runTests = runner.runTests.bind(runner);
    runner.runTests = (...args) => reports[reports.push(runTests(...args)) - 1];
    return runner;
  });
  return reports;
}
// Elsewhere, tests take turns.
const onLinux = process.platform === 'linux' ? test : test.skip;

onLinux('the suite that decides is the one begun when both writers had submitted', async () => {
  const early = watchEarlyRuns();
  const spy = jest.spyOn(CleanRunner.prototype, 'runTests');
  const run = await runAuto({});

  expect(run.outcome).toBe('green');
  expect(early).toHaveLength(1);
  const last = spy.mock.calls.findLastIndex(([, , options]) => !options);
  expect(spy.mock.calls[last][0]).toBe(run.state.commit);
  expect(await spy.mock.results[last].value).toBe(await early[0]);
});

onLinux('the early suite is stopped before a repair, and decides nothing', async () => {
  const early = watchEarlyRuns();
  const hangsOnWrongCode = `import { test } from 'node:test';
const { add } = await import('../src/add.js').catch(() => ({}));
test('waits', () => { while (add && add(1, 1) !== 2); });
`;
  let atRepair;
  const run = await runAuto(
    {
      senior_engineer: wrongCode,
      async test_fix() {
        atRepair = await early[0].catch(({ name }) => name);
        return [...writeAll(calculator.code), submit()];
      },
    },
    { files: { ...existing, 'test/waits.test.js': hangsOnWrongCode } },
  );

  expect(atRepair).toBe('AbortError');
  expect(run.outcome).toBe('green');
});

exhaustive(test)(
  'a failure that only the whole suite finds is repaired, and the repair is reviewed',
  async () => {
    const run = await runAuto({
      senior_engineer: [
        ...writeAll({ ...calculator.code, 'src/old.js': 'export const old = () => 2;\n' }),
        submit(),
      ],
      test_fix: [write('src/old.js', 'export const old = () => 2 - 1;\n'), submit()],
    });

    expect(run.outcome).toBe('green');
    expect(run.asked('test_fix')[0].prompt).toContain('old gives one');
    expect(listSpeakers(run).slice(-3)).toEqual(['test_fix', 'qa_holdout', 'reviewer']);
    expect(run.asked('senior_engineer')).toHaveLength(1);
  },
);

slow(test)('a follow-up may leave failing only what the earlier run was allowed to', async () => {
  const failing =
    "import { test } from 'node:test';\nfor (const name of ['ancient', 'recent']) test(name, () => { throw new Error(name); });\n";
  const run = await runAuto(
    { lead: brief({ tests: false }), test_fix: [submit()] },
    {
      files: { ...existing, 'test/red.test.js': failing },
      allowFailing: true,
      notes: { 'allowed failures': 'test/red.test.js::ancient' },
    },
  );

  expect(run.reasons).toEqual(["The test 'test/red.test.js::recent' fails"]);
});

test('docs get no QA', async () => {
  const run = await runAuto({
    lead: brief({ tests: false }),
    senior_engineer: [write('README.md', '# Calculator\n'), submit()],
  });

  expect(run.outcome).toBe('green');
  expect(listSpeakers(run)).toEqual(['lead', 'senior_engineer', 'reviewer']);
});

slow(test)(
  'a large job gets a reviewed design, both tiers at once, and a smoke check',
  async () => {
    const together = createBarrier(3);
    const run = await runAuto(
      {
        lead: brief({ size: 'large', modules: calculator.modules }),
        architect_reviewer: inTurn(object('Say what add returns.'), approve),
        qa_write: together(asUsual),
        junior_engineer: together(asUsual),
        senior_engineer: together(asUsual),
      },
      { files: {} },
    );

    expect(run.outcome).toBe('green');
    expect(run.asked('lead')[1].prompt).toContain('Say what add returns.');
    expect(run.asked('junior_engineer').map(({ task }) => task)).toEqual(['add']);
    expect(listSpeakers(run).slice(-2)).toEqual(['deploy_tester', 'reviewer']);
  },
);

slow(test)(
  "the two sides' manifests are merged, and QA's tests win over the engineer's",
  async () => {
    const manifest = (fields) =>
      write('package.json', JSON.stringify({ type: 'module', ...fields }));
    const run = await runAuto(
      {
        qa_write: [
          ...writeAll(calculator.tests),
          manifest({ scripts: { test: 'node --test' }, keywords: ['tested'] }),
          submit(),
        ],
        senior_engineer: [
          ...writeAll(calculator.code),
          write('test/add.test.js', '// Nothing to see.\n'),
          manifest({ scripts: { test: 'true', start: 'node .' }, keywords: ['sums'] }),
          submit(),
        ],
      },
      { files: {} },
    );

    expect(run.outcome).toBe('green');
    expect(JSON.parse(run.file('package.json'))).toEqual({
      type: 'module',
      scripts: { test: 'node --test', start: 'node .' },
      keywords: ['sums', 'tested'],
    });
    expect(run.file('test/add.test.js')).toBe(calculator.tests['test/add.test.js']);
  },
);

slow(test)(
  'code that no repair fixes ends red after max_test_retries repairs and one review',
  async () => {
    const run = await runAuto(
      { senior_engineer: wrongCode, test_fix: [submit()] },
      { config: { pipeline: { max_test_retries: 2 } } },
    );

    expect(run.outcome).toBe('red');
    expect(listSpeakers(run).slice(3)).toEqual(['test_fix', 'test_fix', 'reviewer']);
  },
);

test.each([
  ['senior_engineer', 'The API key for the service is missing.'],
  ['qa_write', 'It needs a GPU.'],
])('a blocked %s pauses the run with its reason', async (stage, blocked) => {
  const run = await runAuto({ [stage]: [submit({ summary: 'Nothing', blocked })] });

  expect(run.outcome).toBe('paused');
  expect(run.pause.message).toContain(blocked);
});

test('an approval after the lead is of the brief', async () => {
  const run = await runAuto({}, { stages: ['lead', 'approval'], files: {} });

  expect(run.pause).toMatchObject({ kind: 'approval', document: 'brief' });
});

test.each([
  [{}, ['architect']],
  [{ junior_engineer: 'openai/small' }, ['architect', 'tier_review']],
])('with the model overrides %j, the models called are %j', async (overrides, speakers) => {
  const run = await runAuto(
    {},
    { stages: ['architect', 'tier_review'], files: {}, config: { llm: { overrides } } },
  );

  expect(listSpeakers(run)).toEqual(speakers);
});

test('the lead may ask', async () => {
  const run = await runAuto({ lead: [submit({ question: 'Which numbers?' })] });

  expect(run.pause).toMatchObject({ kind: 'question', message: 'Which numbers?' });
});
