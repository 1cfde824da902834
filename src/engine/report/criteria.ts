import type { TestCase, TestReport } from '../../core/test-report.ts';
import { getFirstLine } from '../../core/text.ts';
import { escapeInline } from './markdown.ts';

const maxTestsNamed = 5;

/** `AC-1 Adds`, as a line of a list, a heading or a row of a table. */
const labelledCriterion = /^[\s>#*|\d.)[\]-]{0,12}AC[- ]?(\d+)[*:.)\]|–— -]*(.*)$/gm;
const numberedCriterion = /^ ?(\d+)[.)] +(.*)$/gm;
/** Runs to the next heading, or to the end. */
const criteriaSection = /acceptance criteria.*\n([\s\S]*?)(?=^#|$(?![\s\S]))/im;

/** Each of the PRD's criteria with the tests that carry its number, and how they fared before and after the work. */
export function formatCriteriaTable(
  prd: string,
  before: TestReport | null,
  after: TestReport | null,
): string {
  const criteria = parseCriteria(prd);
  if (criteria.size === 0) return '';
  const rows = [...criteria].map(([number, text]) => {
    const label = createLabelPattern(number);
    const tests = after?.cases.filter((test) => label.test(test.id)) ?? [];
    const more = tests.length > maxTestsNamed ? [`and ${tests.length - maxTestsNamed} more`] : [];
    const names = [
      ...tests.slice(0, maxTestsNamed).map((test) => escapeInline(getFirstLine(test.name, 100))),
      ...more,
    ].join('; ');
    const results = [
      ...(before ? [describeStatusBefore(tests, before)] : []),
      describeStatus(tests),
    ].map((result) => (tests.length > 0 ? result : ''));
    return [
      `AC-${number} ${escapeInline(getFirstLine(text, 200))}`,
      names || '**No test names it**',
      ...results,
    ];
  });
  const heads = ['Criterion', 'Tests', ...(before ? ['Before', 'After'] : ['Result'])];
  return [heads, heads.map(() => '---'), ...rows]
    .map((cells) => `| ${cells.join(' | ')} |`)
    .join('\n');
}

function parseCriteria(prd: string): Map<number, string> {
  const labelled = [...prd.matchAll(labelledCriterion)];
  const section = criteriaSection.exec(prd)?.[1] ?? '';
  const matches = labelled.length > 0 ? labelled : [...section.matchAll(numberedCriterion)];
  const criteria = new Map<number, string>();
  for (const [, number, text = ''] of matches) {
    if (!criteria.has(Number(number))) criteria.set(Number(number), text.replaceAll(/`|\*\*/g, ''));
  }
  return criteria;
}

/** Matches `AC-1 adds`, `test_ac1_adds` and `TestAC01Adds`, but neither `mac1` nor `AC-10`. */
function createLabelPattern(number: number): RegExp {
  return new RegExp(`(?:(?<![a-zA-Z])[aA][cC]|(?<=[a-z])A[cC])[-_ ]?0*${number}(?!\\d)`);
}

function describeStatus(tests: TestCase[]): string {
  const passed = tests.filter((test) => test.status === 'passed').length;
  return passed === tests.length ? 'green' : `red (${passed}/${tests.length})`;
}

/** A test whose file did not load is in no report, and was red. */
function describeStatusBefore(tests: TestCase[], before: TestReport): string {
  const earlier = new Map(before.cases.map((test) => [test.id, test.status]));
  const didNotLoad = (test: TestCase): boolean =>
    before.status === 'did-not-compile' || before.loadErrors.some(({ file }) => file === test.file);
  if (
    tests.some((test) =>
      earlier.has(test.id) ? earlier.get(test.id) === 'failed' : didNotLoad(test),
    )
  )
    return 'red';
  return tests.some((test) => earlier.has(test.id)) ? 'green' : 'not yet written';
}
