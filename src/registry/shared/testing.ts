import type { Module, RunState } from '../../core/state.ts';
import { hasUnknownLayout, type LoadError } from '../../core/test-report.ts';
import type { ChangeTask, StageContext } from '../../engine/stage.ts';
import type { SuiteResult } from '../../verify/results.ts';
import { endedGoProcess } from '../../verify/runners/adapters/go.ts';

export const testingRules = `How to write tests:
- Test behaviour through the public interface, with expected values taken from the requirement. Cover the edges and the errors, and assert nothing that the requirement and the design leave open. Where there is a test plan, write its cases and no more.
- Where the PRD or the brief numbers its criteria, say in \`criteria\` which tests cover each. Keep those numbers out of test names and comments: name a test for its behaviour.
- Use the repository's runner, layout and style, and add to an existing test file with insert_lines where one fits. In a new repository use the design's choice, or else node:test (test/*.test.js) for JavaScript and pytest (tests/test_*.py) for Python, and create the manifest and the runner's settings, even where the design gives them to an engineer, so that the usual test command works from a fresh clone.
- Tests must be quick, independent and repeatable: temporary folders, ports chosen by the system, no network, no sleeping. Never skip a test.
- Keep the tests that exist. Change one only where the requirement changes its behaviour, say why in \`changed_tests\`, and list in \`retired_tests\` any that you remove or rename.
- You write tests only; the source code is the engineers'.`;

const apartNotice =
  'The engineers are writing the code right now, so rely only on the interfaces above. Keep your tests out of source files, even where the repository has some there (in Rust, use tests/).';

/** Leaves out the errors that more often lie in the test itself. */
const thrownMidway = /^The run broke off[^]*^(?!ReferenceError|SyntaxError)\w*Error\b/m;

/** A design's modules may be tiny. Below this many, a second writer costs more in repeated context than it saves in time. */
const modulesWorthSplitting = 3;

type TestWriting = Pick<ChangeTask, 'role' | 'mustSatisfy'> &
  Required<Pick<ChangeTask, 'validate'>>;

export function skipWithoutNewTests({ brief }: RunState): string | false {
  return brief?.tests === false && 'the change needs no new tests';
}

/** Has QA write the tests, with a writer for each module if there are many. */
export async function writeTests(
  context: StageContext,
  { validate: findProblem, ...writing }: TestWriting,
): Promise<void> {
  // Feedback on a pull request may call for no test at all.
  const { feedback, commit } = context.state;
  const validate: TestWriting['validate'] = async (candidate) =>
    feedback && candidate.state.commit === commit ? undefined : findProblem(candidate);
  const task: ChangeTask = {
    ...writing,
    access: 'tests',
    intent: 'create',
    revises: 'tests',
    reads: ['prd', 'design', 'test-plan', 'notes', 'map', 'findings', 'tests', 'sources'],
    subject: 'Add tests',
    apart: context.step.apart,
    assignment: context.step.apart ? `Write the tests. ${apartNotice}` : 'Write the tests.',
  };
  const { modules, tests, brief } = context.state;
  // The lead splits a small change only where each part is long.
  if (modules.length < (brief?.size === 'small' ? 2 : modulesWorthSplitting) || tests.author) {
    await context.runWritingAgent({ ...task, validate });
    return;
  }

  await context.runWritingAgentsInParallel(
    modules.map((module) => ({ ...module, dependsOn: [] })),
    (module) => ({
      ...task,
      subject: `Add tests for ${module.name}`,
      assignment: `${task.assignment}\n${describeShare(module, modules)}`,
    }),
  );
  const problem = await validate(context);
  if (!problem) return;
  await context.runWritingAgent({
    ...task,
    validate,
    subject: 'Fix the tests',
    assignment: `Fix the tests that were just written. ${problem}`,
  });
}

function describeShare({ name }: Module, modules: Module[]): string {
  const first = modules[0]?.name;
  const shared =
    name === first
      ? "You also own the manifest and the runner's settings, if they are missing."
      : `The writer for "${first}" owns the manifest and the runner's settings; do not create or change them.`;
  return `Write only the tests for the module "${name}", in a file that no other module's tests go in, and with no new shared helper. Colleagues are writing the other modules' tests right now. Yours must pass once every module is built, and so may use any of them. ${shared}`;
}

/** Whether the whole suite can be left to a later step, whose failures will be repaired. */
export function isSuiteRunLater({ step: { later } }: StageContext): boolean {
  return later.includes('test_runner') && later.includes('test_fix');
}

/** Runs the tests that the change concerns. If they pass and no later step runs the whole suite, runs that. */
export async function runTestsAfterChange(context: StageContext): Promise<SuiteResult> {
  const affected = await context.runAffectedTests();
  return affected.passed && !isSuiteRunLater(context) ? context.runSuite() : affected;
}

/** Runs QA's tests, or the whole suite if it has written none. */
export async function runQaTests(context: StageContext): Promise<SuiteResult> {
  const affected = await context.runAffectedTests();
  return affected.report ? affected : context.runSuite();
}

/** What is wrong with the tests as tests, whatever the code does. */
export async function findTestProblem(context: StageContext): Promise<string | undefined> {
  const { report, missing, supplied, undefinedNames } = await runQaTests(context);
  if (report?.status === 'could-not-start')
    return mayGiveNoResult(context) ? undefined : `The suite could not start.\n${report.detail}`;
  if (!report || report.status === 'no-tests' || (!supplied && report.loadErrors.length === 0)) {
    return 'No test was found. Write test files where the runner collects them.';
  }
  const loadErrors = report.loadErrors.filter((error) => !isCrashOfCode(error));
  const broken = [
    ...loadErrors.filter((error) => error.cause === 'broken' && isOwn(context, error.file)),
    ...undefinedNames,
  ];
  if (broken.length > 0) {
    return `These tests are broken in themselves:\n${broken.map(({ file, message }) => `${file ?? ''}\n${message}`).join('\n\n')}`;
  }
  // Code that is yet to be fixed may end the process, however good its tests are.
  const endedEarly = report.cases.some(endedGoProcess) || report.loadErrors.some(isCrashOfCode);
  return missing.length > 0 && !endedEarly
    ? `${missing.join('\n')}\nEvery test must run. Skip none: to drop an old one, remove it and name it in \`retired_tests\`.`
    : undefined;
}

/** Under a runner such as tape, whatever the source code throws ends the whole run. */
function isCrashOfCode({ file, message }: LoadError): boolean {
  return file === null && thrownMidway.test(message);
}

/** What is wrong with the smoke check as a check, whatever the program does. */
export async function findSmokeCheckProblem(context: StageContext): Promise<string | undefined> {
  const { alwaysPasses, details } = await context.runSmoke();
  return alwaysPasses ? details : undefined;
}

/**
 * Whether a suite that gives no result is acceptable for now. With --fix-failing, that may be the very problem to fix. And a runner that troupe does not know may write no report for
 * as long as the source code is missing.
 */
export function mayGiveNoResult({ state: { tests } }: StageContext): boolean {
  return tests.failing === 'fix' || (tests.files.length > 0 && tests.suites.some(hasUnknownLayout));
}

function isOwn({ state }: StageContext, file: string | null): boolean {
  return file === null || state.tests.files.some((own) => own.startsWith(file));
}
