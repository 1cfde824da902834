import { join, resolve } from 'node:path';
import { UserError } from '../core/errors.ts';
import { getHomeFolder } from '../core/paths.ts';
import type { Plan } from '../core/plan.ts';
import { type Choice, projectSchema } from '../core/settings.ts';
import type { RunState, TestPolicy } from '../core/state.ts';
import { createRepository } from '../git/repository.ts';
import { checkRunId, createRunId, type Lineage } from '../git/run-folder.ts';
import { requireGit } from '../git/version.ts';
import { checkModels, chooseModel, listPriceWarnings } from '../models/choose.ts';
import { preloadModel } from '../models/open.ts';
import { compilePipeline } from '../pipeline/compile.ts';
import { loadMachineSettings } from '../pipeline/config/layers.ts';
import { readMode } from '../pipeline/files.ts';
import { loadProject, type Project } from '../pipeline/project.ts';
import { builtInStages } from '../registry/index.ts';
import { type NewAttachment, readAttachments } from './attachments.ts';
import {
  checkNewDestination,
  type Destination,
  type DestinationOptions,
  findDestination,
} from './destination.ts';
import { type IncludeOptions, listIncludedPaths } from './included-work.ts';
import {
  type ActiveRun,
  createOwnWorker,
  type FrontEnd,
  openSession,
  withSandboxMode,
} from './session.ts';

// Each function here takes a front end, or a session that is open already. It connects only after
// the checks that need no server, and loads Temporal's client while the server starts.

/** The options of every new run. */
export interface RunOptions {
  /** By default it is made from the requirement. */
  id?: string;
  /** Settings that take precedence over the files. The path of a pipeline is absolute. */
  choice?: Choice;
  /** What to do about tests that fail before any change. */
  failing?: TestPolicy['failing'];
  /** Globs of tests that the engineers may change. */
  unlock?: string[];
  /** The queue on which workers serve the run. Without one, the run is local. */
  queue?: string;
  /** Files, by their absolute paths, and web addresses to give to the agents. */
  attach?: string[];
  /** This process will work on the run, so its worker starts up while the run is prepared. */
  isForeground?: boolean;
}

export interface StartOptions extends RunOptions, DestinationOptions, IncludeOptions {
  /** The run to wait for, and whose branch to start on. */
  after?: string;
}

/** A run whose repository and settings have been found. */
export interface PreparedRun extends RunOptions {
  id: string;
  requirement: string;
  destination: Destination;
  project: Pick<Project, 'root' | 'plan' | 'settings' | 'machine' | 'warnings'>;
  /** Uncommitted paths to take along. */
  include?: string[];
  /** Further documents for the agents to read, by name. */
  notes?: Record<string, string>;
  /** Set for a follow-up in a repository that troupe made. */
  isNew?: boolean;
  /** Set for a run that starts on an earlier run's branch. */
  lineage?: Lineage;
  /** The id of the run to wait for. */
  after?: string;
  /** Attachments that have been read already, such as an issue's images. */
  attachments?: NewAttachment[];
  feedback?: RunState['feedback'];
  /** It ends in a pull request, and its job has been recorded. */
  github?: true;
}

export class RunExistsError extends UserError {
  constructor(id: string) {
    super(
      `There is already a run '${id}'. Choose another --id, or see it with \`troupe status ${id}\`.`,
    );
  }
}

/** Starts a run on a repository on this machine, or on a new one. */
export async function startRun(
  frontEnd: FrontEnd,
  requirement: string,
  given: StartOptions,
): Promise<ActiveRun> {
  checkRunOptions(given);
  await requireGit();
  const options = await resolveAfter(frontEnd, given);
  const id = options.id ?? createRunId(requirement);
  const destination = await findDestination(options, id);
  const project = await findProject(options.folder, destination, options.choice);
  const include = await listIncludedPaths(destination, options, project);
  return startPreparedRun(frontEnd, { ...options, id, requirement, destination, project, include });
}

/** A run that comes after another works in that one's repository, and takes no uncommitted work. */
async function resolveAfter(frontEnd: FrontEnd, options: StartOptions): Promise<StartOptions> {
  const { after, folder, include, newRepo, repo } = options;
  if (after === undefined) return options;
  if (include?.length || newRepo !== undefined)
    throw new UserError(
      "--after starts on the earlier run's branch, so it takes no --include or --new.",
    );
  const { findEarlierRun } = await import('./after.ts');
  const earlier = await findEarlierRun(
    await openSession(frontEnd, await loadMachineSettings()),
    after,
  );
  const named = repo === undefined ? undefined : await findDestination({ folder, repo }, after);
  if (named && 'repository' in named && named.repository.root !== earlier.repo)
    throw new UserError(`${earlier.id} works on ${earlier.repo}, not on ${repo}.`);
  return { ...options, after: earlier.id, repo: earlier.repo, fromHead: true };
}

