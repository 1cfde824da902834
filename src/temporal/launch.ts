import type { Client } from '@temporalio/client';
import type { CommandStage } from '../activities/contract.ts';
import { storeFor } from '../activities/open-store.ts';
import { nothingSpent } from '../activities/spending.ts';
import type { Plan, Step } from '../pipeline/plan.ts';
import type { MachineSettings, ProjectSettings } from '../pipeline/settings.ts';
import { initialState, type TestGuard } from '../registry/state.ts';
import { mask } from '../secrets.ts';
import { clipped, fenced, titleOf } from '../text.ts';
import type { RunInput } from '../workflows/contract.ts';
import { stagesOf } from '../workflows/interpret.ts';
import { summaryOf } from '../workflows/summary.ts';
import { importRepository, type Repository } from '../workspace/repository.ts';
import { type Target, writeTarget } from '../workspace/run-folder.ts';
import { localQueueOf, workflowType } from './runs.ts';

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
  failing: TestGuard['failing'];
  /** Where workers serve it, if not the command that follows it. */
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
  const store = storeFor({ id, shared }, machine);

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
    title: titleOf(requirement, 80),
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
      commandStages: commandStagesOf(plan),
    },
    failing: request.failing,
    state: initialState(base, start, documents),
    past: { revision: 0, spent: nothingSpent, executions: [], forgotten: 0 },
  };
  await startWorkflow(
    client,
    input,
    queue ?? localQueueOf(id),
    describeForWebUi(requirement, plan),
  );
}

/** A run that is sent back replaces its own workflow. */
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
    memo: { troupe: summaryOf(input) },
    staticSummary: input.title.replaceAll(/[\\`*_[\]<>]/g, '\\$&'),
    staticDetails,
    // How long a resumed run waits for a step that its killed worker had in hand. A shared worker can be too busy for so little.
    workflowTaskTimeout: taskQueue === localQueueOf(input.run.id) ? '3 seconds' : '10 seconds',
    ...(input.from
      ? { workflowIdConflictPolicy: 'TERMINATE_EXISTING' }
      : { workflowIdReusePolicy: 'REJECT_DUPLICATE' }),
  });
}

function commandStagesOf({ steps, customStages }: Plan): CommandStage[] {
  const active = steps
    .flatMap(stagesOf)
    .filter((stage) => !stage.skipped)
    .map((stage) => stage.name);
  return customStages
    .filter((stage) => stage.kind === 'command')
    .filter(({ name }) => active.includes(name))
    .map(({ name, command }) => ({ name, command }));
}

function describeForWebUi(requirement: string, plan: Plan): string {
  // The pane is about 56 characters wide, and does not wrap a code block.
  const wrapped = clipped(requirement, 2000).replaceAll(/(?=.{57})(.{1,56}) /g, '$1\n');
  return `**Requirement**\n${fenced(wrapped)}\n**Plan**\n${fenced(clipped(outlineOf(plan.steps).join('\n'), 3000))}`;
}

function outlineOf(steps: Step[]): string[] {
  return steps.flatMap((step) => {
    if (step.kind === 'stage')
      return [
        `${step.key}${step.skipped ? ' (skipped)' : ''}${step.revises ? ' (if findings are open)' : ''}`,
      ];
    const heading =
      step.kind === 'loop' ? `loop until ${step.until}, at most ${step.max}:` : 'parallel:';
    return [heading, ...outlineOf(step.steps).map((line) => `  ${line}`)];
  });
}
