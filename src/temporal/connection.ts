import type { Client, Connection } from '@temporalio/client';
import type { NativeConnectionOptions } from '@temporalio/worker';
import type { Notify, UserError } from '../core/errors.ts';
import type { MachineSettings } from '../core/settings.ts';
import { type Cluster, clusterFault, configuredCluster } from './cluster.ts';
import { hasEmbeddedState, leaseEmbeddedServer } from './embedded-server.ts';
import { loopback } from './ports.ts';

type TemporalSettings = MachineSettings['temporal'];

export interface TemporalAccess {
  client: Client;
  namespace: string;
  /** For a worker's `NativeConnection.connect`. */
  nativeOptions: NativeConnectionOptions;
  /** The Web UI's page of one run, or its list of runs. Undefined if a cluster's Web UI is not known. */
  uiUrlOf(workflowId?: string): string | undefined;
  embedded: boolean;
  /** Resolves if the embedded server goes for good, as after `server stop`. A killed one comes back, and is not lost. */
  lost: Promise<UserError>;
  close(): Promise<void>;
}

const firstCallTimeoutMilliseconds = 8000;

const loopbackChannel = {
  'grpc.enable_http_proxy': 0,
  'grpc.initial_reconnect_backoff_ms': 100,
  'grpc.max_reconnect_backoff_ms': 250,
};

/** Connects to the cluster that the user named, or else to this home's embedded server, which is started if need be. */
export async function connectTemporal(
  settings: TemporalSettings,
  notify?: Notify,
): Promise<TemporalAccess> {
  const cluster = await configuredCluster(settings.address);
  return cluster ? connectCluster(cluster) : connectEmbedded(settings, notify);
}

/** False where connecting would only start an empty server. */
export async function mayHaveRuns(settings: TemporalSettings): Promise<boolean> {
  return hasEmbeddedState() || (await configuredCluster(settings.address)) !== undefined;
}

async function connectEmbedded(
  settings: TemporalSettings,
  notify?: Notify,
): Promise<TemporalAccess> {
  const lease = await leaseEmbeddedServer(settings.bin, notify);
  const [{ port, uiPort }, { Connection }] = await Promise.all([
    lease.ready,
    import('@temporalio/client'),
  ]);
  const cluster = {
    namespace: 'default',
    options: { address: `${loopback}:${port}` },
    uiRoot: `http://${loopback}:${uiPort}`,
  };
  const connection = Connection.lazy({ ...cluster.options, channelArgs: loopbackChannel });
  const close = async (): Promise<void> => {
    lease.release();
    await connection.close();
  };
  return { ...(await accessTo(cluster, connection)), embedded: true, lost: lease.lost, close };
}

async function connectCluster(cluster: Cluster): Promise<TemporalAccess> {
  const { Connection } = await import('@temporalio/client');
  await checkCluster(cluster);
  const connection = Connection.lazy(cluster.options);
  return {
    ...(await accessTo(cluster, connection)),
    embedded: false,
    lost: new Promise(() => {}),
    close: () => connection.close(),
  };
}

/** Asks on a connection without the SDK's retries, which would take many seconds to give up on a wrong address. */
async function checkCluster(cluster: Cluster): Promise<void> {
  const { Connection } = await import('@temporalio/client');
  let probe: Connection | undefined;
  try {
    probe = Connection.lazy({ ...cluster.options, interceptors: [] });
    const { workflowService } = probe;
    const deadline = Date.now() + firstCallTimeoutMilliseconds;
    await probe.withDeadline(deadline, () =>
      workflowService.describeNamespace({ namespace: cluster.namespace }),
    );
  } catch (error) {
    throw clusterFault(cluster, error);
  } finally {
    await probe?.close();
  }
}

async function accessTo(
  cluster: Cluster,
  connection: Connection,
): Promise<Omit<TemporalAccess, 'embedded' | 'lost' | 'close'>> {
  const { Client } = await import('@temporalio/client');
  const { namespace, options, uiRoot } = cluster;
  const runsPage = uiRoot && `${uiRoot}/namespaces/${encodeURIComponent(namespace)}/workflows`;
  return {
    client: new Client({ connection, namespace }),
    namespace,
    nativeOptions: options,
    uiUrlOf: (workflowId) =>
      runsPage && workflowId ? `${runsPage}/${encodeURIComponent(workflowId)}` : runsPage,
  };
}
