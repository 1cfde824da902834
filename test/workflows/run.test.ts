import { TestWorkflowEnvironment } from '@temporalio/testing';
import { Worker } from '@temporalio/worker';
import fc from 'fast-check';
import { projectSchema } from '../../src/core/settings.ts';
import { createInitialState } from '../../src/core/state.ts';
import { nothingSpent, noUsage } from '../../src/core/usage.ts';
import { readHistory, restartFromStep } from '../../src/runs/history.ts';
import { readRun, workflowType } from '../../src/runs/records.ts';
import { findTemporalCli } from '../../src/temporal/temporal-cli.ts';
import { summarizeRun } from '../../src/workflows/contract.ts';
import {
  checksByStage,
  pipelines,
  referenceRun,
  verdictScripts,
} from '../support/reference-interpreter.ts';
import { runsSlowTests } from '../support/slow.ts';
import { workflowOptions } from './support.ts';

// The real workflow on a real server, with stages that only give the verdicts of a script.

const taskQueue = 'scripted';
/** Far below the usual, so that even short runs continue as new, at every kind of step. */
const eventsBeforeContinuing = 60;
const scripts = new Map();
let environment;
let worker;
let working;

/** Parallel stages may start in any order, so a verdict depends on the execution's number and not on its turn. */
async function stage({ run, step, execution }) {
  const judge = checksByStage[step.name];
  const verdict = judge && (scripts.get(run.id)(execution) ? 'APPROVED' : judge.rejection);
  const check = judge && { name: judge.check, isReview: true };
  return { status: 'done', note: '', verdict, check, usage: { ...noUsage, calls: 1 }, changes: {} };
}

/** The SDK gives a server five seconds to start, which a busy machine can miss. */
async function startServer(triesLeft = 10) {
  const settings = [
    `limit.historyCount.suggestContinueAsNew=${eventsBeforeContinuing}`,
    'system.enableActivityEagerExecution=true',
  ];
  return TestWorkflowEnvironment.createLocal({
    server: {
      executable: {
        type: 'existing-path',
        path: await findTemporalCli(process.env.TROUPE_TEMPORAL_BIN),
      },
      log: { format: 'pretty', level: 'never' },
      extraArgs: [...settings, 'history.transferProcessorMaxPollRPS=1000'].flatMap((setting) => [
        '--dynamic-config-value',
        setting,
      ]),
    },
  }).catch((error) => (triesLeft > 0 ? startServer(triesLeft - 1) : Promise.reject(error)));
}

beforeAll(async () => {
  environment = await startServer();
  worker = await Worker.create({
    connection: environment.nativeConnection,
    taskQueue,
    ...workflowOptions,
    activities: {
      default: stage,
      'troupe.start': async () => ({}),
      'troupe.finish': async () => ({
        outcome: 'green',
        reasons: [],
        tests: null,
        report: 'report',
        delivery: null,
      }),
    },
  });
  working = worker.run();
});

afterAll(async () => {
  worker.shutdown();
  await working;
  await environment.teardown();
});

async function runToEnd(steps, approves) {
  const id = `run-${scripts.size}`;
  scripts.set(id, approves);
  const input = {
    title: id,
    repo: '',
    plan: { version: 1, source: 'test', steps, customStages: [], extraInstructions: {} },
    run: {
      id,
      settings: projectSchema.parse({}),
      unlock: [],
      submodules: [],
      objectFormat: 'sha1',
      shared: false,
      generation: 0,
    },
    failing: null,
    state: createInitialState('base', 'base', {}),
    past: { revision: 0, spent: nothingSpent, executions: [], forgotten: 0 },
  };
  await environment.client.workflow.execute(workflowType, {
    workflowId: id,
    taskQueue,
    args: [input],
    memo: { troupe: summarizeRun(input) },
  });
  return readRun(environment.client, id);
}

const stageStep = (name, number) => ({ kind: 'stage', name, key: `${name}_${number}` });
const listExecutions = ({ status }) =>
  status.stages.map(({ key, iteration }) => `${key}@${iteration}`);

test('the workflow runs any plan as the reference does', async () => {
  await fc.assert(
    fc.asyncProperty(pipelines, verdictScripts, async (steps, script) => {
      const expected = referenceRun(steps, script);
      fc.pre(expected.length <= 25);
      const judgesBefore = (execution) =>
        expected.slice(0, execution).filter((key) => checksByStage[key.replace(/_\d+@\d+$/, '')])
          .length;
      const run = await runToEnd(
        steps,
        (execution) => script[judgesBefore(execution) % script.length],
      );
      expect(listExecutions(run)).toEqual(expected);
      expect(run.status).toMatchObject({ outcome: 'green', usage: { calls: expected.length } });
    }),
    { seed: 3, numRuns: runsSlowTests ? 15 : 4, endOnFailure: true },
  );
});

test("parallel stages are told where their block began, so that each can count the others' spending", async () => {
  const run = await runToEnd(
    [
      stageStep('pm', 1),
      { kind: 'parallel', steps: [stageStep('reviewer', 2), stageStep('test_runner', 3)] },
    ],
    () => true,
  );
  const { stages } = await readHistory(environment.client, run.status.id);
  const block = { firstExecution: 1, spentBefore: { ...nothingSpent, calls: 1 } };
  expect(stages.map((input) => input.block)).toEqual([undefined, block, block]);
});

test('a long pipeline continues as new, keeps its whole record, and can be sent back to its first workflow', async () => {
  const { client } = environment;
  const steps = [
    stageStep('pm', 1),
    stageStep('senior_engineer', 2),
    { kind: 'loop', max: 30, until: 'APPROVED', steps: [stageStep('reviewer', 3)] },
  ];
  const rounds = Array.from({ length: 30 }, (_, round) => `reviewer_3@${round + 1}`);
  const run = await runToEnd(steps, (execution) => execution >= 31);
  expect(listExecutions(run)).toEqual(['pm_1@1', 'senior_engineer_2@1', ...rounds]);
  expect(run.description.historyLength).toBeLessThan(2 * eventsBeforeContinuing);
  expect((await readHistory(client, run.status.id)).previous).toBeDefined();

  await restartFromStep(client, run, 'senior_engineer', {});
  await client.workflow.getHandle(run.status.id).result();
  expect(listExecutions(await readRun(client, run.status.id)).slice(32)).toEqual([
    'senior_engineer_2@1',
    'reviewer_3@1',
  ]);
});
