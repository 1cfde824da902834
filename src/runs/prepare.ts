import { randomUUID } from 'node:crypto';
import { listStages, type Plan } from '../core/plan.ts';
import type { CommandStage } from '../core/run.ts';
import { mask } from '../core/secrets.ts';
import type { MachineSettings, ProjectSettings } from '../core/settings.ts';
import { createInitialState, type RunState, type TestPolicy } from '../core/state.ts';
import { formatCodeBlock, getTitle } from '../core/text.ts';
import { nothingSpent } from '../core/usage.ts';
import { readCurrentBranch } from '../git/base-branch.ts';
import { readCommitStyle } from '../git/commit-style.ts';
import { importRepository, type Repository } from '../git/repository.ts';
import { type Lineage, locateStore, type Target, writeTarget } from '../git/run-folder.ts';
import type { RunInput } from '../workflows/contract.ts';
import type { NewAttachment } from './attachments.ts';

export interface NewRun {
  id: string;
  requirement: string;
  plan: Plan;
  settings: ProjectSettings;
  repository: Repository;
  isNew: boolean;
  /** Set if `repository.head` is the tip of an earlier run's branch. */
  lineage?: Lineage;
  /** The id of the run whose branch it is to start on, once that is green. */
  after?: string;
  project: Target['project'];
  /** Uncommitted paths to take along. */
  include: string[];
  unlock: string[];
  failing: TestPolicy['failing'];
  /** The queue on which workers serve it. Without one, the run is local. */
  queue?: string;
  /** Further documents for the agents to read, by name. */
  notes?: Record<string, string>;
  attachments?: NewAttachment[];
  warnings?: string[];
  feedback?: RunState['feedback'];
  /** It ends in a pull request; its job has been recorded. */
  github?: true;
}

/** Puts what a new run needs into its store, and returns its workflow's input. */
export async function prepareRun(machine: MachineSettings, request: NewRun): Promise<RunInput> {
  const { id, plan, settings, repository, isNew, project, queue } = request;
  const requirement = mask(request.requirement);
  const shared = queue !== undefined && machine.store.remote !== undefined;
  const store = locateStore({ id, shared }, machine);

  const { base, start, submodules } = await importRepository(store, repository, request.include);
  const styleNote = await describeCommitStyle(repository);
  const texts = Object.entries({ ...styleNote, ...request.notes, requirement });
  const documents = Object.fromEntries(
    await Promise.all(texts.map(async ([name, text]) => [name, await store.saveText(text)])),
  );
  const attachments = await Promise.all(
    (request.attachments ?? []).map(async ({ content, ...file }) => ({
      ...file,
      id: await store.saveText(mask(content)),
    })),
  );
  await writeTarget(id, {
    version: 1,
    repo: repository.root,
    isNew,
    head: repository.head,
    ...(request.lineage ?? { baseBranch: await readCurrentBranch(repository.root) }),
    base,
    submodules,
    included: request.include,
    project,
    delivered: null,
  });

  return {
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
      salt: randomUUID(),
      github: request.github,
      commandStages: listCommandStages(plan),
    },
    failing: request.failing,
    after: request.after,
    state: {
      ...createInitialState(base, start, documents),
      feedback: request.feedback,
      attachments,
      warnings: request.warnings,
    },
    past: { revision: 0, spent: nothingSpent, executions: [], forgotten: 0 },
  };
}

/** A note for the agents, whose summaries become commit messages, if the log has a marked style. */
async function describeCommitStyle({ root, head }: Repository): Promise<Record<string, string>> {
  const { examples } = await readCommitStyle(root, head);
  if (examples.length === 0) return {};
  const advice =
    'If you submit a summary, write its first line like these recent commit subjects. Invent no ticket number.';
  const quoted = formatCodeBlock(examples.map((subject) => subject.slice(0, 100)).join('\n'));
  return { 'commit style': mask(`${advice}\n${quoted}`) };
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
