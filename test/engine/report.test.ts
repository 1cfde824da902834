import { formatCriteriaTable } from '../../src/engine/report/criteria.ts';
import { escapeInline, formatCode, formatQuote } from '../../src/engine/report/markdown.ts';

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

test('each criterion is listed with the tests that carry its number, before and after', () => {
  const prd = '- **AC-1**: Adds | sums.\n- AC-2 Subtracts.\n- AC-10 Rounds.';
  expect(
    formatCriteriaTable(prd, createReport({}, [{ file: 't.py' }]), after)
      .split('\n')
      .slice(2),
  ).toEqual([
    '| AC-1 Adds \\| sums. | test_ac1_adds | red | green |',
    '| AC-2 Subtracts. | **No test names it** |  |  |',
    '| AC-10 Rounds. | TestAC10Rounds | red | red (0/1) |',
  ]);
});

test('with no run before the work, there is no column for it', () => {
  expect(formatCriteriaTable('## Acceptance criteria\n1. Adds.\n', null, after)).toBe(
    '| Criterion | Tests | Result |\n| --- | --- | --- |\n| AC-1 Adds. | test_ac1_adds | green |',
  );
});

test("a model's text stays text", () => {
  expect(escapeInline('![x](http://a)\n<img>')).toBe('!\\[x\\](http://a) \\<img\\>');
  expect(formatCode('a `b`\n# c')).toBe('`` a `b` # c ``');
  expect(formatQuote('# run: green\n<b>')).toBe('> \\# run: green\n> \\<b>');
});
