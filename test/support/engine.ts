import { join } from 'node:path';
import { createLoopBackend } from '../../src/agents/tool-loop.ts';
import { toFailingPolicy } from '../../src/cli/runs/flags.ts';
import { PauseError, UserError } from '../../src/core/errors.ts';
import { setupStep, syncStep } from '../../src/core/plan.ts';
import { Engine } from '../../src/engine/engine.ts';
import { openSandbox } from '../../src/environment/sandbox/index.ts';
import { findRepository } from '../../src/git/repository.ts';
import { getStoreFolder } from '../../src/git/run-folder.ts';
import { loadProject } from '../../src/pipeline/project.ts';
import { listAllStages } from '../../src/registry/index.ts';
import { listIncludedPaths } from '../../src/runs/included-work.ts';
import { toStatus } from '../../src/runs/memo.ts';
import { prepareRun } from '../../src/runs/prepare.ts';
import { summarizeRun } from '../../src/workflows/contract.ts';
import { ExecutionLog } from '../../src/workflows/execution-log.ts';
import { interpret } from '../../src/workflows/interpret.ts';
import {
  applyChanges,
  createBaseInput,
  findReviewStop,
  listNeededSteps,
  toCheckResults,
  toSetupPause,
} from '../../src/workflows/rules.ts';
import { createScriptedModel } from './scripted-model.ts';
import { createFolders, git, writeFiles } from './troupe.ts';

/**
 * Runs pipelines in this process, on the real engine, git store, sandbox and test runners, with no
 * Temporal, command or HTTP. A pause ends the run: what follows one needs `useWorld`.
 * Do not use `test.concurrent` with it: once one test has ended, Jest refuses the others' `import()`.
 */
export function useEngine() {
  const { root, home, env, folder, repository, remove } = createFolders();
  let sandbox;
  let runCount = 0;

  beforeAll(() => {
    for (const name of Object.keys(process.env))
      if (!(name in env)) Reflect.deleteProperty(process.env, name);
    process.env.TROUPE_HOME = home;
  });
  afterAll(remove);

  /**
   * Runs `stages` on the repository at `cwd`, or on a new one that holds `files`. `agents` is a script
   * such as `team({…})`, a `Backend`, or undefined for the model in `config`. `config` stands for config.yaml, `stageFiles` for
   * .troupe/stages, and the rest for the flags of `troupe run`.
   */
  async function run(
    agents,
    {
      stages,
      files = {},
      cwd = repository(files),
      config = {},
      stageFiles = {},
      contextWindow,
      ...flags
    },
  ) {
    const id = `run-${++runCount}`;
    const settings = { ...config, pipeline: { max_test_retries: 1, ...config.pipeline } };
    const projectFolder = folder({
      'pipeline.yaml': JSON.stringify({ stages }),
      'config.yaml': JSON.stringify(settings),
    });
    writeFiles(join(projectFolder, '.troupe/stages'), stageFiles);
    const project = await loadProject(projectFolder);
    const input = await prepare(id, project, cwd, flags);

    const model = createScriptedModel(agents, contextWindow);
    const connect = (_task, _files, withBudget) => ({ model: withBudget(model) });
    const engine = new Engine({
      machine: project.machine,
      sandbox: () => (sandbox ??= openSandbox(project.machine.sandbox)),
      createBackend: agents && (() => (agents.run ? agents : createLoopBackend(connect))),
    });
    const events = [];
    const ending = await runPlan(engine, input, events).finally(() => engine.close());

    const status = toStatus({ ...summarizeRun(input), ...ending }, input.past.executions);
    const readDocument = (name) =>
      git(getStoreFolder(id), 'cat-file', 'blob', input.state.documents[name]);
    return {
      ...status,
      state: input.state,
      /** Every `Progress` event, with its step's `key`. */
      events,
      notices: events.filter(({ kind }) => kind === 'notice').map(({ text }) => text),
      requests: model.requests,
      asked: (stage) => model.requests.filter((request) => request.stage === stage),
      document: readDocument,
      report: () => readDocument('report'),
      /** A file on the delivered branch, and the paths of them all. */
      file: (path) => `${git(cwd, 'show', `${status.branch}:${path}`)}\n`,
      files: () =>
        git(cwd, 'ls-tree', '-rz', '--name-only', status.branch).split('\0').filter(Boolean),
    };
  }

  return { root, home, folder, repository, run };
}

/** A step for `stages` that repeats these until they are approved. */
export function loop(stages, max = 3) {
  return { loop: { max, until: 'APPROVED', stages } };
}

