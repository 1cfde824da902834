import { z } from 'zod';
import type { Execution, RunStatus, UserRequests } from '../core/run.ts';
import { toUsage } from '../core/usage.ts';
import { isRunId } from '../git/run-folder.ts';
import { findName } from '../pipeline/names.ts';
import type { RunMemo, RunSummary } from '../workflows/contract.ts';

// A workflow's memo holds the summary of its run and the executions of its stages.

const tokens = { calls: z.number(), inputTokens: z.number(), outputTokens: z.number() };

/** The fields that `list`, `status` and `delete` rely on. Every release has written them. */
const summarySchema = z.object({
  id: z.string().refine(isRunId),
  title: z.string(),
  repo: z.string(),
  revision: z.number(),
  outcome: z.enum(['running', 'paused', 'green', 'untested', 'red', 'stopped', 'cancelled']),
  reasons: z.array(z.string()),
  pause: z.object({ kind: z.string(), key: z.string(), message: z.string() }).nullable(),
  branch: z.string().nullable(),
  commit: z.string().nullable(),
  tests: z.object({}).nullable(),
  spent: z.object({ ...tokens, usd: z.number() }),
  forgotten: z.number(),
  stored: z.object({ base: z.string(), commit: z.string(), documents: z.object({}) }),
});

const executionsSchema = z.array(
  z.object({ key: z.string(), name: z.string(), status: z.string(), usage: z.object(tokens) }),
);

/**
 * Returns what the memo says, or undefined if troupe did not start the workflow. A copy of a run
 * has no memo, or one with its original's id, which must never lead to the original's store.
 */
export function parseMemo(
  memo: Record<string, unknown> | undefined,
  workflowId: string,
): { summary: RunSummary; executions: Execution[] } | undefined {
  if (summarySchema.safeParse(memo?.troupe).data?.id !== workflowId) return undefined;
  const { troupe: summary, ...pages } = memo as RunMemo;
  const executions = Object.keys(pages)
    .flatMap((key) => /^stages-(\d+)$/.exec(key)?.[1] ?? [])
    .map(Number)
    .sort((a, b) => a - b)
    .flatMap((page) => pages[`stages-${page}`] ?? []);
  return executionsSchema.safeParse(executions).success ? { summary, executions } : undefined;
}

export function toStatus(summary: RunSummary, stages: Execution[]): RunStatus {
  return {
    id: summary.id,
    outcome: summary.outcome,
    reasons: summary.reasons,
    warnings: summary.warnings ?? [],
    repo: summary.repo,
    branch: summary.branch,
    commit: summary.commit,
    pullRequest: summary.pullRequest,
    product: summary.product,
    tests: summary.tests,
    mutants: summary.mutants ?? null,
    usage: toUsage(summary.spent),
    stages,
    title: summary.title,
    pause: summary.pause,
    after: summary.after,
    revision: summary.revision,
  };
}

export function readRequests(memo: Record<string, unknown> | undefined): UserRequests {
  return (memo?.requests as UserRequests | undefined) ?? { told: [], isPausing: false };
}

/** Whether `step`, as a person typed it, is this execution's step id or the name of its stage. */
export function isExecutionOfStep(step: string, { key, name }: Execution): boolean {
  return findName(step, [key, name]) !== undefined;
}

export function listStepIds(executions: Execution[]): string[] {
  return [...new Set(executions.map(({ key }) => key))];
}
