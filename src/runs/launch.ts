import type { Client, Connection } from '@temporalio/client';
import { getDashboardPort } from '../core/paths.ts';
import type { Plan, Step } from '../core/plan.ts';
import { searchAttributes } from '../core/run.ts';
import { mask } from '../core/secrets.ts';
import type { MachineSettings } from '../core/settings.ts';
import { formatCodeBlock, truncate } from '../core/text.ts';
import { type RunInput, summarizeRun } from '../workflows/contract.ts';
import { toSearchAttributes } from '../workflows/web-ui.ts';
import { type NewRun, prepareRun } from './prepare.ts';
import { getLocalQueue, workflowType } from './records.ts';

/** Puts what a run needs into its store, and starts its workflow. */
export async function launchRun(
  client: Client,
  machine: MachineSettings,
  request: NewRun,
): Promise<void> {
  const { id, plan, requirement, queue } = request;
  const [prepared, isSearchable] = await Promise.all([
    prepareRun(machine, request),
    hasSearchAttributes(client),
  ]);
  const input = { ...prepared, isSearchable };
  await startWorkflow(
    client,
    { ...input, dashboardUrl: `http://127.0.0.1:${getDashboardPort()}/runs/${id}` },
    queue ?? getLocalQueue(id),
    describeForWebUi(mask(requirement), plan),
  );
}

/** Starts the run's workflow. A run that restarts from a step replaces its own workflow. */
export async function startWorkflow(
  client: Client,
  input: RunInput,
  taskQueue: string,
  staticDetails: string | undefined,
): Promise<void> {
  const summary = summarizeRun(input);
  await client.workflow.start(workflowType, {
    workflowId: input.run.id,
    taskQueue,
    args: [input],
    memo: { troupe: summary },
    typedSearchAttributes: input.isSearchable ? toSearchAttributes(summary) : undefined,
    staticSummary: input.title.replaceAll(/[\\`*_[\]<>]/g, '\\$&'),
    staticDetails,
    // How long a resumed run waits for a task that its killed worker had started. A shared worker
    // may be busy, and gets longer.
    workflowTaskTimeout: taskQueue === getLocalQueue(input.run.id) ? '3 seconds' : '10 seconds',
    ...(input.from
      ? { workflowIdConflictPolicy: input.sync ? 'FAIL' : 'TERMINATE_EXISTING' }
      : { workflowIdReusePolicy: 'REJECT_DUPLICATE' }),
  });
}

/** The embedded server has them. A cluster has them if its administrator has added them. */
async function hasSearchAttributes({ connection, options }: Client): Promise<boolean> {
  const known = await (connection as Connection).operatorService
    .listSearchAttributes({ namespace: options.namespace })
    .catch(() => undefined);
  return Object.values(searchAttributes).every((name) => name in (known?.customAttributes ?? {}));
}

function describeForWebUi(requirement: string, plan: Plan): string {
  // The pane is about 56 characters wide, and does not wrap a code block.
  const wrapped = truncate(requirement, 2000).replaceAll(/(?=.{57})(.{1,56}) /g, '$1\n');
  return `**Requirement**\n${formatCodeBlock(wrapped)}\n**Plan**\n${formatCodeBlock(truncate(formatOutline(plan.steps).join('\n'), 3000))}`;
}

function formatOutline(steps: Step[]): string[] {
  return steps.flatMap((step) => {
    if (step.kind === 'stage')
      return [
        `${step.key}${step.skipped ? ' (skipped)' : ''}${step.revises ? ' (if findings are open)' : ''}`,
      ];
    const heading =
      step.kind === 'loop' ? `loop until ${step.until}, at most ${step.max}:` : 'parallel:';
    return [heading, ...formatOutline(step.steps).map((line) => `  ${line}`)];
  });
}
