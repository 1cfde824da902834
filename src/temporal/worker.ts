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
import { createActivities } from '../activities/index.ts';
import { packageRoot } from '../core/paths.ts';
import { OpenRuns } from '../engine/engine.ts';
import type { Session } from '../runs/follow.ts';
import type { RunSinks } from '../workflows/contract.ts';
import type { TemporalAccess } from './connection.ts';

export interface WorkerOptions extends Session {
  queue: string;
  /** The one run to serve, for a command's own worker. */
  only?: string;
  /** How many stages may run at once. */
  concurrency?: number;
  onChange?: RunSinks['watcher']['changed'];
}

export interface RunningWorker {
  /** Settles once the worker has stopped. */
  done: Promise<void>;
  /** Takes no new work, and lets the stages under way finish. */
  drain(): void;
  removeWorktrees(): Promise<void>;
}

// Faults reach the user through the run's status, and signals are the command's to handle.
Runtime.install({
  logger: new DefaultLogger('WARN', () => undefined),
  telemetryOptions: { logging: { filter: { core: 'ERROR', other: 'ERROR' }, forward: {} } },
  shutdownSignals: [],
});

export async function startWorker(options: WorkerOptions): Promise<RunningWorker> {
  const { access, machine, sandbox, publisher, queue, only, concurrency = 100, onChange } = options;
  const runs = new OpenRuns(machine, sandbox);
  const sinks: InjectedSinks<RunSinks> = {
    // On the main thread these are the workflow's own objects, which it goes on changing.
    watcher: {
      changed: {
        fn: (_workflow, summary, executions) =>
          onChange?.(structuredClone(summary), structuredClone(executions)),
      },
    },
  };
  const worker = await Worker.create({
    ...(await basicsFor(access, queue)),
    activities: createActivities({ machine, runs, only }, publisher),
    sinks,
    maxConcurrentActivityTaskExecutions: concurrency,
    maxCachedWorkflows: 200,
    // This runs the workflow on the main thread. For one run, a thread of its own only adds a quarter second to the start.
    debugMode: only !== undefined,
    shutdownGraceTime: '1 hour',
  });
  return {
    done: worker.run(),
    drain: () => worker.shutdown(),
    removeWorktrees: () => runs.closeAll(),
  };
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
    ...(await basicsFor(access, queue)),
    activities,
    maxCachedWorkflows: 0,
  });
  await worker.run();
}

async function basicsFor(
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
    // How long a run waits for a worker that has died before another may take its next step.
    stickyQueueScheduleToStartTimeout: '2 seconds',
  };
}
