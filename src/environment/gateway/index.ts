import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo, Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { TLSSocket } from 'node:tls';
import { gunzipSync } from 'node:zlib';
import { getErrorMessage } from '../../core/errors.ts';
import { createOwnerOnlyServer } from '../../core/loopback.ts';
import type { SandboxPolicy } from '../sandbox/sandbox.ts';
import { type Authority, createAuthority } from './certificates.ts';
import { ChecksumPrefetcher } from './checksums.ts';
import { isGitFetch, Refusal } from './guards.ts';
import { readRegistrySettings, type RegistrySettings } from './registries.ts';
import { Upstream } from './upstream.ts';

/** What went wrong with one command's requests. */
export interface Traffic {
  /** A sentence for each host and reason. */
  refusals: Set<string>;
  /** Registries that could not be reached, were down, or refused the user's login. */
  failures: Set<string>;
}

/** The headers that are passed on. No login or cookie from the sandbox is among them. */
const requestHeaders =
  /^(accept|accept-encoding|user-agent|range|if-none-match|if-modified-since|git-protocol|content-type)$/;
const maxFetchBytes = 1024 * 1024;
const maxRefusals = 20;

let authority: Promise<Authority> | undefined;

/**
 * The one way from the sandbox to the package registries: a proxy that ends TLS itself. So it sees
 * each method and path, and commands use the registries' public addresses even with a mirror.
 */
export class Gateway {
  /** Where packages come from. An install from other sources is another install. */
  readonly sources: unknown;
  private readonly settings: RegistrySettings;
  private upstream: Upstream | undefined;

  /** `hosts` are those that the user has added; `moduleHosts` those of the repository's Go modules. */
  constructor(
    private readonly hosts: string[],
    private readonly moduleHosts: string[],
  ) {
    this.settings = readRegistrySettings(hosts);
    this.sources = [this.settings.registries.map(({ upstream }) => upstream), this.settings.env];
  }

  /** Listens while `run` lasts, and gives it the policy with the gateway as its only network. */
  async serve<Result>(
    policy: SandboxPolicy,
    run: (policy: SandboxPolicy) => Promise<Result>,
  ): Promise<Result & Traffic> {
    const traffic: Traffic = { refusals: new Set(), failures: new Set() };
    const { pem, javaTrustStore, certify } = await (authority ??= createAuthority());
    const folder = await mkdtemp(join(tmpdir(), 'troupe-gateway-'));
    const prefetcher = new ChecksumPrefetcher();
    const proxy = this.createProxy(certify, traffic, prefetcher);
    // It adds the user's logins, so nobody else may read through it.
    const server = createOwnerOnlyServer('package gateway', (socket) => {
      proxy.emit('connection', socket);
      socket.resume();
    });
    const sockets = new Set<Socket>();
    server.on('connection', (socket) =>
      sockets.add(socket.on('close', () => sockets.delete(socket))),
    );
    try {
      writeFileSync(join(folder, 'ca.pem'), pem);
      writeFileSync(join(folder, 'ca.jks'), javaTrustStore);
      writeFileSync(join(folder, 'wgetrc'), `ca_certificate = ${join(folder, 'ca.pem')}\n`);
      await once(server.listen(0, '127.0.0.1'), 'listening');
      const { port } = server.address() as AddressInfo;
      const result = await run({
        ...policy,
        env: { ...policy.env, ...createClientEnv(port, folder), ...this.settings.env },
        readable: [...policy.readable, folder, ...this.settings.readable],
        network: { ports: [port] },
      });
      return { ...result, ...traffic };
    } finally {
      server.close();
      prefetcher.close();
      for (const socket of sockets) socket.destroy();
      await rm(folder, { recursive: true, force: true });
    }
  }

