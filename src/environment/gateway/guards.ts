import type { Registry } from './registries.ts';

/** A request that the gateway does not pass on. The message says why. */
export class Refusal extends Error {
  constructor(
    readonly host: string,
    reason: string,
  ) {
    super(reason);
  }
}

export const addHost = 'To allow it, add it to sandbox.hosts in $TROUPE_HOME/config.yaml';

/** Code hosts and well-known import paths, whose servers no sender of a request controls. */
const goHosts = new Set(
  `github.com gitlab.com bitbucket.org codeberg.org git.sr.ht golang.org google.golang.org cloud.google.com gopkg.in go.uber.org
  k8s.io sigs.k8s.io go.opentelemetry.io go.opencensus.io go.etcd.io go.mongodb.org go.yaml.in go.temporal.io gorm.io gotest.tools
  honnef.co modernc.org mvdan.cc rsc.io filippo.io dario.cat cel.dev entgo.io gonum.org connectrpc.com buf.build pgregory.net charm.land`.split(
    /\s+/,
  ),
);

/**
 * Returns the registries that may answer a request, each with the address to ask it for. Throws a
 * `Refusal` if there is none. `moduleHosts` are the hosts of the Go modules that the user allows.
 */
export function routeRequest(
  url: URL,
  registries: Registry[],
  moduleHosts: string[],
): { registry: Registry; target: string }[] {
  const decoded = unescapeAll(url.pathname + url.search);
  if (/(^|[/=])\.\.([/;&]|$)|\\/.test(decoded))
    throw new Refusal(url.host, 'the path leaves its folder');
  const asked = `${url.origin}${url.pathname}`;
  const secure = asked.replace(/^http:/, 'https:');
  const findLongest = (href: string): Registry | undefined =>
    registries
      .filter(({ address }) => `${href}/`.startsWith(address))
      .sort((a, b) => b.address.length - a.address.length)[0];
  const found = findLongest(asked) ?? findLongest(secure);
  if (found?.kind === 'go') checkGoPath(url.host, decoded, moduleHosts);
  else if (/\/@(v\/|latest)|\/sumdb\//.test(decoded))
    throw new Refusal(url.host, 'it is not the Go proxy');

  if (!found) {
    // A registry may keep its archives outside its own path.
    const owner = registries.find(
      ({ kind, address }) => ['npm', 'pypi'].includes(kind) && address.startsWith(`${url.origin}/`),
    );
    if (owner && /^[^;]*\.(whl|tgz|tar\.gz|zip)(\.metadata)?$/.test(decoded))
      return [{ registry: owner, target: asked + url.search }];
    throw new Refusal(url.host, `it is not a package registry. ${addHost}`);
  }
  const path = (`${asked}/`.startsWith(found.address) ? asked : secure).slice(found.address.length);
  if (
    found.kind === 'npm' &&
    /^\/*(-\/(?!v1\/search|package\/|npm\/v1\/keys)|auth\/\D)/.test(unescapeAll(path))
  )
    throw new Refusal(url.host, "the path belongs to the user's account");
  const alike = registries.filter(({ address }) => address === found.address);
  return alike
    .filter(
      (registry, index) =>
        alike.findIndex(({ upstream }) => upstream === registry.upstream) === index,
    )
    .map((registry) => ({ registry, target: registry.upstream + path + url.search }));
}

/** Go's proxy and checksum database fetch from whatever host a module's path begins with. */
function checkGoPath(proxy: string, path: string, moduleHosts: string[]): void {
  const rest = path.replace(/^\/(sumdb\/sum\.golang\.org\/)?/, '');
  if (/^(supported|latest|tile\/[\w/.]+)$/.test(rest)) return;
  const host = rest.replace(/^lookup\//, '').split(/[/@]/)[0] ?? '';
  if (!goHosts.has(host) && !moduleHosts.includes(host))
    throw new Refusal(
      /^[\w.-]+$/.test(host) ? host : proxy,
      `Go's proxy would contact it. ${addHost}`,
    );
}

/** Refuses a redirect that the request itself asked for, or that leaves TLS. */
export function checkRedirect(asked: URL, from: URL, to: URL): void {
  if (to.origin === from.origin) return;
  const request = unescapeAll(asked.pathname + asked.search).toLowerCase();
  if (request.includes(to.hostname))
    throw new Refusal(to.host, 'the request chose it as the target of a redirect');
  if (to.protocol !== 'https:' && to.protocol !== from.protocol)
    throw new Refusal(to.host, 'a redirect to it is not encrypted');
}

/** Whether a request's body only asks a git server for commits. Git reads with POST. */
export function isGitFetch(body: string): boolean {
  const line =
    /^((want|have|shallow) [0-9a-f]{40,64}( [\w=./()-]+){0,20}|(command|agent|object-format)=[\w./()-]+|ref-prefix \S+|deepen \d+|[a-z-]+)\n?$/;
  for (let rest = body; rest;) {
    const length = /^[0-9a-f]{4}/.test(rest)
      ? Math.max(4, Number.parseInt(rest.slice(0, 4), 16))
      : 0;
    if (length !== 4 && (length > 300 || !line.test(rest.slice(4, length)))) return false;
    rest = rest.slice(length);
  }
  return true;
}

/** Decodes percent signs as often as any server on the way might. */
function unescapeAll(text: string): string {
  const decoded = text.replaceAll(/%([0-9a-f]{2})/gi, (_, hex: string) =>
    String.fromCharCode(Number.parseInt(hex, 16)),
  );
  return decoded === text ? text : unescapeAll(decoded);
}
