import type { RunState } from '../../core/state.ts';
import { formatCodeBlock, getFirstLine, joinParagraphs, pluralize } from '../../core/text.ts';
import { describeUncounted } from '../../verify/checks/run.ts';
import { findSuppressions, type Suppression } from '../../verify/checks/suppressions.ts';
import type { CleanRunner } from '../../verify/clean-runner.ts';
import { describeFlakyTests } from '../../verify/flaky.ts';
import { findBehaviourChanges } from '../../verify/old-tests.ts';
import type { Verification } from '../../verify/results.ts';

// What the engine found that passing tests do not show, put for the reviewer and for the closing lines.

const maxNamed = 5;
const maxShown = 50;

/** The part of a reviewer's prompt that asks about changed behaviour and silenced checks. */
export async function describeForReviewer(runner: CleanRunner, state: RunState): Promise<string> {
  const [changes, suppressions] = await Promise.all([
    findBehaviourChanges(runner, state),
    findSuppressions(runner.store, state.start, state.commit),
  ]);
  const quote = (lines: string[]): string => formatCodeBlock(lines.slice(0, maxShown).join('\n'));
  return joinParagraphs(
    changes.length > 0 &&
      `These tests of the repository were changed or removed, and as they were they now fail, so behaviour has changed. Block each that the requirement does not call for, or that has no reason:\n${quote(
        changes.map(({ test, reason }) => `${test}: ${reason ?? 'QA gave no reason'}`),
      )}`,
    suppressions.length > 0 &&
      `These new lines silence a check. Block each that hides a problem which could be fixed:\n${quote(
        suppressions.map(({ path, line, text }) => `${path}:${line}: ${getFirstLine(text, 200)}`),
      )}`,
  );
}

/** The sentences that the closing lines add to an outcome. `unchecked` say what was not checked. */
export async function listFindings(
  runner: CleanRunner,
  state: RunState,
  { suite, behaviourChanges, suppressions }: Verification,
): Promise<{ unchecked: string[]; others: string[] }> {
  const changes = behaviourChanges.slice(0, maxNamed).map(({ test, reason, isApproved }) => {
    const review = isApproved ? 'The reviewer approved.' : 'No reviewer approved that.';
    const why = reason ? `The reason given: "${reason}"` : 'No reason was given.';
    return `Behaviour changed: the test '${getFirstLine(test, 200)}', as it was, now fails. ${review} ${why}`;
  });
  const more = behaviourChanges.length - maxNamed;
  return {
    unchecked: await describeUncounted(runner, state, suite.checks),
    others: [
      ...changes,
      ...(more > 0 ? [`The report lists ${pluralize(more, 'more change')} of behaviour.`] : []),
      ...(await describeFlakyTests(runner)).slice(0, maxNamed),
      ...(suppressions.length > 0 ? [describeSuppressions(suppressions)] : []),
    ],
  };
}

function describeSuppressions(suppressions: Suppression[]): string {
  const places = suppressions.slice(0, maxNamed).map(({ path, line }) => `${path}:${line}`);
  const more = suppressions.length > maxNamed ? ` and ${suppressions.length - maxNamed} more` : '';
  return `The change silences a check on ${pluralize(suppressions.length, 'line')}: ${places.join(', ')}${more}.`;
}
