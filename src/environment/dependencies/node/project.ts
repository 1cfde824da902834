import { basename, join, relative } from 'node:path';
import picomatch from 'picomatch';
import { parse as parseYaml } from 'yaml';
import { leavesOf, pick, stringsOf, type Table, tableAt } from '../data.ts';
import { foreignSource, InstallError } from '../ecosystem.ts';
import type { Tree } from '../tree.ts';

type Files = Record<string, string | Buffer>;

export const dependencyKeys: string[] = [
  'dependencies',
  'devDependencies',
  'optionalDependencies',
  'peerDependencies',
];
const specifierKeys = [
  ...dependencyKeys,
  'overrides',
  'resolutions',
  'catalog',
  'catalogs',
  'packageExtensions',
];
const packageKeys = [
  ...specifierKeys,
  'name',
  'version',
  'private',
  'workspaces',
  'peerDependenciesMeta',
];
const layoutKeys = [
  'autoInstallPeers',
  'hoistPattern',
  'legacyPeerDeps',
  'linkWorkspacePackages',
  'nodeLinker',
  'publicHoistPattern',
  'shamefullyHoist',
];
const pnpmKeys = [
  ...specifierKeys,
  ...layoutKeys,
  'packages',
  'patchedDependencies',
  'peerDependencyRules',
];

/** A version, range or tag, perhaps under another name or from the workspace: nothing that could be a URL or `owner/repo`. */
const fromRegistry =
  /^(?:catalog:|(?:npm:|workspace:)(?:@[\w.-]+\/)?|\$(?:@[\w.-]+\/)?)?[\w\s.*^~<>=|@+-]*$/;
const packageName = /^(@[\w.~-]+\/)?[\w~][\w.~-]*$/;
const localSpecifier = /^(?:(?:file|link|portal):|(?:workspace:)?(?=\.\.?(?:\/|$)))(.*)$/;
/** `node_modules/.bin` comes first on PATH, where the tree's own packages must not stand in for a toolchain or a test runner. */
const reservedCommands =
  /^(node|np[mx]|pnpm|yarn|_?mocha|jest|vitest|python3?|pytest|go|cargo|mvn|(ba)?sh|env)$/;
const archiveEnding = /\.(tgz|tar|tar\.gz)$/;

/** The package at `root`, the members of its workspace, and the folders that those depend on by path. */
export function membersOf(tree: Tree, root: string): string[] {
  const all = tree.foldersWith('package.json');
  const { workspaces } = readLeniently(tree, join(root, 'package.json'));
  const { packages } = readLeniently(tree, join(root, 'pnpm-workspace.yaml'));
  const globs = [workspaces, tableAt(workspaces).packages, packages]
    .flatMap(stringsOf)
    .map((glob) => glob.replace(/\/+$/, ''));
  const ignore = globs.filter((glob) => glob.startsWith('!')).map((glob) => glob.slice(1));
  const isMember = picomatch(
    globs.filter((glob) => /^[^!]/.test(glob)),
    { ignore },
  );

  const members = new Set([
    root,
    ...all.filter((folder) => folder !== root && isMember(relative(root, folder))),
  ]);
  for (const member of members) {
    const specifiers = specifiersOf(readLeniently(tree, join(member, 'package.json')));
    const paths = specifiers.flatMap((specifier) => localSpecifier.exec(specifier)?.[1] ?? []);
    for (const path of paths)
      if (all.includes(join(member, path, '.'))) members.add(join(member, path, '.'));
  }
  return [...members];
}

export function hasDependencies(tree: Tree, root: string): boolean {
  return leavesOf(pick(read(tree, join(root, 'package.json')), dependencyKeys)).length > 0;
}

/**
 * The files that the package manager gets to see, by their paths in the tree. They are rebuilt from lists of known keys, so
 * they hold no script, hook, plugin, proxy or credential.
 */
