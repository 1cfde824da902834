import { omit, type Table, tableAt } from '../data.ts';
import { Tree } from '../tree.ts';
import { publicRegistries } from './lockfiles.ts';
import { npmRegistryUrls } from './managers.ts';
import { dependencyKeys } from './project.ts';

/** The lockfile that the install in `installed` left, in the form of the tree's own. Nothing if the tree keeps none. */
export function updatedLockfile(
  tree: Tree,
  installed: string,
  path: string,
): Record<string, string> {
  const original = tree.read(path);
  const resolved = new Tree(installed, [], undefined).read(path);
  if (original === undefined || resolved === undefined) return {};

  const text = withOwnRegistry(
    path.endsWith('.json') ? asNpmLock(original, resolved) : asYamlLock(original, resolved),
    original,
  );
  return { [path]: original.includes('\r\n') ? text.replaceAll(/\r?\n/g, '\r\n') : text };
}

/** The install saw only part of each of the tree's own manifests, and npm copies more than that into its lockfile. */
function asNpmLock(original: string, resolved: string): string {
  const [old, lock] = [original, resolved].map((text) => tableAt(JSON.parse(text))) as [
    Table,
    Table,
  ];
  const packages = tableAt(lock, 'packages');
  for (const folder of Object.keys(packages).filter((name) => !name.includes('node_modules/'))) {
    const entry = tableAt(packages, folder);
    packages[folder] = {
      ...omit(
        tableAt(old, 'packages', folder),
        dependencyKeys.filter((key) => !(key in entry)),
      ),
      ...entry,
    };
  }
  return `${JSON.stringify({ ...lock, name: old.name }, null, /^[ \t]+/m.exec(original)?.[0] ?? 2)}\n`;
}

/** pnpm was given the project's document alone, as JSON, and leaves it so if it has nothing to change. */
function asYamlLock(original: string, resolved: string): string {
  if (resolved.startsWith('{')) return original;
  return (/^[\s\S]*^---\r?\n/m.exec(original)?.[0] ?? '') + resolved;
}

/** The address of the user's mirror is of no use to their colleagues, and may hold a credential. */
function withOwnRegistry(text: string, original: string): string {
  const [mirror = '', ...others] = npmRegistryUrls();
  const own =
    [mirror, ...publicRegistries, ...others].find((url) => original.includes(url)) ??
    publicRegistries[0] ??
    '';
  const spellings = [mirror, mirror.replace(/\/\/[^/@]*@/, '//')];
  return spellings.reduce((lock, address) => lock.replaceAll(address, () => own), text);
}
