import { parseAllDocuments } from 'yaml';
import { isData } from '../data.ts';
import { foreignSource } from '../ecosystem.ts';
import type { Tree } from '../tree.ts';
import { npmRegistryUrls } from './managers.ts';

const PUBLIC_REGISTRIES = ['https://registry.npmjs.org/', 'https://registry.yarnpkg.com/'];
/** Addresses in these are only shown to people. */
const PROSE_KEYS = ['funding', 'deprecated', 'license'];
const REMOTE = /(?:\b(?:https?|git|ssh|git\+\w+|github|gitlab|bitbucket|gist|exec):|\bgit@)[^\s"',)]*/gi;

/** The lockfile's text, once it is known to fetch from nowhere but the registries and the user's own choices. */
export function checkedLockfile(tree: Tree, path: string): string | undefined {
  const text = tree.read(path);
  if (text === undefined) return undefined;
  const registries = [...PUBLIC_REGISTRIES, ...npmRegistryUrls()];
  const vouched = tree.usersAddresses(path);
  const check = (value: string): void => {
    for (const [address] of value.matchAll(REMOTE)) {
      if (!registries.some((registry) => address.startsWith(registry)) && !vouched.has(address)) throw foreignSource(path, address);
    }
  };

  if (path.endsWith('yarn.lock')) {
    // Yarn 1 has a format of its own, in which only an escape could hide an address.
    if (text.includes('\\')) throw foreignSource(path, 'an escaped address');
    check(text.replaceAll(/^#.*/gm, ''));
    return text;
  }
  const lock = tree.parse(path, path.endsWith('.json') ? JSON.parse : parsePnpmLock);
  visit(lock, check);
  return JSON.stringify(lock);
}

/** Newer releases of pnpm put a document about pnpm itself before the project's. */
function parsePnpmLock(text: string): unknown {
  const document = parseAllDocuments(text, { uniqueKeys: false }).at(-1);
  if (document?.errors[0]) throw document.errors[0];
  return document?.toJS();
}

function visit(value: unknown, check: (text: string) => void): void {
  if (typeof value === 'string') check(value);
  if (Array.isArray(value)) for (const item of value) visit(item, check);
  if (!isData(value)) return;
  for (const [key, item] of Object.entries(value)) {
    check(key);
    const isPackage = isData(item) && 'resolved' in item;
    if (isPackage || !PROSE_KEYS.includes(key)) visit(item, check);
  }
}
