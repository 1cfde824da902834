import type { Client } from '@temporalio/client';
import { listStages, type Plan, type Step } from '../core/plan.ts';
import type { CommandStage } from '../core/run.ts';
import { mask } from '../core/secrets.ts';
import type { MachineSettings, ProjectSettings } from '../core/settings.ts';
import { createInitialState, type TestPolicy } from '../core/state.ts';
import { formatCodeBlock, getTitle, truncate } from '../core/text.ts';
import { nothingSpent } from '../core/usage.ts';
import { importRepository, type Repository } from '../git/repository.ts';
import { locateStore, type Target, writeTarget } from '../git/run-folder.ts';
import { type RunInput, summarizeRun } from '../workflows/contract.ts';
import { getLocalQueue, workflowType } from './records.ts';

export interface NewRun {
  id: string;
  requirement: string;
  plan: Plan;
  settings: ProjectSettings;
  repository: Repository;
  isNew: boolean;
  project: Target['project'];
  /** Uncommitted paths to take along. */
  include: string[];
  unlock: string[];
  failing: TestPolicy['failing'];
  /** The queue on which workers serve it. Without one, the run is local. */
  queue?: string;
  /** Further documents for the agents to read, by name. */
  notes?: Record<string, string>;
  /** It ends in a pull request; its job has been recorded. */
  github?: true;
}

/** Puts what a run needs into its store, and starts its workflow. */
export async function launchRun(
  client: Client,
  machine: MachineSettings,
  request: NewRun,
): Promise<void> {
  const { id, plan, settings, repository, isNew, project, queue } = request;
  const requirement = mask(request.requirement);
  const shared = queue !== undefined && machine.store.remote !== undefined;
  const store = locateStore({ id, shared }, machine);

  const { base, start, submodules } = await importRepository(store, repository, request.include);
  const texts = Object.entries({ ...request.notes, requirement });
  const documents = Object.fromEntries(
    await Promise.all(texts.map(async ([name, text]) => [name, await store.saveText(text)])),
  );
  await writeTarget(id, {
    version: 1,
    repo: repository.root,
    isNew,
    head: repository.head,
    base,
    submodules,
    project,
    delivered: null,
  });

  const input: RunInput = {
    title: getTitle(requirement, 80),
    repo: repository.root,
    plan,
    run: {
      id,
      settings,
      unlock: request.unlock,
      submodules: submodules.map(({ path }) => path),
      objectFormat: repository.objectFormat,
      shared,
      generation: 0,
      github: request.github,
      commandStages: listCommandStages(plan),
    },
    failing: request.failing,
    state: createInitialState(base, start, documents),
    past: { revision: 0, spent: nothingSpent, executions: [], forgotten: 0 },
  };
  await startWorkflow(
    client,
    input,
    queue ?? getLocalQueue(id),
    describeForWebUi(requirement, plan),
  );
}

/** Starts the run's workflow. A run that restarts from a step replaces its own workflow. */
export async function startWorkflow(
  client: Client,
  input: RunInput,
  taskQueue: string,
  staticDetails: string | undefined,
): Promise<void> {
  await client.workflow.start(workflowType, {
    workflowId: input.run.id,
    taskQueue,
    args: [input],
    memo: { troupe: summarizeRun(input) },
    staticSummary: input.title.replaceAll(/[\\`*_[\]<>]/g, '\\$&'),
    staticDetails,
    // How long a resumed run waits for a task that its killed worker had started. A shared worker
    // may be busy, and gets longer.
    workflowTaskTimeout: taskQueue === getLocalQueue(input.run.id) ? '3 seconds' : '10 seconds',
    ...(input.from
      ? { workflowIdConflictPolicy: 'TERMINATE_EXISTING' }
      : { workflowIdReusePolicy: 'REJECT_DUPLICATE' }),
  });
}

function listCommandStages({ steps, customStages }: Plan): CommandStage[] {
  const active = steps
    .flatMap(listStages)
    .filter((stage) => !stage.skipped)
    .map((stage) => stage.name);
  return customStages
    .filter((stage) => stage.kind === 'command')
    .filter(({ name }) => active.includes(name))
    .map(({ name, command }) => ({ name, command }));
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
