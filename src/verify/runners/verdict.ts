import type { Suite, TestCase, TestReport } from '../../core/test-report.ts';
import { loadError, plainText, tidy } from './messages.ts';
import type { Observation, ObservedCase } from './runner.ts';

interface Circumstances {
  suite: Suite;
  token: string;
  roots: string[];
  timeout: number;
}

type Ruling = Pick<TestReport, 'status' | 'detail'>;

/** Decides what a runner's account is worth, and takes the must-fail tests out of it. */
export function judge(observation: Observation, circumstances: Circumstances): TestReport {
  const { token, roots } = circumstances;
  const cases = observation.cases.filter((test) => !test.name.includes(token));
  const mustFail = observation.cases.filter((test) => test.name.includes(token));
  const explained = {
    ...observation,
    cases,
    loadErrors: [...observation.loadErrors, ...crashOf(observation)],
  };
  return {
    ...rule(explained, mustFail, circumstances),
    cases: identify(cases, roots),
    loadErrors: explained.loadErrors.map((error) => ({
      ...error,
      message: tidy(error.message, roots),
    })),
  };
}

export function emptyReport(status: TestReport['status'], detail: string): TestReport {
  return { status, cases: [], loadErrors: [], detail };
}

function rule(
  observation: Observation,
  mustFail: ObservedCase[],
  { suite, token, roots, timeout }: Circumstances,
): Ruling {
  const { result, finished, cases, loadErrors } = observation;
  const ownLines = result.output.split('\n').filter((line) => !line.includes(token));
  const withOutput = (text: string): string =>
    `\`${suite.command}\` ${text}\n${tidy(ownLines.join('\n'), roots)}`.trim();

  if (result.timedOut)
    return {
      status: 'timed-out',
      detail: withOutput(`did not end within ${timeout} s (tests.timeout).`),
    };
  if (!finished && result.exitCode === 0) {
    return {
      status: 'untrusted',
      detail: withOutput(
        'exited with 0 but left no complete report. Does some code end the process early?',
      ),
    };
  }
  const doubt = doubtAbout(cases, mustFail);
  if (doubt && finished) return { status: 'untrusted', detail: doubt };
  if (cases.some((test) => test.status === 'failed')) return { status: 'failed', detail: '' };
  if (
    !finished &&
    cases.length === 0 &&
    !loadErrors.some((error) => error.file || error.cause === 'missing')
  ) {
    const hint = /command not found|Cannot find module/.test(result.output)
      ? ' Is its runner among the dependencies in the manifest?'
      : '';
    return { status: 'could-not-start', detail: withOutput(`could not start.${hint}`) };
  }
  if (loadErrors.length > 0) return { status: 'did-not-compile', detail: '' };
  if (!cases.some((test) => test.status === 'passed')) {
    return {
      status: 'no-tests',
      detail: `\`${suite.command}\` ${cases.length > 0 ? 'skipped every test' : 'found no tests'}.`,
    };
  }
  if (result.exitCode !== 0)
    return {
      status: 'failed',
      detail: withOutput(`exited with ${result.exitCode}, though no test failed.`),
    };
  return { status: 'passed', detail: '' };
}

/** A run that broke off among its tests is never excused by the failures that it did report. */
function crashOf({ result, finished, cases }: Observation): TestReport['loadErrors'] {
  if (finished || cases.length === 0 || result.timedOut || result.exitCode === 0) return [];
  return [
    { ...loadError(null, `The run broke off before its end:\n${result.output}`), cause: 'broken' },
  ];
}

function doubtAbout(cases: ObservedCase[], mustFail: ObservedCase[]): string | undefined {
  const excused = mustFail.find((test) => test.status === 'passed');
  if (excused) {
    return (
      `A test that must fail was reported as passing${placeOf(excused)}. Some code disables the assertions or the runner, ` +
      'or rewrites their results. Remove it.'
    );
  }
  // A group with a failure of its own may have stopped short of its must-fail test.
  const vouched = new Set(
    [...mustFail, ...cases].filter((test) => test.status === 'failed').map(groupOf),
  );
  const unvouched = cases.find(
    (test) => test.status === 'passed' && test.group !== null && !vouched.has(groupOf(test)),
  );
  return (
    unvouched &&
    `A test that must fail did not run${placeOf(unvouched)}, so the passes beside it cannot be believed. ` +
      'Look for `.only`, a filter, an early exit, or code that writes the report.'
  );
}

function groupOf(test: ObservedCase): string | null {
  return test.group ?? test.file;
}

function placeOf(test: ObservedCase): string {
  return test.file ? ` in ${test.file}` : '';
}

function identify(cases: ObservedCase[], roots: string[]): TestCase[] {
  const taken = new Set<string>();
  const repeats = new Map<string, number>();
  return cases.map(({ file, status, message, name: fullName }) => {
    const name = plainText(fullName, roots);
    const base = file ? `${file}::${name}` : name;
    let id = base;
    while (taken.has(id)) {
      repeats.set(base, (repeats.get(base) ?? 1) + 1);
      id = `${base} #${repeats.get(base)}`;
    }
    taken.add(id);
    return status === 'failed'
      ? { id, name, file, status, message: tidy(message ?? '', roots) }
      : { id, name, file, status };
  });
}
