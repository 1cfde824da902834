import { parseAllDocuments } from 'yaml';
import { tableAt } from '../data.ts';
import { foreignSource } from '../ecosystem.ts';
import type { Tree } from '../tree.ts';
import { npmRegistryUrls } from './managers.ts';

export const publicRegistries: string[] = [
  'https://registry.npmjs.org/',
  'https://registry.yarnpkg.com/',
];
/** What stands under these keys is only shown to people. */
const proseKeys = ['funding', 'deprecated', 'license'];
/** What stands under these is fetched, so it must be a known address or a plain path. */
const sourceKeys = ['resolved', 'tarball', 'repo'];
const plainPath = /^(file:)?[\w.@][\w.@/+ #-]*$/;
/** An address anywhere else, such as in the range that a package asks of another. */
const addressPattern =
  /\b(?:(?:https?|git|ssh|git\+\w+|github|gitlab|bitbucket|gist|exec):|git@[a-z][\w-]*\.[\w.-]+:)[^\s"',)]+/gi;

/** The lockfile's text, once it is known to fetch from nowhere but the registries and the user's own choices. */
export function checkedLockfile(tree: Tree, path: string): string | undefined {
  const text = tree.read(path);
  if (text === undefined) return undefined;
  const lock = path.endsWith('yarn.lock')
    ? undefined
    : tree.parse(path, path.endsWith('.json') ? JSON.parse : parsePnpmLock);

  const registries = [...publicRegistries, ...npmRegistryUrls()];
  const vouched = tree.usersAddresses(path);
  for (const address of lock ? addressesIn(lock) : yarnAddresses(text)) {
    if (!registries.some((registry) => address.startsWith(registry)) && !vouched.has(address))
      throw foreignSource(path, address);
  }
  // Written anew, so that the package manager cannot read it otherwise than it was read here.
  return lock ? JSON.stringify(lock) : text;
}

/** Newer releases of pnpm put a document about pnpm itself before the project's. */
function parsePnpmLock(text: string): unknown {
  const document = parseAllDocuments(text, { uniqueKeys: false }).at(-1);
  if (document?.errors[0]) throw document.errors[0];
  return document?.toJS();
}

function addressesIn(value: unknown, key: string = ''): string[] {
  if (typeof value === 'string')
    return sourceKeys.includes(key) && isFetched(value)
      ? [value]
      : (value.match(addressPattern) ?? []);
  if (Array.isArray(value)) return value.flatMap((item) => addressesIn(item));
  return Object.entries(tableAt(value)).flatMap(([name, item]) => {
    const isProse = proseKeys.includes(name) && !('version' in tableAt(item));
    return isProse ? [] : [...addressesIn(name), ...addressesIn(item, name)];
  });
}

/** A package may be named `repo`, and then a version range stands under that key. */
function isFetched(value: string): boolean {
  return /[:/\\]/.test(value) && !plainPath.test(value);
}

/** Yarn 1 has a format of its own. A line with an escape in it could hide an address, and so counts as one. */
function yarnAddresses(text: string): string[] {
  return text
    .split('\n')
    .filter((line) => !line.startsWith('#'))
    .flatMap((line) => {
      if (line.includes('\\')) return [line.trim()];
      const resolved = /^\s*"?resolved"?:?\s+"?([^"\r]*)/.exec(line)?.[1];
      return resolved === undefined ? addressesIn(line) : addressesIn(resolved, 'resolved');
    });
}
