import { isBlocking, type MutationResult, type RunState } from '../../core/state.ts';
import type { Role, Stage } from '../../engine/stage.ts';
import { findTestProblem, skipWithoutNewTests, testingRules } from '../shared/testing.ts';

const role: Role = {
  summary:
    'You are a senior test engineer. The tests pass even when the code is made wrong in small ways: make them notice.',
  instructions: `For each wrong version in your task, add a test or tighten an assertion so that it would fail, if the requirement says what that line must do. Leave one alone if no user could tell it from the right code, or if the requirement leaves the behaviour open. Take expected values from the requirement, never from the code. If none calls for a test, submit with no change and say why.

${testingRules}`,
};

export const mutationCheck: Stage = {
  name: 'mutation_check',
  label: 'Mutation check',
  description:
    'Makes small changes to the new code and runs the tests on each; those that no test catches go to QA once',
  category: 'qa',
  inputs: [],
  outputs: ['repairs'],
  verdicts: [],
  skipIf: (state) =>
    skipWithoutNewTests(state) || (isFitted(state) && 'the code may be fitted to its tests'),
  async run(context) {
    let wasSentToQa = context.state.mutants?.wasSentToQa;
    let result = await context.runMutants();
    if (result && result.caught < result.tried && !wasSentToQa) {
      wasSentToQa = true;
      const { changed } = await context.runWritingAgent({
        role,
        access: 'tests',
        reads: ['prd', 'design', 'diff', 'tests'],
        subject: 'Strengthen the tests',
        assignment: `No test fails after any of these changes to the code:\n${describeSurvivors(result)}`,
        validate: findTestProblem,
      });
      if (changed.length > 0) result = (await context.runMutants()) ?? result;
    }
    context.update({ mutants: { tried: 0, caught: 0, survivors: [], ...result, wasSentToQa } });
    return {
      note: result?.tried
        ? `${result.caught} of ${result.tried} mutants caught`
        : 'no mutant could be tried',
    };
  },
};

/** No mutant can make such a run green. */
function isFitted({ reviews }: RunState): boolean {
  return reviews.qa_holdout !== undefined && isBlocking(reviews.qa_holdout);
}

function describeSurvivors({ survivors, passUndone }: MutationResult): string {
  if (passUndone)
    return 'The whole change is undone, and its new lines are left as comments. Test what the code does, not its text.';
  return survivors
    .map(
      ({ path, line, before, after }) => `${path}:${line}\n  now:   ${before}\n  wrong: ${after}`,
    )
    .join('\n');
}
