import { basename, join, relative } from 'node:path';
import picomatch from 'picomatch';
import { parse as parseYaml } from 'yaml';
import { type Data, leavesOf, pick, stringsOf, tableAt } from '../data.ts';
import { foreignSource, InstallError } from '../ecosystem.ts';
import type { Tree } from '../tree.ts';

type Files = Record<string, string | Buffer>;

export const DEPENDENCY_KEYS: string[] = ['dependencies', 'devDependencies', 'optionalDependencies', 'peerDependencies'];
const SPECIFIER_KEYS = [...DEPENDENCY_KEYS, 'overrides', 'resolutions', 'catalog', 'catalogs', 'packageExtensions'];
const PACKAGE_KEYS = [...SPECIFIER_KEYS, 'name', 'version', 'private', 'workspaces', 'peerDependenciesMeta'];
const LAYOUT_KEYS = [
  'autoInstallPeers', 'hoistPattern', 'legacyPeerDeps', 'linkWorkspacePackages', 'nodeLinker', 'publicHoistPattern', 'shamefullyHoist',
];
const PNPM_KEYS = [...SPECIFIER_KEYS, ...LAYOUT_KEYS, 'packages', 'patchedDependencies', 'peerDependencyRules'];

/** A version, range or tag, perhaps under another name or from the workspace: nothing that could be a URL or `owner/repo`. */
const FROM_REGISTRY = /^(?:catalog:|(?:npm:|workspace:)(?:@[\w.-]+\/)?|\$(?:@[\w.-]+\/)?)?[\w\s.*^~<>=|@+-]*$/;
const PACKAGE_NAME = /^(@[\w.~-]+\/)?[\w~][\w.~-]*$/;
const LOCAL = /^(?:(?:file|link|portal):|(?:workspace:)?(?=\.\.?(?:\/|$)))(.*)$/;
/** `node_modules/.bin` comes first on PATH, where the tree's own packages must not stand in for a toolchain or a test runner. */
const RESERVED_COMMANDS = /^(node|np[mx]|pnpm|yarn|_?mocha|jest|vitest|python3?|pytest|go|cargo|mvn|(ba)?sh|env)$/;
const ARCHIVE = /\.(tgz|tar|tar\.gz)$/;

/** The package at `root`, the members of its workspace, and the folders that those depend on by path. */
export function membersOf(tree: Tree, root: string): string[] {
  const all = tree.foldersWith('package.json');
  const { workspaces } = readLeniently(tree, join(root, 'package.json'));
  const { packages } = readLeniently(tree, join(root, 'pnpm-workspace.yaml'));
  const globs = [workspaces, tableAt(workspaces).packages, packages].flatMap(stringsOf).map((glob) => glob.replace(/\/+$/, ''));
  const ignore = globs.filter((glob) => glob.startsWith('!')).map((glob) => glob.slice(1));
  const isMember = picomatch(globs.filter((glob) => /^[^!]/.test(glob)), { ignore });

  const members = new Set([root, ...all.filter((folder) => folder !== root && isMember(relative(root, folder)))]);
  for (const member of members) {
    const specifiers = specifiersOf(readLeniently(tree, join(member, 'package.json')));
    const paths = specifiers.flatMap((specifier) => LOCAL.exec(specifier)?.[1] ?? []);
    for (const path of paths) if (all.includes(join(member, path, '.'))) members.add(join(member, path, '.'));
  }
  return [...members];
}

export function hasDependencies(tree: Tree, root: string): boolean {
  return leavesOf(pick(read(tree, join(root, 'package.json')), DEPENDENCY_KEYS)).length > 0;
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
    const manifest = { ...pick(whole, PACKAGE_KEYS), bin, pnpm: pick(tableAt(whole, 'pnpm'), PNPM_KEYS) };
    Object.assign(files, filesNamedBy(tree, member, path, manifest), filesNamedBy(tree, member, path, manifest.pnpm));
    // A command is linked only if its file exists.
    for (const file of Object.values(bin)) files[join(member, file)] ??= '#!/usr/bin/env node\n';
    files[path] = JSON.stringify(manifest);
  }
  const workspace = join(root, 'pnpm-workspace.yaml');
  const settings = pick(read(tree, workspace), PNPM_KEYS);
  return { ...files, ...filesNamedBy(tree, root, workspace, settings), [workspace]: JSON.stringify({ packages: [], ...settings }) };
}

function commandsOf({ name, bin }: Data): Record<string, string> {
  const commands = leavesOf(bin, String(name)).map(([command, file]) => [basename(command), file] as const);
  // Any other name could be that of a file that the package manager reads.
  const isScript = (file: string): boolean => /(^|\/)\w[\w-]*([\w.-]*\.([cm]?[jt]s|sh))?$/.test(file);
  return Object.fromEntries(commands.filter(([command, file]) => !RESERVED_COMMANDS.test(command) && isScript(file)));
}

/** Checks where each dependency comes from. Patches and archives are taken from the user's checkout, never from a model. */
function filesNamedBy(tree: Tree, folder: string, path: string, manifest: Data): Files {
  const named = leavesOf(manifest.patchedDependencies).map(([, patch]) => patch);
  for (const [name] of leavesOf(pick(manifest, DEPENDENCY_KEYS))) {
    if (!PACKAGE_NAME.test(name)) throw new InstallError(`${path} asks for '${name}', which is not a package's name.`);
  }
  for (const specifier of specifiersOf(manifest)) {
    const local = LOCAL.exec(specifier)?.[1];
    if (local === undefined) {
      if (!FROM_REGISTRY.test(specifier) && !tree.vouchesFor(path, specifier)) throw foreignSource(path, specifier);
    } else if (/^[/~]/.test(local) || join(folder, local).startsWith('..')) {
      throw new InstallError(`${path} asks for ${specifier}, which lies outside the repository.`);
    } else if (ARCHIVE.test(local)) {
      named.push(local);
    }
  }
  return Object.fromEntries(named.map((name) => [join(folder, name), usersFile(tree, join(folder, name), path)]));
}

function usersFile(tree: Tree, path: string, manifest: string): Buffer {
  const content = /\.(patch|diff)$/.test(path) || ARCHIVE.test(path) ? tree.usersCopy(path) : undefined;
  if (!content) throw new InstallError(`${manifest} names ${path}, but only the user may add a patch or an archive of a package.`);
  return content;
}

function npmrcOf(tree: Tree, path: string): string {
  const isKept = (line: string): boolean => {
    const [, key = '', value = ''] = /^\s*([\w@:.-]+)(?:\[\])?\s*=\s*([^$]*?)\s*$/.exec(line) ?? [];
    if (/^(@[\w.-]+:)?registry$/.test(key)) return tree.vouchesFor(path, value);
    return LAYOUT_KEYS.some((name) => name.toLowerCase() === key.replaceAll('-', ''));
  };
  return (tree.read(path) ?? '').split(/[\r\n]+/).filter(isKept).join('\n');
}

function specifiersOf(manifest: Data): string[] {
  return leavesOf(pick(manifest, SPECIFIER_KEYS)).map(([, specifier]) => specifier);
}

function read(tree: Tree, path: string): Data {
  return tableAt(tree.parse(path, path.endsWith('.json') ? JSON.parse : parseYaml));
}

/** For finding members: a broken manifest is reported later, by the project that it belongs to. */
function readLeniently(tree: Tree, path: string): Data {
  try {
    return read(tree, path);
  } catch {
    return {};
  }
}
