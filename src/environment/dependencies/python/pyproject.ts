import { join } from 'node:path';
import { parse } from 'smol-toml';
import { isObject } from '../../../core/json.ts';
import { leavesOf, stringsOf, type Table, tableAt } from '../data.ts';
import type { Tree } from '../tree.ts';
import { poetryRequirements } from './poetry.ts';
import { refuseRemoteSources } from './requirements.ts';

/** What a project's manifest declares, whichever its format. */
export interface Declared {
  manifest: string;
  /** Empty if the project is not a package. */
  name: string;
  version: string;
  /** Requirements by extra or group; the project's own are under ''. */
  groups: Map<string, string[]>;
  requirementsFiles: string[];
  entryPoints: Record<string, string[]>;
  sourceFolders: string[];
  /** Whether `setup.py` or `setup.cfg` may declare more. */
  isPartial: boolean;
}

/** Reads the standard tables, and those of Poetry, uv, PDM and setuptools. Undefined if it holds only the settings of tools. */
export function readPyproject(tree: Tree, folder: string): Declared | undefined {
  const manifest = join(folder, 'pyproject.toml');
  const whole = tableAt(tree.parse(manifest, parse));
  const project = tableAt(whole, 'project');
  const poetry = tableAt(whole, 'tool', 'poetry');
  const setuptools = tableAt(whole, 'tool', 'setuptools');
  if (!whole.project && !whole['dependency-groups'] && Object.keys(poetry).length === 0)
    return undefined;
  refuseRemoteSources(tableAt(whole, 'tool', 'uv', 'sources'), manifest);

  const entryPoints = Object.entries({
    ...tableAt(project, 'entry-points'),
    console_scripts: project.scripts ?? poetry.scripts,
  });
  const linesOf = (table: unknown): string[] =>
    leavesOf(table).map(([key, target]) => `${key} = ${target}`);
  const [name = ''] = stringsOf([project.name, poetry.name]);
  const requirementsFiles = stringsOf(tableAt(setuptools, 'dynamic', 'dependencies').file).map(
    (file) => join(folder, file),
  );
  return {
    manifest,
    name,
    version: stringsOf([project.version, poetry.version])[0] ?? '',
    groups: groupsOf(whole, manifest),
    requirementsFiles,
    entryPoints: Object.fromEntries(entryPoints.map(([group, table]) => [group, linesOf(table)])),
    sourceFolders: [
      tableAt(setuptools, 'package-dir')[''],
      tableAt(setuptools, 'packages', 'find').where,
    ].flatMap(stringsOf),
    isPartial:
      name === '' ||
      (requirementsFiles.length === 0 &&
        stringsOf(project.dynamic).some((key) => key.endsWith('dependencies'))),
  };
}

function groupsOf(whole: Table, manifest: string): Map<string, string[]> {
  const groups = new Map<string, string[]>();
  const add = (group: string, requirements: string[]): void => {
    groups.set(group, [...(groups.get(group) ?? []), ...requirements]);
  };

  const project = tableAt(whole, 'project');
  add('', stringsOf(project.dependencies));
  for (const [extra, list] of Object.entries(tableAt(project, 'optional-dependencies')))
    add(extra, stringsOf(list));

  const standardGroups = tableAt(whole, 'dependency-groups');
  for (const group of Object.keys(standardGroups)) add(group, expandGroup(standardGroups, group));
  add('dev', stringsOf(tableAt(whole, 'tool', 'uv')['dev-dependencies']));
  for (const [group, list] of Object.entries(tableAt(whole, 'tool', 'pdm', 'dev-dependencies'))) {
    add(
      group,
      stringsOf(list).filter((requirement) => !requirement.startsWith('-e')),
    );
  }

  const poetry = tableAt(whole, 'tool', 'poetry');
  add('', poetryRequirements(poetry.dependencies, manifest));
  add('dev', poetryRequirements(poetry['dev-dependencies'], manifest));
  for (const [group, table] of Object.entries(tableAt(poetry, 'group'))) {
    add(group, poetryRequirements(tableAt(table).dependencies, manifest));
  }
  return groups;
}

function expandGroup(groups: Table, name: string, parents: string[] = []): string[] {
  if (parents.includes(name)) return [];
  return [groups[name]]
    .flat()
    .flatMap((item) =>
      isObject(item)
        ? expandGroup(groups, String(item['include-group']), [...parents, name])
        : stringsOf(item),
    );
}
