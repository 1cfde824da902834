import { createHash, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { mkdir, readFile, rename, rm } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { dirname, join } from 'node:path';
import { getErrorMessage } from '../../../core/errors.ts';
import { registryError } from '../site.ts';
import type { Remote } from './remotes.ts';

const artifactPath = /^(\/\w[\w.+~-]*)+$/;

export interface Mirror {
  port: number;
  throwIfUnreachable(): void;
  close(): void;
}

/** Serves artifacts from the user's repositories on the loopback, and keeps each in `repository`, in Maven's local layout. */
export async function openMirror(remotes: Remote[], repository: string): Promise<Mirror> {
  let fault: string | undefined;
  const server = createServer((request, response) => {
    contentOf(request.url ?? '', remotes, repository).then(
      (content) => response.writeHead(content ? 200 : 404).end(content),
      (error: unknown) => {
        fault ??= getErrorMessage(error);
        response.writeHead(502).end();
      },
    );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    port: (server.address() as AddressInfo).port,
    throwIfUnreachable() {
      if (fault) throw registryError(fault);
    },
    close: () => server.close().closeAllConnections(),
  };
}

async function contentOf(
  path: string,
  remotes: Remote[],
  repository: string,
): Promise<Buffer | string | undefined> {
  if (!artifactPath.test(path)) return undefined;
  const artifact = path.replace(/\.sha1$/, '');
  const file = join(
    repository,
    artifact.replace(/maven-metadata\.xml$/, 'maven-metadata-troupe.xml'),
  );
  const mayHaveChanged = path.endsWith('maven-metadata.xml');
  for (const remote of mayHaveChanged || !existsSync(file) ? remotes : []) {
    if (await download(remote, artifact, file)) break;
  }
  const content = await readFile(file).catch(() => undefined);
  return content && artifact !== path ? createHash('sha1').update(content).digest('hex') : content;
}

/** curl, because it follows the user's proxy and certificate variables. False if the remote does not have the file. */
async function download(
  { url, login, proxy }: Remote,
  path: string,
  file: string,
): Promise<boolean> {
  const { execa } = await import('execa');
  const partial = `${file}.${randomUUID()}.part`;
  // Options go by standard input, so that no password shows in the process list.
  const options = Object.entries({
    url: url.replace(/\/$/, '') + path,
    output: partial,
    user: login,
    proxy,
  });
  const input = options
    .flatMap(([name, value]) => (value ? `${name} = ${JSON.stringify(value)}\n` : []))
    .join('');
  await mkdir(dirname(file), { recursive: true });
  try {
    const flags = [
      '--silent',
      '--show-error',
      '--location',
      '--retry',
      '3',
      '--max-time',
      '600',
      '--write-out',
      '%{http_code}',
    ];
    const { stdout: status } = await execa('curl', [...flags, '--config', '-'], { input });
    if (status === '401' || status.startsWith('5'))
      throw new Error(`${new URL(url).host} answered ${status} for ${path}`);
    if (status === '200') await rename(partial, file);
    return status === '200';
  } finally {
    await rm(partial, { force: true });
  }
}
