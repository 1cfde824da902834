import { Readable } from 'node:stream';
import { createSecureContext, rootCertificates } from 'node:tls';
import undici, { type Dispatcher } from 'undici';
import { readProxySettings } from '../../core/proxy.ts';
import { checkRedirect, Refusal, routeRequest } from './guards.ts';
import {
  npmAddress,
  pypiAddress,
  pypiFiles,
  readText,
  type Registry,
  type RegistrySettings,
} from './registries.ts';

export interface Request {
  url: URL;
  method: string;
  headers: Record<string, string>;
  body?: Buffer | undefined;
  signal: AbortSignal;
}

export interface Answer {
  status: number;
  headers: Record<string, string>;
  body: Readable;
  /** The address that answered, after any redirects. */
  url: string;
}

const answerHeaders =
  /^(content-(type|length|encoding|range)|accept-ranges|cache-control|etag|last-modified|retry-after|x-checksum-\w+)$/;
const maxRedirects = 10;
/** A command is told not to try again, so one lost connection would fail a whole install. */
const retries = {
  maxRetries: 2,
  minTimeout: 200,
  statusCodes: [],
  errorCodes: ['UND_ERR_CONNECT_TIMEOUT', 'UND_ERR_SOCKET', 'ECONNRESET', 'EPIPE', 'EAI_AGAIN'],
};

/** Reads from the registries for the gateway, with the user's mirrors, logins, proxy and certificates. */
export class Upstream {
  private readonly dispatcher: Dispatcher;

  constructor(
    private readonly settings: RegistrySettings,
    private readonly moduleHosts: string[],
  ) {
    const ca = [
      ...rootCertificates,
      ...new Set(settings.certificateFiles.map(readText).filter(Boolean)),
    ];
    const tls = { secureContext: createSecureContext({ ca }) };
    this.dispatcher = new undici.EnvHttpProxyAgent({
      ...readProxySettings(settings.proxy),
      connect: tls,
      requestTls: tls,
      proxyTls: tls,
    }).compose(undici.interceptors.retry(retries));
  }

  /** Answers from the first registry that has the file. Throws a `Refusal` if none may be asked. */
  async read(request: Request): Promise<Answer> {
    const { registries } = this.settings;
    const routes = routeRequest(request.url, registries, this.moduleHosts);
    if (request.body && routes.some(({ registry }) => registry.kind !== 'host'))
      throw new Refusal(request.url.host, 'the gateway only reads');
    const index = registries.find(({ address }) => address === pypiAddress) as Registry;
    if (request.url.href.startsWith(pypiFiles) && index.upstream !== pypiAddress)
      return this.readMirroredFile(index, request);

    let answer: Answer | undefined;
    for (const { registry, target } of routes) {
      answer?.body.resume();
      answer = await (registry.kind === 'cargo'
        ? this.readCargo(registry, target, request)
        : this.readHidingMirror(registry, target, request));
      if (answer.status !== 404 && answer.status !== 410) break;
    }
    return answer as Answer;
  }

  /** Reads a file. Text from a mirror or behind a login is rewritten so that it shows neither. */
  private async readHidingMirror(
    registry: Registry,
    target: string,
    request: Request,
  ): Promise<Answer> {
    const { kind, address, upstream, authorization } = registry;
    const isMirror = address !== upstream;
    if (!isMirror && !authorization) return this.follow(registry, target, request);
    const accept = isMirror && kind === 'pypi' ? 'text/html' : (request.headers.accept ?? '*/*');
    const headers = { ...request.headers, accept, 'accept-encoding': 'identity' };
    const answer = await this.follow(registry, target, { ...request, headers });
    if (answer.status >= 400) return replaceText(answer, () => '');
    // Files with a checksum pass as they are.
    const isFile = /\.(tgz|gz|whl|zip|mod|metadata|jar|pom|module)$/.test(new URL(target).pathname);
    if (
      isFile ||
      request.method === 'HEAD' ||
      !/json|text|xml/.test(answer.headers['content-type'] ?? 'text')
    )
      return answer;
    return replaceText(answer, (text) => {
      const shown =
        isMirror && kind === 'npm'
          ? toPublicTarballs(text)
          : isMirror && kind === 'pypi'
            ? toPublicLinks(text)
            : text;
      return listSecrets(authorization).reduce(
        (rest, secret) => rest.replaceAll(secret, '***'),
        shown,
      );
    });
  }

