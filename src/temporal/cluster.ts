import type { ConnectionOptions } from '@temporalio/client';
import { getErrorMessage, UserError } from '../core/errors.ts';

export interface Cluster {
  namespace: string;
  options: Pick<ConnectionOptions, 'tls'> & {
    address: string;
    apiKey?: string;
    metadata?: Record<string, string>;
  };
  /** The start of its Web UI's addresses, where that can be known. */
  uiRoot: string | undefined;
}

const grpcCodes = { notFound: 5, permissionDenied: 7, unauthenticated: 16 };

/** The cluster that Temporal's standard variables, troupe's setting or a Temporal profile name, in that order. */
export async function configuredCluster(address: string | undefined): Promise<Cluster | undefined> {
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
      uiRoot: variables.TROUPE_TEMPORAL_UI?.replace(/\/+$/, '') ?? usualUi(options.address),
    };
  } catch (error) {
    // Only the first line: a TOML error goes on to quote the file, which may hold a key.
    const [cause] = getErrorMessage(error).split('\n');
    throw new UserError(
      `Cannot read the Temporal settings: ${cause}\nCheck the TEMPORAL_* variables and the profiles in temporal.toml.`,
    );
  }
}

/** Says why a cluster that was named cannot be used, from the error of a first call to it. */
export function clusterFault({ options, namespace }: Cluster, error: unknown): UserError {
  const { code, details } = ((error as Error).cause ?? error) as {
    code?: number;
    details?: string;
  };
  const said = (details ?? getErrorMessage(error)).replace(/ Resolution note:.*/s, '').trim();
  const cause = options.apiKey ? said.replaceAll(options.apiKey, '***') : said;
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

/** Temporal Cloud's, or that of `temporal server start-dev` and of troupe's compose file. */
function usualUi(address: string): string | undefined {
  if (/^(localhost|127\.0\.0\.1)(:7233)?$/.test(address)) return 'http://127.0.0.1:8233';
  return /\.(tmprl\.cloud|api\.temporal\.io)(:\d+)?$/.test(address)
    ? 'https://cloud.temporal.io'
    : undefined;
}
