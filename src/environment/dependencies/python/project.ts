import { join, relative } from 'node:path';
import { parse } from 'smol-toml';
import { isObject } from '../../../core/json.ts';
import { stringsOf, tableAt } from '../data.ts';
import type { Installer } from '../installer.ts';
import { requirementsFile } from '../manifests.ts';
import type { Tree } from '../tree.ts';
import type { Python } from './interpreter.ts';
import { type Declared, readPyproject } from './pyproject.ts';
import {
  addRequirement,
  extrasOf,
  nameOf,
  readRequirementsFile,
  type Wanted,
} from './requirements.ts';
import { readSetup } from './setup.ts';

/** One of the tree's own packages. */
export interface Distribution {
  name: string;
  version: string;
  /** Each group's `name = target` lines. */
  entryPoints: Record<string, string[]>;
}

export interface Projects {
  wanted: Wanted;
  distributions: Distribution[];
  /** Where the tree's own packages are imported from. */
  sourceFolders: string[];
}

const testGroups = ['test', 'tests', 'testing', 'dev', 'develop', 'development'];
const everydayWords = ['requirements', 'txt', 'base', 'common', 'main', ...testGroups];

/** All the tree's Python projects share one environment. Those in subfolders count if the root has no needs, or refers to them. */
export async function readProjects(
  tree: Tree,
  folders: string[],
  python: Python,
  installer: Installer,
): Promise<Projects> {
  const wanted: Wanted = { requirements: [], constraints: [], pins: [], indexes: [] };
  const projects: Projects = { wanted, distributions: [], sourceFolders: [] };
  const queue = new Set(folders.filter((folder) => folder === '.' || /^tests?$/.test(folder)));
  const addFolder = async (folder: string): Promise<void> => {
    const pyproject = readPyproject(tree, folder);
    const setup =
      !pyproject || pyproject.isPartial
        ? await readSetup(tree, folder, python, installer)
        : undefined;
    const files = [...requirementsFilesOf(tree, folder), ...(pyproject?.requirementsFiles ?? [])];
    const local = files.flatMap((path) =>
      readRequirementsFile(tree, path, wanted, wanted.requirements),
    );
    for (const line of local) queue.add(join(folder, line.replace(/\[.*/, ''), '.'));
    for (const declared of [pyproject, setup]) {
      if (declared)
        addDeclared(
          projects,
          withVettedEntryPoints(tree, declared),
          folder,
          local.flatMap(extrasOf),
        );
    }
    wanted.pins.push(...pinsOf(tree, folder));
  };

  for (const folder of queue) await addFolder(folder);
  if (
    wanted.requirements.length === 0 ||
    /^\[tool\.uv\.(workspace|sources)/m.test(tree.read('pyproject.toml') ?? '')
  ) {
    for (const folder of folders.filter((other) => !queue.has(other))) await addFolder(folder);
  }
  const ownNames = projects.distributions.map(({ name }) => name);
  wanted.requirements = wanted.requirements
    .filter((requirement) => !ownNames.includes(nameOf(requirement)))
    .sort();
  return projects;
}

function addDeclared(
  { wanted, distributions, sourceFolders }: Projects,
  declared: Declared,
  folder: string,
  extras: string[],
): void {
  const name = nameOf(declared.name);
  const groups = new Set(['', ...testGroups, ...extras]);
  for (const group of groups) {
    for (const requirement of declared.groups.get(group) ?? []) {
      // `project[extra]` is how one group takes in another.
      if (nameOf(requirement) === name)
        for (const extra of extrasOf(requirement)) groups.add(extra);
      else addRequirement(wanted.requirements, requirement, declared.manifest);
    }
  }
  if (!name || distributions.some((other) => other.name === name)) return;
  distributions.push({
    name,
    version: /^\d[\w.+!-]*/.exec(declared.version)?.[0] ?? '0.0.0',
    entryPoints: declared.entryPoints,
  });
  sourceFolders.push(
    ...[...declared.sourceFolders, 'src', '.'].map((source) => join(folder, source)),
  );
}

/** A `pytest11` entry point is loaded into every test run, so only those of the user's own manifest are kept. */
function withVettedEntryPoints(tree: Tree, declared: Declared): Declared {
  const usersManifest = tree.usersCopy(declared.manifest)?.toString() ?? '';
  const isKept = (group: string, entry: string): boolean => {
    const target = /^[\w.-]+ *= *([\w.:]+)[\w ,[\]-]*$/.exec(entry)?.[1];
    return (
      target !== undefined &&
      (group !== 'pytest11' || (usersManifest.includes(group) && usersManifest.includes(target)))
    );
  };
  const groups = Object.entries(declared.entryPoints).filter(([group]) => /^[\w.-]+$/.test(group));
  const entryPoints = Object.fromEntries(
    groups.map(([group, entries]) => [group, entries.filter((entry) => isKept(group, entry))]),
  );
  return { ...declared, entryPoints };
}

/** Not those for docs, linting or production, which may clash with these. */
function requirementsFilesOf(tree: Tree, folder: string): string[] {
  const isEveryday = (path: string): boolean =>
    /^(requirements\/)?[^/]+$/.test(path) &&
    path.split(/[-_./]/).every((word) => everydayWords.includes(word));
  return tree.manifests.filter(
    (path) => requirementsFile.test(path) && isEveryday(relative(folder, path)),
  );
}

/** A package that is locked at several versions, for several Pythons, is left to the resolver. */
function pinsOf(tree: Tree, folder: string): string[] {
  const lock =
    tree.parse(join(folder, 'uv.lock'), parse) ?? tree.parse(join(folder, 'poetry.lock'), parse);
  const packages = [tableAt(lock).package].flat().filter(isObject);
  const single = packages.filter(
    ({ name }) => packages.filter((other) => other.name === name).length === 1,
  );
  return single
    .map(({ name, version }) => stringsOf([name, version]).join('=='))
    .filter((pin) => /^\w[\w.-]*==[\w.!+]+$/.test(pin));
}
