import { join } from 'node:path';
import { Context } from '@temporalio/activity';
import {
  DefaultLogger,
  type InjectedSinks,
  NativeConnection,
  Runtime,
  Worker,
  type WorkerOptions as TemporalWorkerOptions,
} from '@temporalio/worker';
import { createActivities, type Publisher } from '../activities/index.ts';
import { packageRoot } from '../core/paths.ts';
import { registerSecrets } from '../core/secrets.ts';
import type { MachineSettings } from '../core/settings.ts';
import { Engine } from '../engine/engine.ts';
import type { Sandbox } from '../environment/sandbox/index.ts';
import { listProviderKeys } from '../models/secrets.ts';
import { loadMachineSettings } from '../pipeline/config/layers.ts';
import type { RunSinks } from '../workflows/contract.ts';
import type { TemporalAccess } from './connection.ts';

export interface WorkerOptions {
  access: TemporalAccess;
  machine: MachineSettings;
  sandbox: () => Promise<Sandbox>;
  publisher: Publisher;
  queue: string;
  /** The one run to serve, for a command's own worker. */
  only?: string;
  /** How many stages may run at once. */
  concurrency?: number;
}

type ChangeListener = RunSinks['watcher']['changed'];

/** A worker that is ready, and takes no work until it is started. */
export interface IdleWorker {
  start(onChange: ChangeListener): RunningWorker;
}

export interface RunningWorker {
  /** Settles once the worker has stopped. */
  done: Promise<void>;
  /** Takes no new work, and lets the running stages finish. */
  drain(): void;
  removeWorktrees(): Promise<void>;
}

// Errors reach the user through the run's status, and the command handles signals itself.
Runtime.install({
  logger: new DefaultLogger('WARN', () => undefined),
  telemetryOptions: { logging: { filter: { core: 'ERROR', other: 'ERROR' }, forward: {} } },
  shutdownSignals: [],
});

export async function createWorker(options: WorkerOptions): Promise<IdleWorker> {
  const { access, machine, sandbox, publisher, queue, only, concurrency = 100 } = options;
  let onChange: ChangeListener | undefined;
  const engine = new Engine({ machine, sandbox, readProviders });
  const sinks: InjectedSinks<RunSinks> = {
    watcher: {
      changed: {
        fn({ workflowId }, summary, executions) {
          // A copy of a run, started from the Web UI, reports under its original's id.
          if (workflowId === summary.id) onChange?.(summary, executions);
        },
      },
    },
  };
  const worker = await Worker.create({
    ...(await createCommonOptions(access, queue)),
    activities: createActivities(engine, publisher, only),
    sinks,
    maxConcurrentActivityTaskExecutions: concurrency,
    maxCachedWorkflows: 200,
    shutdownGraceTime: '1 hour',
  });
  return {
    start(listener) {
      onChange = listener;
      return {
        done: worker.run(),
        drain: () => worker.shutdown(),
        removeWorktrees: () => engine.close(),
      };
    },
  };
}

/** A settings file that is being edited must not stop a run, which then keeps the keys it has. */
async function readProviders(): Promise<MachineSettings['providers']> {
  const machine = await loadMachineSettings().catch(() => undefined);
  if (machine) registerSecrets(...listProviderKeys(machine));
  return machine?.providers ?? {};
}

/** Serves a GitHub watcher's Schedule, and no run, until it fails. */
export async function servePolls(
  access: TemporalAccess,
  queue: string,
  poll: (signal: AbortSignal) => Promise<void>,
): Promise<void> {
  async function activity(): Promise<void> {
    const context = Context.current();
    const heartbeat = setInterval(() => context.heartbeat(), 1000);
    await poll(context.cancellationSignal).finally(() => clearInterval(heartbeat));
  }
  const activities = { 'troupe.poll': activity };
  const worker = await Worker.create({
    ...(await createCommonOptions(access, queue)),
    activities,
    maxCachedWorkflows: 0,
  });
  await worker.run();
}

async function createCommonOptions(
  access: TemporalAccess,
  taskQueue: string,
): Promise<TemporalWorkerOptions> {
  return {
    connection: await NativeConnection.connect(access.nativeOptions),
    namespace: access.namespace,
    taskQueue,
    workflowBundle: { codePath: join(packageRoot, 'dist', 'workflows.js') },
    // Cancellation arrives with a heartbeat's answer.
    maxHeartbeatThrottleInterval: '1 second',
    // How long a run waits for a dead worker before another may take its next task.
    stickyQueueScheduleToStartTimeout: '2 seconds',
  };
}
