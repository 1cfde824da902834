import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isObject } from '../../../core/json.ts';
import { getUserHome } from '../../sandbox/host.ts';
import { stringsOf, type Table, tableAt } from '../data.ts';
import type { Tree } from '../tree.ts';

export interface Remote {
  url: string;
  /** `user:password` */
  login?: string | undefined;
  proxy?: string | undefined;
}

const mavenCentral = { id: 'central', url: 'https://repo.maven.apache.org/maven2' };

/** Where artifacts come from, in order: the user's `settings.xml`, Central or its mirror, then the repositories of the user's POMs. */
export async function remotesFor(tree: Tree, pomPaths: string[]): Promise<Remote[]> {
  const { XMLParser } = await import('fast-xml-parser');
  const parser = new XMLParser({ parseTagValue: false });
  const settings = tableAt(parser.parse(usersSettings()), 'settings');
  const poms = pomPaths.map((path) => tableAt(parser.parse(tree.usersCopy(path) ?? ''), 'project'));

  const activeIds = stringsOf(tableAt(settings, 'activeProfiles').activeProfile);
  const isActive = (profile: Table): boolean =>
    activeIds.includes(String(profile.id)) ||
    tableAt(profile, 'activation').activeByDefault === 'true';
  const ofUser = [
    ...listAt(settings, 'profiles', 'profile').filter(isActive).flatMap(repositoriesOf),
    mavenCentral,
  ];
  const ofPoms = poms
    .flatMap(repositoriesOf)
    .filter(({ url }) => /^https:\/\/[^$]+$/.test(String(url)));

  const remotes = [...ofUser, ...ofPoms].map((repository) => {
    const source =
      listAt(settings, 'mirrors', 'mirror').find((mirror) => mirrors(mirror, repository)) ??
      repository;
    // A POM could borrow a server's id to have its password sent elsewhere.
    const server = listAt(settings, 'servers', 'server').find(({ id }) => id === source.id);
    const login = ofPoms.includes(source) ? undefined : loginOf(server);
    return { url: String(source.url), login, proxy: proxyOf(settings, String(source.url)) };
  });
  return remotes.filter(
    ({ url }, index) => remotes.findIndex((other) => other.url === url) === index,
  );
}

function usersSettings(): string {
  const file = join(getUserHome(), '.m2', 'settings.xml');
  const text = existsSync(file) ? readFileSync(file, 'utf8') : '';
  const asXml = (value: string = ''): string =>
    value.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
  return text.replaceAll(/\$\{env\.(\w+)\}/g, (_, name: string) => asXml(process.env[name]));
}

function repositoriesOf(owner: Table): Table[] {
  return [
    ...listAt(owner, 'repositories', 'repository'),
    ...listAt(owner, 'pluginRepositories', 'pluginRepository'),
  ];
}

function mirrors(mirror: Table, { id }: Table): boolean {
  const patterns = String(mirror.mirrorOf)
    .split(',')
    .map((pattern) => pattern.trim());
  return (
    !patterns.includes(`!${id}`) &&
    patterns.some((pattern) => [id, '*', 'external:*'].includes(pattern))
  );
}

function proxyOf(settings: Table, url: string): string | undefined {
  const proxy = listAt(settings, 'proxies', 'proxy').find(({ active }) => active !== 'false');
  const exempt = stringsOf(proxy?.nonProxyHosts).flatMap((hosts) => hosts.split('|'));
  if (!proxy || exempt.some((host) => new URL(url).hostname.endsWith(host.trim().replace('*', ''))))
    return undefined;
  return [loginOf(proxy) ?? [], `${proxy.host}:${proxy.port ?? 8080}`].flat().join('@');
}

function loginOf(server: Table | undefined): string | undefined {
  return server?.username ? `${server.username}:${server.password ?? ''}` : undefined;
}

function listAt(owner: Table, plural: string, singular: string): Table[] {
  return [tableAt(owner, plural)[singular]].flat().filter(isObject);
}
