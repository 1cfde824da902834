import module from 'node:module';
import { join } from 'node:path';
import type { Client, Connection, ConnectionOptions } from '@temporalio/client';
import type { NativeConnectionOptions } from '@temporalio/worker';
import { getErrorMessage, type Notify, UserError } from '../core/errors.ts';
import { getCacheFolder } from '../core/paths.ts';
import { makeStatePrivate } from '../core/private-folders.ts';
import type { MachineSettings } from '../core/settings.ts';
import { hasEmbeddedState, leaseEmbeddedServer } from './embedded-server.ts';
import { loopback } from './ports.ts';

type TemporalSettings = MachineSettings['temporal'];
type CompilingModule = { enableCompileCache?(folder: string): unknown };

export interface TemporalAccess {
  client: Client;
  namespace: string;
  /** For a worker's `NativeConnection.connect`. */
  nativeOptions: NativeConnectionOptions;
  /** The Web UI's page of one run, or its list of runs. Undefined if the Web UI is not known. */
  getUiUrl(workflowId?: string): string | undefined;
  embedded: boolean;
  /**
   * Resolves if the embedded server stops permanently, as after `server stop`. A killed server is
   * restarted, so it does not count as lost.
   */
  lost: Promise<UserError>;
  close(): Promise<void>;
}

/** A page of the list holds each run's memo, and passes gRPC's default of 4 MB at about 800 runs. */
const largeReplies = { 'grpc.max_receive_message_length': 256 * 1024 * 1024 };
const firstCallTimeoutMilliseconds = 8000;

const loopbackChannel = {
  'grpc.enable_http_proxy': 0,
  'grpc.initial_reconnect_backoff_ms': 100,
  'grpc.max_reconnect_backoff_ms': 250,
};

/**
 * Connects to the configured cluster, or else to this home's embedded server, starting it if
 * needed.
 */
export async function connectTemporal(
  settings: TemporalSettings,
  notify?: Notify,
): Promise<TemporalAccess> {
  makeStatePrivate();
  // From Node 22 on, this spares later commands the compiling of Temporal's SDK and the engine.
  (module as CompilingModule).enableCompileCache?.(join(getCacheFolder(), 'compiled'));
  const cluster = await findConfiguredCluster(settings.address);
  return cluster ? connectCluster(cluster) : connectEmbedded(settings, notify);
}

/** False if connecting would only start an empty server. */
export async function mayHaveRuns(settings: TemporalSettings): Promise<boolean> {
  return hasEmbeddedState() || (await findConfiguredCluster(settings.address)) !== undefined;
}

async function connectEmbedded(
  settings: TemporalSettings,
  notify?: Notify,
): Promise<TemporalAccess> {
  const lease = await leaseEmbeddedServer(settings, notify);
  const [{ port, uiPort }, { Connection }] = await Promise.all([
    lease.ready,
    import('@temporalio/client'),
  ]);
  const cluster = {
    namespace: 'default',
    options: { address: `${loopback}:${port}` },
    uiRoot: `http://${loopback}:${uiPort}`,
  };
  const connection = Connection.lazy({
    ...cluster.options,
    channelArgs: { ...loopbackChannel, ...largeReplies },
  });
  const close = async (): Promise<void> => {
    lease.release();
    await connection.close();
  };
  return { ...(await createAccess(cluster, connection)), embedded: true, lost: lease.lost, close };
}

async function connectCluster(cluster: Cluster): Promise<TemporalAccess> {
  const { Connection } = await import('@temporalio/client');
  await checkCluster(cluster);
  const connection = Connection.lazy({ ...cluster.options, channelArgs: largeReplies });
  return {
    ...(await createAccess(cluster, connection)),
    embedded: false,
    lost: new Promise(() => {}),
    close: () => connection.close(),
  };
}

/**
 * Checks that the cluster can be used. The SDK's retries are off, since they take many seconds to
 * give up on a wrong address.
 */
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
    throw toClusterError(cluster, error);
  } finally {
    await probe?.close();
  }
}

async function createAccess(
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
    getUiUrl: (workflowId) =>
      runsPage && workflowId ? `${runsPage}/${encodeURIComponent(workflowId)}` : runsPage,
  };
}

export interface Cluster {
  namespace: string;
  options: Pick<ConnectionOptions, 'tls'> & {
    address: string;
    apiKey?: string;
    metadata?: Record<string, string>;
  };
  /** The base URL of its Web UI, if known. */
  uiRoot: string | undefined;
}

const grpcCodes = { notFound: 5, permissionDenied: 7, unauthenticated: 16 };

/**
 * The cluster named by Temporal's standard variables, troupe's setting or a Temporal profile, in
 * that order.
 */
export async function findConfiguredCluster(
  address: string | undefined,
): Promise<Cluster | undefined> {
  const { loadClientConnectConfig } = await import('@temporalio/envconfig');
  // CI systems and .env files often leave an unused variable empty.
  const variables = Object.fromEntries(
    Object.entries(process.env).filter((entry): entry is [string, string] => Boolean(entry[1])),
  );
  if (address) variables.TEMPORAL_ADDRESS ??= address;
  try {
    const { connectionOptions, namespace = 'default' } = loadClientConnectConfig({
      overrideEnvVars: variables,
    });
    if (!connectionOptions.address) return undefined;
    const options = connectionOptions as Cluster['options'];
    return {
      namespace,
      options,
      uiRoot: variables.TROUPE_TEMPORAL_UI?.replace(/\/+$/, '') ?? guessUiRoot(options.address),
    };
  } catch (error) {
    // Only the first line: the rest of a TOML error quotes the file, which may hold a key.
    const [cause] = getErrorMessage(error).split('\n');
    throw new UserError(
      `Cannot read the Temporal settings: ${cause}\nCheck the TEMPORAL_* variables and the profiles in temporal.toml.`,
    );
  }
}

/** Explains why a configured cluster cannot be used, from the error of the first call to it. */
function toClusterError({ options, namespace }: Cluster, error: unknown): UserError {
  const { code, details } = ((error as Error).cause ?? error) as {
    code?: number;
    details?: string;
  };
  const message = (details ?? getErrorMessage(error)).replace(/ Resolution note:.*/s, '').trim();
  const cause = options.apiKey ? message.replaceAll(options.apiKey, '***') : message;
  if (code === grpcCodes.notFound) {
    return new UserError(
      `Temporal at ${options.address} has no namespace '${namespace}'. Create it, or correct TEMPORAL_NAMESPACE.`,
    );
  }
  if (code === grpcCodes.permissionDenied || code === grpcCodes.unauthenticated) {
    return new UserError(
      `Temporal at ${options.address} refused access to namespace '${namespace}': ${cause}\n` +
        'Check TEMPORAL_API_KEY or the TEMPORAL_TLS_* variables, and TEMPORAL_NAMESPACE.',
    );
  }
  return new UserError(
    `Cannot reach Temporal at ${options.address} (TLS ${options.tls ? 'on' : 'off'}): ${cause}\n` +
      'Start it, or correct TEMPORAL_ADDRESS (host:port). With no address there, in the settings or in a Temporal profile, ' +
      'troupe runs a server of its own.',
  );
}

/** The usual Web UI of Temporal Cloud, `temporal server start-dev` or troupe's compose file. */
function guessUiRoot(address: string): string | undefined {
  if (/^(localhost|127\.0\.0\.1)(:7233)?$/.test(address)) return 'http://127.0.0.1:8233';
  return /\.(tmprl\.cloud|api\.temporal\.io)(:\d+)?$/.test(address)
    ? 'https://cloud.temporal.io'
    : undefined;
}