async function prepare(id, project, cwd, { requirement = 'Add two numbers', ...flags }) {
  const repository = await findRepository(cwd);
  return prepareRun(project.machine, {
    id,
    requirement,
    plan: project.plan,
    settings: project.settings,
    repository,
    isNew: false,
    project: { root: project.root, choice: {} },
    include: await listIncludedPaths({ repository }, { folder: cwd, ...flags }, project),
    unlock: flags.unlock ?? [],
    notes: flags.notes,
    attachments: flags.attachments,
    failing: toFailingPolicy(flags),
  });
}

/** Stands in for the workflow, by its rules. Keeps `input` up to date, and returns how the run ended. */
async function runPlan(engine, input, events) {
  const log = new ExecutionLog(input.past);
  const stages = listAllStages(input.plan.customStages);
  const apply = (changes) => (input.state = applyChanges(input.state, changes));
  const pauses = [];
  let stopped = null;

  /** Calls the engine. A `UserError` pauses the run; any other error fails the test. */
  async function attempt(key, work) {
    const emit = (event) => events.push({ ...event, key });
    try {
      const { signal } = new AbortController();
      return copyAsJson(await work({ signal, emit, confirm: async () => {} }));
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      const details = error instanceof PauseError ? error.pause : { kind: 'failure' };
      pauses.push({ ...details, key, message: error.message });
    }
  }

  async function runStage(step, position, block, { onto, problem } = {}) {
    const execution = log.begin(step, position.rounds.at(-1)?.iteration ?? 1);
    if (step.skipped) return log.end(execution, { status: 'skipped', note: '' });

    const stage = stages.find(({ name }) => name === step.name);
    const spent = log.getOtherSpending(execution);
    const given = {
      ...createBaseInput(input, step),
      block,
      execution,
      position,
      spent,
      reply: null,
    };
    const result = await attempt(step.key, (now) => {
      if (onto) return engine.sync(copyAsJson({ ...given, onto }), now);
      if (problem) return engine.setUp(copyAsJson({ ...given, problem }), now);
      return engine.runStage(stage, copyAsJson(given), now);
    });
    const shown = events.findLast(({ kind, key }) => kind === 'usage' && key === step.key);
    log.setUsage(execution, (result ?? shown ?? log.get(execution)).usage);

    if (!result) {
      const { kind, message } = pauses.findLast(({ key }) => key === step.key);
      if (kind === 'failure') log.end(execution, { status: 'failed', note: message });
    } else if (result.ask) {
      pauses.push({ ...result.ask, key: step.key });
    } else {
      const { status, note, verdict = null, changes, stop = null } = result;
      log.end(execution, { status, note, verdict });
      apply(changes);
      stopped ??= stop;
      return result;
    }
  }

  while (pauses.length === 0) {
    const { problem, ...changes } =
      (await attempt('start', (now) => engine.start(copyAsJson(input), now))) ?? {};
    apply(changes);
    if (!problem) break;
    const position = { key: setupStep.key, rounds: [] };
    const { failure } = (await runStage(setupStep, position, undefined, { problem })) ?? {};
    if (failure) pauses.push(toSetupPause(problem, failure));
  }
  await interpret(input.plan.steps, {
    async execute(steps, position) {
      const needed = listNeededSteps(steps, input.state);
      const block = needed.length > 1 ? log.describeNextBlock() : undefined;
      const results = await Promise.all(needed.map((step) => runStage(step, position, block)));
      return results.flatMap(toCheckResults);
    },
    shouldStop(after) {
      if (after) stopped ??= findReviewStop(input, after);
      return stopped !== null || pauses.length > 0;
    },
  });

  async function finish() {
    const { run, state, past } = input;
    const last = copyAsJson({ run, state, stopped, spent: past.spent, time: Date.now() });
    const result =
      pauses.length === 0 && (await attempt('finish', (now) => engine.finish(last, now)));
    if (!result?.moved) return result;
    await runStage(syncStep, { key: syncStep.key, rounds: [] }, undefined, { onto: result.moved });
    return finish();
  }

  const result = await finish();
  if (!result)
    return { outcome: 'paused', pause: pauses[0], reasons: pauses.map(({ message }) => message) };
  apply({ documents: { report: result.report }, counts: result.tests, warnings: result.warnings });
  return { outcome: result.outcome, reasons: result.reasons, ...result.delivery };
}

/** The engine's inputs and results travel as JSON, which drops whatever is undefined. */
function copyAsJson(value) {
  return JSON.parse(JSON.stringify(value));
}
