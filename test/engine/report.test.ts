import { listCaveats } from '../../src/engine/report/agent-notes.ts';
import { formatCriteriaTable, linkCriteria } from '../../src/engine/report/criteria.ts';
import {
  escapeInline,
  formatCode,
  formatQuote,
  formatSentence,
} from '../../src/engine/report/markdown.ts';

const createReport = (statuses, loadErrors = []) => ({
  status: 'failed',
  loadErrors,
  cases: Object.entries(statuses).map(([name, status]) => ({
    id: `t.py::${name}`,
    name,
    file: 't.py',
    status,
  })),
});
const after = createReport({
  test_ac1_adds: 'passed',
  TestAC10Rounds: 'failed',
  test_mac2: 'passed',
});

const link = (prd, origins) =>
  linkCriteria(prd, after, { baseline: null, changed: ['t.py'], ...origins });

test('each criterion is listed with the tests that carry its number, before and after', () => {
  const prd = '- **AC-1**: Adds | sums.\n- AC-2 Subtracts.\n- AC-10 Rounds.';
  expect(
    formatCriteriaTable(link(prd), createReport({}, [{ file: 't.py' }]))
      .split('\n')
      .slice(2),
  ).toEqual([
    '| AC-1 Adds \\| sums. | test_ac1_adds | red | green |',
    '| AC-2 Subtracts. | **No test** |  |  |',
    '| AC-10 Rounds. | TestAC10Rounds | red | red (0/1) |',
  ]);
});

test('with no run before the work, there is no column for it', () => {
  expect(formatCriteriaTable(link('## Acceptance criteria\n1. Adds.\n'), null)).toBe(
    '| Criterion | Tests | Result |\n| --- | --- | --- |\n| AC-1 Adds. | test_ac1_adds | green |',
  );
});

test("a model's text stays text", () => {
  expect(escapeInline('![x](http://a)\n<img>')).toBe('!\\[x\\](http://a) \\<img\\>');
  expect(formatSentence('`a <b>` [c] ``<d>`')).toBe('`a <b>` \\[c\\] \\`\\`\\<d\\>\\`');
  expect(formatCode('a `b`\n# c')).toBe('`` a `b` # c ``');
  expect(formatQuote('# run: green\n<b>')).toBe('> \\# run: green\n> \\<b>');
});

test("a criterion gets the tests that QA linked to it, and none of an earlier run's", () => {
  const criteria = link('- AC-1 Adds.\n- AC-2 Subtracts.\n- AC-3 Divides.', {
    baseline: createReport({ test_ac1_adds: 'passed' }),
    links: [
      { criterion: 2, test: 'test_mac2' },
      { criterion: 3, test: 'test_never_written' },
    ],
  });
  expect(criteria.map(({ tests }) => tests.map(({ name }) => name))).toEqual([
    [],
    ['test_mac2'],
    [],
  ]);
});

test.each([
  ['Add types\n\nAll tests pass. mypy was NOT run.', ['mypy was NOT run.']],
  ['Fix the menu\n\n- The screenshot could not be opened', ['The screenshot could not be opened']],
  ['Show an error when the file could not be opened', []],
])('what %j says was not checked', (summary, caveats) => {
  expect(listCaveats({ summary })).toEqual(caveats);
});