  /** Finds one of PyPI's files in the mirror's page for its project, and reads it from there. */
  private async readMirroredFile(index: Registry, request: Request): Promise<Answer> {
    const [, file = '', suffix = ''] =
      /([^/]*?)(\.metadata)?$/.exec(decodeURIComponent(request.url.pathname)) ?? [];
    const project = getProjectName(file)
      .replaceAll(/[\W_]+/g, '-')
      .toLowerCase();
    const page = await this.follow(index, `${index.upstream}${project}/`, {
      ...request,
      method: 'GET',
      headers: { accept: 'text/html' },
    });
    const links = [...(await readBody(page)).matchAll(/href=["']([^"'#]+)/g)].map(
      ([, href = '']) => new URL(href.replaceAll('&amp;', '&'), page.url),
    );
    const link = links.find(({ pathname }) => decodeURIComponent(pathname).endsWith(`/${file}`));
    if (!link)
      return {
        ...page,
        status: page.status === 200 ? 404 : page.status,
        headers: {},
        body: Readable.from([]),
      };
    return this.readHidingMirror(
      { ...index, kind: 'files' },
      `${link.origin}${link.pathname}${suffix}${link.search}`,
      request,
    );
  }

  /** A Cargo registry's config.json says where its crates are. They are served from its own address instead. */
  private async readCargo(registry: Registry, target: string, request: Request): Promise<Answer> {
    const markers = ['{crate}', '{version}', '{prefix}', '{lowerprefix}', '{sha256-checksum}'];
    const values = /^download\/([\w.+,/-]+)$/
      .exec(target.slice(registry.upstream.length))?.[1]
      ?.split(',');
    if (!values && !target.endsWith('/config.json'))
      return this.readHidingMirror(registry, target, request);
    const config = await this.follow(registry, `${registry.upstream}config.json`, {
      ...request,
      method: 'GET',
      headers: {},
    });
    if (!values || config.status !== 200)
      return replaceText(config, () =>
        JSON.stringify({ dl: `${registry.address}download/${markers.join()}` }),
      );
    const { dl } = JSON.parse(await readBody(config)) as { dl: string };
    if (values.some((value) => value.includes('..')))
      throw new Refusal(request.url.host, 'the path leaves its folder');
    const template = dl.includes('{') ? dl : `${dl}/{crate}/{version}/download`;
    return this.readHidingMirror(
      registry,
      markers.reduce((url, marker, at) => url.replaceAll(marker, values[at] ?? ''), template),
      request,
    );
  }

  /** Sends a request and follows its redirects. The login goes only to the registry's own origin. */
  private async follow(
    { upstream, authorization }: Registry,
    target: string,
    request: Request,
  ): Promise<Answer> {
    const { method, body, signal } = request;
    for (let url = new URL(target), hops = 0; ; hops++) {
      const login = authorization && upstream.startsWith(`${url.origin}/`) ? { authorization } : {};
      const response = await undici.request(url, {
        method,
        body,
        signal,
        headers: { ...request.headers, ...login },
        dispatcher: this.dispatcher,
      });
      // A body that nobody reads still fails when the request is aborted.
      response.body.on('error', () => undefined);
      const { location } = response.headers;
      if (!location || ![301, 302, 303, 307, 308].includes(response.statusCode)) {
        const headers = Object.entries(response.headers).filter(([name]) =>
          answerHeaders.test(name),
        );
        return {
          status: response.statusCode,
          headers: Object.fromEntries(headers.map(([name, value]) => [name, String(value)])),
          body: response.body,
          url: url.href,
        };
      }
      await response.body.dump();
      const next = new URL(String(location), url);
      checkRedirect(request.url, url, next);
      if (hops === maxRedirects || (body && next.origin !== url.origin))
        throw new Refusal(next.host, 'the redirects to it cannot be followed');
      url = next;
    }
  }
}

/** Gives each tarball the address that it has in npm's own registry. */
function toPublicTarballs(text: string): string {
  const tarball =
    /(?<="tarball"\s*:\s*")[^"]*?((?:@[^"/]+(?:\/|%2f))?[^"/]+)\/-\/(?:@[^"/]+\/)?([^"]+)/gi;
  return text.replaceAll(
    tarball,
    (_, name: string, file: string) => `${npmAddress}${name.replace(/%2f/i, '/')}/-/${file}`,
  );
}

/** Gives each link an address at PyPI: its own if the mirror keeps PyPI's paths, else one that PyPI redirects. */
function toPublicLinks(page: string): string {
  return page.replaceAll(
    /(?<=href=["'])([^"'#?]*?)([^"'#?/]+\.(?:whl|zip|tar\.\w+|tgz|egg))(\?[^"'#]*)?(?=["'#])/g,
    (_, folder: string, file: string) => {
      const project = getProjectName(file);
      const tag = file.endsWith('.whl') ? file.split('-').at(-3) : 'source';
      return `${pypiFiles}${/\w\w\/\w\w\/\w{60}\/$/.exec(folder)?.[0] ?? `${tag}/${project[0]}/${project}/`}${file}`;
    },
  );
}

function getProjectName(file: string): string {
  return file.replace(file.endsWith('.whl') ? /-.*/ : /-\d[^-]*$/, '');
}

/** The forms in which a registry could echo a login. Very short ones would garble other text. */
function listSecrets(authorization: string = ''): string[] {
  const token = authorization.replace(/^(Bearer|Basic) /, '');
  const password = authorization.startsWith('Basic ')
    ? Buffer.from(token, 'base64')
        .toString()
        .replace(/^.*?:(?=.)|:$/, '')
    : '';
  return [token, password, Buffer.from(password).toString('base64')].filter(
    (secret) => secret.length >= 12,
  );
}

async function readBody({ body }: Answer): Promise<string> {
  return Buffer.concat(await body.toArray()).toString('latin1');
}

async function replaceText(answer: Answer, replace: (text: string) => string): Promise<Answer> {
  const body = Buffer.from(replace(await readBody(answer)), 'latin1');
  return {
    ...answer,
    headers: { ...answer.headers, 'content-length': String(body.length) },
    body: Readable.from([body]),
  };
}