  private createProxy(
    certify: Authority['certify'],
    traffic: Traffic,
    prefetcher: ChecksumPrefetcher,
  ): Server {
    const tunnels = new WeakMap<Socket, string>();
    const server = createServer({ keepAliveTimeout: 0 }, (request, response) => {
      const origin = tunnels.get(request.socket) ?? '';
      const address = `${origin}${request.url}`;
      if (!URL.canParse(address) || (origin && !request.url?.startsWith('/')))
        return void response.writeHead(400).end();
      const url = new URL(address);
      this.answer(url, request, response, traffic, prefetcher).catch((error: unknown) => {
        if (response.headersSent || response.destroyed) return void response.destroy();
        const isRefusal = error instanceof Refusal;
        const text = isRefusal
          ? `The package gateway refused ${error.host}: ${error.message}.`
          : `The package gateway could not reach the registry for ${url.host}: ${getErrorMessage(error)}`;
        if (!isRefusal) traffic.failures.add(text);
        else if (traffic.refusals.size < maxRefusals) traffic.refusals.add(text);
        // Not 502 for a failure: package managers would try again for minutes.
        response
          .writeHead(isRefusal ? 403 : 424, text.replaceAll(/[^ -~]/g, ' '), {
            'content-type': 'text/plain',
          })
          .end(`${text}\n`);
      });
    });
    // Every tunnel is accepted, since tools show the reason for a refusal only if it comes inside one.
    return server.on('connect', (request: IncomingMessage, socket: Socket) => {
      socket.on('error', () => socket.destroy());
      const open = async (): Promise<void> => {
        const { origin, hostname } = new URL(`https://${request.url}`);
        const secureContext = await certify(hostname);
        socket.write('HTTP/1.1 200 OK\r\n\r\n');
        // Some clients tunnel plain HTTP too. A TLS handshake starts with the byte 22.
        await once(socket, 'readable');
        const first = socket.read() as Buffer;
        socket.unshift(first);
        const inner =
          first[0] === 22
            ? new TLSSocket(socket, { isServer: true, secureContext, ALPNProtocols: ['http/1.1'] })
            : socket;
        tunnels.set(inner, inner === socket ? new URL(`http://${request.url}`).origin : origin);
        server.emit('connection', inner);
      };
      open().catch(() => socket.destroy());
    });
  }

  private async answer(
    url: URL,
    request: IncomingMessage,
    response: ServerResponse,
    traffic: Traffic,
    prefetcher: ChecksumPrefetcher,
  ): Promise<void> {
    const { method = '' } = request;
    const body = ['GET', 'HEAD'].includes(method) ? undefined : await readGitFetch(url, request);
    const aborter = new AbortController();
    response.on('close', () => response.writableFinished || aborter.abort());
    const headers = Object.fromEntries(
      Object.entries(request.headers).flatMap(([name, value]) =>
        requestHeaders.test(name) ? [[name, String(value)]] : [],
      ),
    );
    this.upstream ??= new Upstream(this.settings, [...this.hosts, ...this.moduleHosts]);
    const answer = await prefetcher.read(this.upstream, {
      url,
      method,
      headers,
      body,
      signal: aborter.signal,
    });
    if (answer.status === 401 || answer.status >= 500)
      traffic.failures.add(`${new URL(answer.url).host} answered with status ${answer.status}.`);
    await pipeline(answer.body, response.writeHead(answer.status, answer.headers));
  }
}

/** Returns the body of git's request for commits. Any other request that writes is refused. */
async function readGitFetch(url: URL, request: IncomingMessage): Promise<Buffer> {
  const refusal = new Refusal(
    url.host,
    `the gateway only reads, and this was a ${request.method} request`,
  );
  if (
    request.method !== 'POST' ||
    !url.pathname.endsWith('/git-upload-pack') ||
    !(Number(request.headers['content-length']) <= maxFetchBytes)
  )
    throw refusal;
  const sent = Buffer.concat(await request.toArray());
  const body = request.headers['content-encoding']
    ? gunzipSync(sent, { maxOutputLength: maxFetchBytes })
    : sent;
  if (!isGitFetch(body.toString('latin1'))) throw refusal;
  return body;
}

/** The variables that make each tool use the gateway and trust its certificate. */
function createClientEnv(port: number, folder: string): Record<string, string> {
  const setAll = (names: string, value: string): Record<string, string> =>
    Object.fromEntries(names.split(' ').map((name) => [name, value]));
  const javaProxies = ['http', 'https'].map(
    (scheme) => `-D${scheme}.proxyHost=127.0.0.1 -D${scheme}.proxyPort=${port}`,
  );
  return {
    ...setAll(
      'http_proxy https_proxy HTTP_PROXY HTTPS_PROXY YARN_HTTP_PROXY YARN_HTTPS_PROXY npm_config_https_proxy',
      `http://127.0.0.1:${port}`,
    ),
    ...setAll('no_proxy NO_PROXY', 'localhost,127.0.0.1,::1'),
    ...setAll(
      'SSL_CERT_FILE NODE_EXTRA_CA_CERTS REQUESTS_CA_BUNDLE CURL_CA_BUNDLE PIP_CERT GIT_SSL_CAINFO CARGO_HTTP_CAINFO npm_config_cafile',
      join(folder, 'ca.pem'),
    ),
    WGETRC: join(folder, 'wgetrc'),
    // npm's audit is an upload.
    ...setAll('npm_config_audit npm_config_fund', 'false'),
    PIP_DISABLE_PIP_VERSION_CHECK: '1',
    // Go on macOS trusts only the system's certificates. The gateway adds the TLS.
    GOPROXY: 'http://proxy.golang.org',
    GOSUMDB: 'sum.golang.org http://proxy.golang.org/sumdb/sum.golang.org',
    _JAVA_OPTIONS: `${javaProxies.join(' ')} -Daether.connector.http.useSystemProperties=true -Djavax.net.ssl.trustStore=${join(folder, 'ca.jks')}`,
  };
}
