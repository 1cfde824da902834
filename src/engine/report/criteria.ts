import type { TestPolicy } from '../../core/state.ts';
import type { TestCase, TestReport } from '../../core/test-report.ts';
import { getFirstLine } from '../../core/text.ts';
import { isNameOf } from '../../verify/old-tests.ts';
import { escapeInline } from './markdown.ts';

const maxTestsNamed = 5;

/** `AC-1 Adds`, as a line of a list, a heading or a row of a table. */
const labelledCriterion = /^[\s>#*|\d.)[\]-]{0,12}AC[- ]?(\d+)[*:.)\]|–— -]*(.*)$/gm;
const numberedCriterion = /^ ?(\d+)[.)] +(.*)$/gm;
/** Runs to the next heading, or to the end. */
const criteriaSection = /acceptance criteria.*\n([\s\S]*?)(?=^#|$(?![\s\S]))/im;

/** One criterion with the tests of this run that cover it. */
export interface Criterion {
  number: number;
  text: string;
  tests: TestCase[];
}

/** What tells this run's tests from those that were there before. */
interface TestOrigins {
  links: TestPolicy['criteria'];
  baseline: TestReport | null;
  /** The paths that the run changed. */
  changed: string[];
}

/** The PRD's criteria, each with the tests that QA linked to it. A new test that carries its number counts too. */
export function linkCriteria(
  prd: string,
  after: TestReport | null,
  { links, baseline, changed }: TestOrigins,
): Criterion[] {
  const old = new Set(baseline?.cases.map(({ id }) => id));
  const cases = (after?.cases ?? []).filter(({ id, file }) =>
    file === null ? !old.has(id) : changed.includes(file),
  );
  const added = cases.filter(({ id }) => !old.has(id));
  const findLinked = (name: string): TestCase[] => {
    const own = added.filter((test) => isNameOf(test, name) || test.file === name);
    // QA may have changed an old test for the criterion.
    return own.length > 0 ? own : cases.filter((test) => isNameOf(test, name));
  };
  return [...parseCriteria(prd)].map(([number, text]) => {
    const linked = (links ?? [])
      .filter(({ criterion }) => criterion === number)
      .flatMap(({ test }) => findLinked(test));
    const named = added.filter(({ name }) => createLabelPattern(number).test(name));
    return { number, text, tests: [...new Set([...linked, ...named])] };
  });
}

/** The criteria with their tests, and how those fared before and after the work. */
export function formatCriteriaTable(criteria: Criterion[], before: TestReport | null): string {
  if (criteria.length === 0) return '';
  const rows = criteria.map(({ number, text, tests }) => {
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
      names || '**No test**',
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
