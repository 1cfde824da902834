import { defineSearchAttributeKey, type SearchAttributePair } from '@temporalio/common';
import { type Pause, searchAttributes } from '../core/run.ts';
import { formatCodeBlock, joinParagraphs, truncate } from '../core/text.ts';
import type { RunInput, RunSummary } from './contract.ts';

// What Temporal's Web UI shows of a run, beside its history.

/** The server's limit for a keyword. */
const maxKeywordLength = 255;
const maxStepsShown = 20;

const remedies: Record<Pause['kind'], string> = {
  approval: 'It waits for an approval. Send the signal `approve`, or `reject` with a JSON string.',
  question: 'An agent has a question. Send the signal `answer` with a JSON string.',
  failure: 'A step failed. Fix the cause, then send the signal `retry`.',
  budget: 'Its budget is spent. Run `troupe retry` with a larger one.',
  'failing-tests':
    'Tests failed before any change. Run `troupe retry` with `--fix-failing` or `--allow-failing`.',
  requested: 'It was asked to pause. Send the signal `resume`.',
};

export function toSearchAttributes({ outcome, pause, repo }: RunSummary): SearchAttributePair[] {
  return Object.entries({
    [searchAttributes.outcome]: outcome,
    [searchAttributes.pause]: pause?.kind ?? 'none',
    [searchAttributes.repository]: repo.slice(-maxKeywordLength),
  }).map(([name, value]) => ({ key: defineSearchAttributeKey(name, 'KEYWORD'), value }));
}

/** "Current Details", in Markdown. Text from users and models is only ever in a code block. */
export function describeRun(summary: RunSummary, { past, dashboardUrl }: RunInput): string {
  const { outcome, pause, reasons, after } = summary;
  const steps = past.executions
    .slice(-maxStepsShown)
    .map(({ key, status, verdict }) => `${key}: ${verdict ?? status}`);
  const dashboard = dashboardUrl ? `[The dashboard](${dashboardUrl})` : 'The dashboard';
  return joinParagraphs(
    `**The run is ${outcome}.** Cost so far: ${summary.cost}.`,
    pause
      ? remedies[pause.kind]
      : after !== undefined && 'It waits for an earlier run to end green.',
    reasons.length > 0 && formatCodeBlock(truncate(reasons.join('\n'), 2000)),
    steps.length > 0 && formatCodeBlock(steps.join('\n')),
    `${dashboard} shows its documents, its diff and what its agents are doing. \`troupe dashboard\` starts it.`,
  );
}