/**
 * Starts the demo: an `auto` run with the default settings, since its recorded replies fit no others.
 */
export async function startDemo(
  frontEnd: FrontEnd,
  options: Pick<StartOptions, 'folder' | 'newRepo' | 'id'> & Pick<Choice, 'sandbox'>,
): Promise<ActiveRun> {
  const { folder, sandbox, id = createRunId('demo') } = options;
  await requireGit();
  const { demoModel, readDemoScript, withDemoProvider } = await import('./demo-replies.ts');
  const [{ requirement }, machine, pipeline] = await Promise.all([
    readDemoScript(),
    loadMachineSettings().then((settings) =>
      withDemoProvider(withSandboxMode(settings, sandbox), frontEnd.demoDelayMilliseconds),
    ),
    readMode('auto'),
  ]);

  const usual = await findDestination(options, id);
  // The demo never works on, or in, a repository of the user's.
  const destination =
    'newAt' in usual ? usual : checkNewDestination(folder, join(getHomeFolder(), 'workspace', id));
  const { steps = [] } = compilePipeline(pipeline, { file: 'auto', stages: builtInStages });
  const plan: Plan = { version: 1, source: 'auto', steps, customStages: [], extraInstructions: {} };
  const settings = projectSchema.parse({ llm: { model: demoModel }, pipeline: { mode: 'auto' } });

  frontEnd.notify(
    "Demo: the model's replies are replayed from a bundled script. Temporal, git, the sandbox and the tests are real.",
  );
  const project = { root: folder, plan, settings, machine, warnings: [] };
  const choice = { model: demoModel, mode: 'auto', sandbox };
  return startPreparedRun(frontEnd, { id, requirement, destination, project, choice });
}

/**
 * Starts the run. It first checks all that could stop it, so that a refusal leaves nothing behind.
 */
export async function startPreparedRun(frontEnd: FrontEnd, run: PreparedRun): Promise<ActiveRun> {
  const { id, destination, project, queue } = run;
  const { root, plan, machine, warnings } = project;
  checkRunId(id);
  for (const warning of warnings) frontEnd.notify(`Warning: ${warning}`);

  // On a queue, the keys and the sandbox that matter are the workers'.
  const { llm } = project.settings;
  const settings = {
    ...project.settings,
    llm: queue ? llm : { ...llm, model: chooseModel(llm, machine) },
  };
  // Anyone may have written an issue, so only links that were typed on this machine are followed.
  const unread: string[] = [];
  const attachments = await readAttachments(
    run.attach ?? [],
    run.github ? '' : run.requirement,
    (text) => unread.push(text),
  );
  const opening = openSession(frontEnd, machine);
  const worker =
    run.isForeground && !queue
      ? opening.then((session) => createOwnWorker(session, id))
      : undefined;
  // Whoever follows the run reports a failure.
  worker?.catch(() => undefined);
  const [session, { launchRun }, { isIdTaken }] = await Promise.all([
    opening,
    import('./launch.ts'),
    import('./records.ts'),
    queue ? undefined : opening.then(({ sandbox }) => sandbox()),
    queue ? undefined : checkModels(settings.llm, machine),
  ]);
  const { client } = session.access;
  if (await isIdTaken(client, id)) throw new RunExistsError(id);
  for (const warning of queue ? [] : listPriceWarnings(settings.llm, machine))
    frontEnd.notify(`Warning: ${warning}`);

  await launchRun(client, machine, {
    id,
    requirement: run.requirement,
    notes: run.notes,
    lineage: run.lineage,
    after: run.after,
    attachments: [...(run.attachments ?? []), ...attachments],
    warnings: unread,
    plan,
    settings,
    repository:
      'newAt' in destination ? await createRepository(destination.newAt) : destination.repository,
    isNew: run.isNew ?? 'newAt' in destination,
    project: { root, choice: run.choice ?? {} },
    include: run.include ?? [],
    unlock: run.unlock ?? [],
    failing: run.failing ?? null,
    queue,
    github: run.github,
    feedback: run.feedback,
  });
  if (worker) preloadModel(settings.llm, machine);
  return { session, id, plan, worker };
}

export function checkRunOptions({ queue, choice }: RunOptions): void {
  if (queue === undefined || choice?.sandbox !== 'none') return;
  throw new UserError(
    "--sandbox none cannot be used with --queue: each worker's own settings decide its sandbox.",
  );
}

/**
 * Loads the project in `folder` or, if that has none of troupe's files, that of the repository to
 * work on.
 */
export async function findProject(
  folder: string,
  destination: Destination,
  choice: Choice = {},
): Promise<Project> {
  const here = await loadProject(folder, choice);
  const hasOwnFiles = here.ownFiles.some((file) => resolve(here.root, file) !== choice.pipeline);
  const isElsewhere = 'repository' in destination && destination.repository.root !== here.root;
  return isElsewhere && !hasOwnFiles ? loadProject(destination.repository.root, choice) : here;
}
