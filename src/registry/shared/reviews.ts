import type { PromptSection } from '../../agents/agent.ts';
import type { Verdict } from '../../core/plan.ts';
import {
  type Artifact,
  type Finding,
  isBlocking,
  isDesignTheBrief,
  type RunState,
  type Subject,
} from '../../core/state.ts';
import { formatScore, pluralize } from '../../core/text.ts';
import type { Role, Stage, StageContext, StageOutput } from '../../engine/stage.ts';
import type { CheckResult, SuiteResult } from '../../verify/results.ts';

const reviewRules = `How to report:
- A finding is "blocking" only if the work would be wrong, unsafe or short of the requirement were it left. Taste, polish and things nobody asked for are a "note" at most.
- Make each finding stand alone: where it is, what is wrong, and what would fix it.
- If you have reviewed this before, check only whether each earlier blocking finding is fixed, and what has changed since. Repeat a finding that still stands; raise nothing new about parts that you passed.
- Sound work gets an empty list. The verdict follows from your findings: no blocking finding is an approval.`;

const subjects: Record<Subject, { noun: string; reads: PromptSection[]; rejection: Verdict }> = {
  prd: { noun: 'PRD', reads: ['prd', 'map'], rejection: 'NEEDS_REVISION' },
  design: {
    noun: 'design',
    reads: ['prd', 'design', 'map', 'sources'],
    rejection: 'NEEDS_REVISION',
  },
  code: {
    noun: 'change',
    reads: [
      'prd',
      'design',
      'notes',
      'diff',
      'summaries',
      'test-report',
      'screenshots',
      'findings',
      'sources',
    ],
    rejection: 'CHANGES REQUESTED',
  },
};

/** A stage in which a model reviews one subject. */
export function createReviewStage(
  about: Pick<Stage, 'name' | 'label' | 'description'>,
  subject: Subject,
  role: Role,
): Stage {
  const { noun, reads, rejection } = subjects[subject];
  return {
    ...about,
    category: 'review',
    inputs: [subject],
    outputs: [],
    verdicts: ['APPROVED', rejection],
    checks: { subject, check: about.name },
    skipIf(state) {
      if (subject === 'code') return false;
      if (!(subject in state.documents)) return `there is no ${noun} to review`;
      const isSmall =
        subject === 'design' && isDesignTheBrief(state) && state.brief?.size === 'small';
      return isSmall && !state.reviews[about.name] && 'the change is small';
    },
    async run(context) {
      const { reviews, told } = context.state;
      const hasHeardAll = (reviews[about.name]?.told ?? 0) === (told?.length ?? 0);
      if (subject === 'code' && hasHeardAll && isStillApproved(context.state, about.name))
        return { verdict: 'APPROVED', note: 'nothing has changed since its approval' };
      const { findings } = await context.runReadOnlyAgent('review', {
        role: { ...role, instructions: `${role.instructions}\n\n${reviewRules}` },
        reads,
        followsUp: about.name,
        assignment: `Review the ${noun} and submit your findings.`,
      });
      recordFindings(context, about.name, subject, findings);
      const blocking = findings.filter((finding) => finding.severity === 'blocking');
      if (blocking.length === 0)
        return {
          verdict: 'APPROVED',
          note: findings.length > 0 ? pluralize(findings.length, 'note') : '',
        };
      return {
        verdict: rejection,
        note: `${pluralize(blocking.length, 'blocking finding')}: ${blocking[0]?.text}`,
      };
    },
  };
}

/** After a brief, a round that another check caused does not pay for the same review again. */
function isStillApproved({ brief, reviews, commit }: RunState, check: string): boolean {
  const review = reviews[check];
  return brief !== undefined && review?.judged === commit && !isBlocking(review);
}

export function recordFindings(
  context: StageContext,
  check: string,
  subject: Artifact,
  findings: Finding[],
): void {
  const { reviews, unanswered, documents, commit } = context.state;
  const review = {
    subject,
    judged: documents[subject] ?? commit,
    round: (reviews[check]?.round ?? 0) + 1,
    told: context.state.told?.length,
    findings,
  };
  context.update({
    reviews: { ...reviews, [check]: review },
    unanswered: { ...unanswered, [check]: isBlocking(review) ? subject : null },
  });
}

/** Turns a check that the engine ran into findings and a verdict. */
export function recordCheckResult(
  context: StageContext,
  check: string,
  result: CheckResult,
  success: string,
): StageOutput {
  recordFindings(
    context,
    check,
    'code',
    result.passed ? [] : [{ severity: 'blocking', text: result.details }],
  );
  return result.passed
    ? { verdict: 'APPROVED', note: success }
    : { verdict: 'NEEDS_REVISION', note: result.reasons[0] ?? '' };
}

export function recordSuiteResult(context: StageContext, suite: SuiteResult): StageOutput {
  if (suite.onlyFiles && suite.passed) {
    const note = suite.counts
      ? `${formatScore(suite.counts)} of the tests concerned pass`
      : 'no test is known to fail';
    return recordCheckResult(context, 'suite', suite, note);
  }
  if (!suite.counts && suite.passed) {
    // Nothing failed, but nothing was tested either, which earns no approval.
    recordFindings(context, 'suite', 'code', []);
    return { note: 'there are no tests to run' };
  }
  return recordCheckResult(
    context,
    'suite',
    suite,
    suite.counts ? `${formatScore(suite.counts)} tests pass` : '',
  );
}
