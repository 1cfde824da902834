import { findOnPath } from '../../workspace/programs.ts';
import type { Scope } from '../scope.ts';
import type { Briefing } from './compose.ts';
import { mentionsIn } from './files.ts';

const mostCharacters = 6000;
const mostNamed = 40;

/** Every file if they fit. Else the folders, as deep as fits, and the files that this work touches. */
export async function repositoryMap(
  scope: Scope,
  briefing: Briefing,
  room: number,
): Promise<string> {
  const { store } = scope;
  const { state } = briefing;
  const files = await store.files(state.commit);
  if (files.length === 0)
    return `None: this is a new repository. Installed here: ${await toolchains()}.`;
  const space = Math.min(mostCharacters, room / 8);
  const outline = outlineOf(files, space);
  if (outline.length === files.length) return outline.join('\n');

  const mentioned = await mentionsIn(scope, briefing);
  const changed = new Set(
    (await store.changes(state.base, state.commit)).map((change) => change.path),
  );
  const named = files.filter((path) => changed.has(path) || mentioned(path)).slice(0, mostNamed);
  return [...new Set([...outline, ...named])].join('\n');
}

async function toolchains(): Promise<string> {
  const programs = ['python3', 'go', 'cargo', 'mvn'];
  const paths = await Promise.all(programs.map((program) => findOnPath(program)));
  return [
    `Node ${Number.parseInt(process.versions.node)}`,
    ...programs.filter((_, index) => paths[index]),
  ].join(', ');
}

function outlineOf(files: string[], space: number): string[] {
  const fits = (lines: string[]): boolean =>
    lines.reduce((length, line) => length + line.length + 1, 0) <= space;
  if (fits(files)) return files;

  let outline = linesAtDepth(files, 1);
  for (let depth = 2; ; depth++) {
    const deeper = linesAtDepth(files, depth);
    if (!fits(deeper)) break;
    outline = deeper;
  }
  if (fits(outline)) return outline;
  let left = space;
  const shown = outline.filter((line) => (left -= line.length + 1) > 0);
  return [...shown, `… and ${outline.length - shown.length} more`];
}

/** Files down to this depth, and each folder there with the count of what it holds. */
function linesAtDepth(files: string[], depth: number): string[] {
  const counts = new Map<string, number>();
  for (const file of files) {
    const parts = file.split('/', depth + 1);
    const name = parts.length > depth ? `${parts.slice(0, depth).join('/')}/` : file;
    counts.set(name, (counts.get(name) ?? 0) + 1);
  }
  return [...counts].map(([name, count]) =>
    name.endsWith('/') ? `${name} (${count} files)` : name,
  );
}