export function stageProject(tree: Tree, root: string, members: string[]): Files {
  const files: Files = { [join(root, '.npmrc')]: npmrcOf(tree, join(root, '.npmrc')) };
  for (const member of members) {
    const path = join(member, 'package.json');
    const whole = read(tree, path);
    const bin = commandsOf(whole);
    const manifest = {
      ...pick(whole, packageKeys),
      bin,
      pnpm: pick(tableAt(whole, 'pnpm'), pnpmKeys),
    };
    Object.assign(
      files,
      filesNamedBy(tree, member, path, manifest),
      filesNamedBy(tree, member, path, manifest.pnpm),
    );
    // A command is linked only if its file exists.
    for (const file of Object.values(bin)) files[join(member, file)] ??= '#!/usr/bin/env node\n';
    files[path] = JSON.stringify(manifest);
  }
  const workspace = join(root, 'pnpm-workspace.yaml');
  const settings = pick(read(tree, workspace), pnpmKeys);
  return {
    ...files,
    ...filesNamedBy(tree, root, workspace, settings),
    [workspace]: JSON.stringify({ packages: [], ...settings }),
  };
}

function commandsOf({ name, bin }: Table): Record<string, string> {
  const commands = leavesOf(bin, String(name)).map(
    ([command, file]) => [basename(command), file] as const,
  );
  // Any other name could be that of a file that the package manager reads.
  const isScript = (file: string): boolean =>
    /(^|\/)\w[\w-]*([\w.-]*\.([cm]?[jt]s|sh))?$/.test(file);
  return Object.fromEntries(
    commands.filter(([command, file]) => !reservedCommands.test(command) && isScript(file)),
  );
}

/** Checks where each dependency comes from. Patches and archives are taken from the user's checkout, never from a model. */
function filesNamedBy(tree: Tree, folder: string, path: string, manifest: Table): Files {
  const named = leavesOf(manifest.patchedDependencies).map(([, patch]) => patch);
  for (const [name] of leavesOf(pick(manifest, dependencyKeys))) {
    if (!packageName.test(name))
      throw new InstallError(`${path} asks for '${name}', which is not a package's name.`);
  }
  for (const specifier of specifiersOf(manifest)) {
    const local = localSpecifier.exec(specifier)?.[1];
    if (local === undefined) {
      if (!fromRegistry.test(specifier) && !tree.vouchesFor(path, specifier))
        throw foreignSource(path, specifier);
    } else if (/^[/~]/.test(local) || join(folder, local).startsWith('..')) {
      throw new InstallError(`${path} asks for ${specifier}, which lies outside the repository.`);
    } else if (archiveEnding.test(local)) {
      named.push(local);
    }
  }
  return Object.fromEntries(
    named.map((name) => [join(folder, name), usersFile(tree, join(folder, name), path)]),
  );
}

function usersFile(tree: Tree, path: string, manifest: string): Buffer {
  const content =
    /\.(patch|diff)$/.test(path) || archiveEnding.test(path) ? tree.usersCopy(path) : undefined;
  if (!content)
    throw new InstallError(
      `${manifest} names ${path}, but only the user may add a patch or an archive of a package.`,
    );
  return content;
}

function npmrcOf(tree: Tree, path: string): string {
  const isKept = (line: string): boolean => {
    const [, key = '', value = ''] = /^\s*([\w@:.-]+)(?:\[\])?\s*=\s*([^$]*?)\s*$/.exec(line) ?? [];
    if (/^(@[\w.-]+:)?registry$/.test(key)) return tree.vouchesFor(path, value);
    return layoutKeys.some((name) => name.toLowerCase() === key.replaceAll('-', ''));
  };
  return (tree.read(path) ?? '')
    .split(/[\r\n]+/)
    .filter(isKept)
    .join('\n');
}

function specifiersOf(manifest: Table): string[] {
  return leavesOf(pick(manifest, specifierKeys)).map(([, specifier]) => specifier);
}

function read(tree: Tree, path: string): Table {
  return tableAt(tree.parse(path, path.endsWith('.json') ? JSON.parse : parseYaml));
}

/** For finding members: a broken manifest is reported later, by the project that it belongs to. */
function readLeniently(tree: Tree, path: string): Table {
  try {
    return read(tree, path);
  } catch {
    return {};
  }
}
