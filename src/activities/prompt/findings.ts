import { engineChecks, type Finding, openReviews } from '../../registry/state.ts';
import type { Briefing } from './compose.ts';

const subjectNames: Record<string, string> = { prd: 'PRD', 'test-plan': 'test plan' };

/** What judges have said that this agent should know, whether to mend it, to check it again or to work around it. */
export function describeFindings({ task, state }: Briefing): string {
  const own = task.followsUp ? state.reviews[task.followsUp] : undefined;
  const sections = own
    ? [
        `# Your earlier review (round ${own.round})\n${listOf(own.findings) || 'You had no findings.'}`,
      ]
    : [];

  for (const [check, { subject, findings }] of openReviews(state)) {
    const toMend = subject === task.revises;
    // Whoever needs the engine's checks otherwise gets a fresh report.
    if (check === task.followsUp || (engineChecks.includes(check) && !toMend)) continue;
    const about = `the ${subjectNames[subject] ?? subject}, from ${check === 'approval' ? 'the requester' : check}`;
    sections.push(
      `# ${toMend ? `Findings on ${about}, for you to mend` : `Findings still open on ${about}`}\n${listOf(findings)}`,
    );
  }

  const rulings = state.rulings.map(
    ({ test, upheld, explanation }) =>
      `- ${test}: ${upheld ? 'the test was corrected' : 'the test stands'}. ${explanation}`,
  );
  if (rulings.length > 0) sections.push(`# QA's rulings on disputed tests\n${rulings.join('\n')}`);
  return sections.join('\n\n');
}

function listOf(findings: Finding[]): string {
  return findings.map(({ severity, text }) => `- [${severity}] ${text}`).join('\n');
}
