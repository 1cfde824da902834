import { isDeepStrictEqual } from 'node:util';
import type { Publisher } from '../activities/index.ts';
import type { Notify } from '../core/errors.ts';
import type { Plan } from '../core/plan.ts';
import { findSecretInUrl, registerSecrets } from '../core/secrets.ts';
import type { MachineSettings } from '../core/settings.ts';
import type { Sandbox } from '../environment/sandbox/index.ts';
import { listProviderKeys } from '../models/secrets.ts';
import { loadMachineSettings } from '../pipeline/config/layers.ts';
import { connectTemporal, mayHaveRuns, type TemporalAccess } from '../temporal/connection.ts';
import type { IdleWorker } from '../temporal/worker.ts';
import type { RunRecord } from './records.ts';

// This file loads no Temporal client, so that the server can start while the client loads.

/** What a front end gives to this folder. */
export interface FrontEnd {
  /** Receives progress messages and warnings, one line each. */
  notify: Notify;
  publisher: RunPublisher;
  /** How long the demo's model waits before each reply, so that a person can follow the run. */
  demoDelayMilliseconds?: number;
}

/** Publishes the runs that end in a pull request. */
export interface RunPublisher extends Publisher {
  /** Reports a cancelled run, which cannot do so itself if no worker was running it. */
  reportCancellation(run: RunRecord, notify: Notify): Promise<void>;
}

/** A connection to Temporal, with the machine's settings and its sandbox. */
export interface Session extends FrontEnd {
  access: TemporalAccess;
  machine: MachineSettings;
  /** Opens the sandbox on first use. */
  sandbox: () => Promise<Sandbox>;
}

/** A run that has been started or told to continue, with the session in which to follow it. */
export interface ActiveRun {
  session: Session;
  id: string;
  plan: Plan;
  /** The worker for it, if one was made while it started. */
  worker?: Promise<IdleWorker>;
}

/** Opens a session. One that is opened from another session shares its connection. */
export async function openSession(
  from: FrontEnd | Session,
  machine: MachineSettings,
): Promise<Session> {
  registerSecrets(...listProviderKeys(machine), findSecretInUrl(machine.store.remote));
  const parent = 'access' in from ? from : undefined;
  const access = parent?.access ?? (await connectTemporal(machine.temporal, from.notify));
  if (parent && isDeepStrictEqual(parent.machine.sandbox, machine.sandbox))
    return { ...parent, machine };

  let opening: Promise<Sandbox> | undefined;
  const sandbox = (): Promise<Sandbox> =>
    (opening ??= import('../environment/sandbox/index.ts').then(({ openSandbox }) =>
      openSandbox(machine.sandbox, from.notify),
    ));
  return { ...from, access, machine, sandbox };
}

/** Makes the worker with which this process works on one local run. */
export async function createOwnWorker(session: Session, id: string): Promise<IdleWorker> {
  const [{ createWorker }, { getLocalQueue }] = await Promise.all([
    import('../temporal/worker.ts'),
    import('./records.ts'),
  ]);
  return createWorker({ ...session, queue: getLocalQueue(id), only: id });
}

/** Opens a session, unless that would only start a server for a home that has no runs. */
export async function openSessionIfAnyRuns(frontEnd: FrontEnd): Promise<Session | undefined> {
  const machine = await loadMachineSettings();
  return (await mayHaveRuns(machine.temporal)) ? openSession(frontEnd, machine) : undefined;
}

/** Returns a copy of the settings, so that one run's sandbox mode never applies to another run. */
export function withSandboxMode(
  machine: MachineSettings,
  mode = machine.sandbox.mode,
): MachineSettings {
  return { ...machine, sandbox: { ...machine.sandbox, mode } };
}
