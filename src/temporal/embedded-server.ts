import { existsSync, mkdirSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { getErrorMessage, type Notify, UserError } from '../core/errors.ts';
import { getHomeFolder } from '../core/paths.ts';
import { killDevServer } from './dev-server.ts';
import { newsFrom, reachKeeper, startFailure } from './keeper-link.ts';
import { endProcess } from './process-id.ts';
import { hasDatabase, liveKeeper, liveServer, type Ports } from './server-records.ts';
import { temporalBinary } from './temporal-binary.ts';

/** Keeps the home's server running until it is released. It does not keep this process alive. */
export interface ServerLease {
  ready: Promise<Ports>;
  /** Settles, with what to tell the user, if the server goes for good after it was ready. */
  lost: Promise<UserError>;
  release(): void;
}

/** Resolves as soon as the server is on its way, so that the caller can do other work until it is `ready`. */
export async function leaseEmbeddedServer(
  bin: string | undefined,
  notify?: Notify,
): Promise<ServerLease> {
  const folder = createServerFolder();
  const findBinary = (): Promise<string> => temporalBinary(bin, notify);
  let keeper = await reachKeeper(folder, findBinary);
  let released = false;
  let first: Ports | undefined;

  async function follow(onReady: (ports: Ports) => void): Promise<void> {
    while (!released) {
      for await (const news of newsFrom(keeper)) {
        if (news.kind === 'stopped') throw new UserError('The Temporal server was stopped.');
        if (news.kind === 'failed') throw startFailure(news.reason, folder);
        first ??= news.ports;
        if (news.ports.port !== first.port)
          throw new UserError('The Temporal server died, and another program took its port.');
        keeper.unref();
        onReady(first);
      }
      if (!released) keeper = await reachKeeper(folder, findBinary);
    }
  }

  let onLost: (error: UserError) => void;
  const lost = new Promise<UserError>((resolve) => (onLost = resolve));
  const ready = new Promise<Ports>((resolve, reject) => {
    follow(resolve)
      .catch((error: unknown) =>
        first ? onLost(new UserError(getErrorMessage(error))) : reject(error),
      )
      .finally(() => keeper.destroy());
  });
  const release = (): void => {
    released = true;
    keeper.destroy();
  };
  return { ready, lost, release };
}

/** False in a home where no server has run, which can hold no runs. */
export function hasEmbeddedState(): boolean {
  return hasDatabase(serverFolder());
}

/** Returns whether there was a server to stop. */
export async function stopEmbeddedServer(): Promise<boolean> {
  const folder = serverFolder();
  const keeper = liveKeeper(folder);
  const wasRunning = Boolean(keeper ?? liveServer(folder));
  if (keeper) await endProcess(keeper, 'SIGTERM');
  await killDevServer(folder);
  return wasRunning;
}

function serverFolder(): string {
  const folder = join(getHomeFolder(), 'temporal');
  return existsSync(folder) ? realpathSync.native(folder) : folder;
}

function createServerFolder(): string {
  try {
    mkdirSync(serverFolder(), { recursive: true, mode: 0o700 });
  } catch (error) {
    throw new UserError(
      `Cannot keep state in ${getHomeFolder()}: ${getErrorMessage(error)}\nSet TROUPE_HOME to a folder that you may write.`,
    );
  }
  return serverFolder();
}
