import { join } from 'node:path';
import { parse } from 'smol-toml';
import { type Data, isData, leavesOf, omit, stringsOf, tableAt } from '../data.ts';
import { foreignSource } from '../ecosystem.ts';
import type { Tree } from '../tree.ts';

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
}

/** Reads the standard tables, and those of Poetry, uv and setuptools. Undefined if the file only holds the settings of tools. */
export function readPyproject(tree: Tree, folder: string): Declared | undefined {
  const manifest = join(folder, 'pyproject.toml');
  const whole = tableAt(tree.parse(manifest, parse));
  const project = tableAt(whole, 'project');
  const poetry = tableAt(whole, 'tool', 'poetry');
  const setuptools = tableAt(whole, 'tool', 'setuptools');
  if (!whole.project && !whole['dependency-groups'] && Object.keys(poetry).length === 0) return undefined;
  checkSources(tableAt(whole, 'tool', 'uv', 'sources'), manifest);

  const entryPoints = Object.entries({ ...tableAt(project, 'entry-points'), console_scripts: project.scripts ?? poetry.scripts });
  const linesOf = (table: unknown): string[] => leavesOf(table).map(([name, target]) => `${name} = ${target}`);
  return {
    manifest,
    name: stringsOf([project.name, poetry.name])[0] ?? '',
    version: stringsOf([project.version, poetry.version])[0] ?? '',
    groups: groupsOf(whole, manifest),
    requirementsFiles: stringsOf(tableAt(setuptools, 'dynamic', 'dependencies').file).map((file) => join(folder, file)),
    entryPoints: Object.fromEntries(entryPoints.map(([group, table]) => [group, linesOf(table)])),
    sourceFolders: [tableAt(setuptools, 'package-dir')[''], tableAt(setuptools, 'packages', 'find').where].flatMap(stringsOf),
  };
}

function groupsOf(whole: Data, manifest: string): Map<string, string[]> {
  const groups = new Map<string, string[]>();
  const add = (group: string, requirements: string[]): void => {
    groups.set(group, [...(groups.get(group) ?? []), ...requirements]);
  };

  const project = tableAt(whole, 'project');
  add('', stringsOf(project.dependencies));
  for (const [extra, list] of Object.entries(tableAt(project, 'optional-dependencies'))) add(extra, stringsOf(list));

  const standardGroups = tableAt(whole, 'dependency-groups');
  for (const group of Object.keys(standardGroups)) add(group, expandGroup(standardGroups, group));
  add('dev', stringsOf(tableAt(whole, 'tool', 'uv')['dev-dependencies']));

  const poetry = tableAt(whole, 'tool', 'poetry');
  add('', poetryRequirements(poetry.dependencies, manifest));
  add('dev', poetryRequirements(poetry['dev-dependencies'], manifest));
  for (const [group, table] of Object.entries(tableAt(poetry, 'group'))) {
    add(group, poetryRequirements(tableAt(table).dependencies, manifest));
  }
  return groups;
}

/** Taking a package of the same name from the index instead would install someone else's code. */
function checkSources(sources: Data, manifest: string): void {
  const remote = leavesOf(sources).find(([key]) => key === 'git' || key === 'url');
  if (remote) throw foreignSource(manifest, remote[1]);
}

function expandGroup(groups: Data, name: string, parents: string[] = []): string[] {
  if (parents.includes(name)) return [];
  return [groups[name]].flat().flatMap((item) =>
    isData(item) ? expandGroup(groups, String(item['include-group']), [...parents, name]) : stringsOf(item),
  );
}

function poetryRequirements(table: unknown, manifest: string): string[] {
  return Object.entries(omit(tableAt(table), ['python'])).flatMap(([name, value]) => {
    const details = isData(value) ? value : { version: value };
    checkSources(details, manifest);
    if (details.optional || details.path) return [];
    const extras = details.extras ? `[${stringsOf(details.extras).join(',')}]` : '';
    const marker = details.markers ? `; ${details.markers}` : '';
    return [name + extras + standardRange(stringsOf(details.version)[0] ?? '*') + marker];
  });
}

/** Poetry's `^1.2` and `~1.2` in the standard notation. */
function standardRange(range: string): string {
  if (range === '*' || range.includes('|')) return '';
  const [, operator, version = ''] = /^([\^~])\s*(\d[\w.]*)$/.exec(range) ?? [];
  if (!operator) return /^\d/.test(range) ? `==${range}` : range;
  const parts = version.split('.');
  const fixed = operator === '~' ? 2 : parts.findIndex((part) => part !== '0') + 1 || parts.length;
  return `>=${version},==${parts.slice(0, fixed).join('.')}.*`;
}
