import { defineSearchAttributeKey, type SearchAttributePair } from '@temporalio/common';
import { type Execution, type Pause, searchAttributes } from '../core/run.ts';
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

/**
 * Adds to an activity's label the verdicts that led to it. A label is fixed when its activity is
 * scheduled, so it cannot hold that activity's own.
 */
export function addVerdicts(label: string, executions: Execution[]): string {
  const lastStart = executions.findLast(({ endedAt }) => endedAt !== null)?.startedAt ?? 0;
  const verdicts = executions
    .filter(({ verdict, endedAt }) => verdict && (endedAt ?? 0) > lastStart)
    .map(({ key, verdict }) => `${key}: ${verdict}`);
  return verdicts.length > 0 ? truncate(`${label}, after ${verdicts.join(', ')}`, 200) : label;
}
