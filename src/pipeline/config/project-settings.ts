import { dirname } from 'node:path';
import { type Diagnostics, wholeFileProblem } from '../problem.ts';
import { firstOf, projectFiles, shownPath } from '../project-files.ts';
import { readText, type TextFile } from '../read-text.ts';
import { isMapping } from '../yaml-source.ts';
import { type Ownership, ownershipOf } from './foreign-settings.ts';
import { type Layer, readSettings } from './settings-file.ts';

/** Reads config.yaml and then config.local.yaml, and gives the files that were troupe's with what they set. */
export async function readProjectSettings(
  root: string,
  stageNames: string[],
  diagnostics: Diagnostics,
): Promise<{ layers: Layer[]; files: string[] }> {
  const layers: Layer[] = [];
  const files: string[] = [];
  for (const name of ['config', 'config.local']) {
    const own = await ownFilesAmong(projectFiles(root, name), root, diagnostics);
    const path = firstOf([...own.keys()], diagnostics);
    const content = path && own.get(path);
    if (!content) continue;
    const file = shownPath(path, root);
    layers.push(readSettings(content, { file, isUsersOwn: false, stageNames }, diagnostics));
    files.push(path);
  }
  return { layers, files };
}

/** A later layer wins, key by key. A list is replaced whole. */
export function mergeLayers(under: Layer, over: Layer): Layer {
  const merged = new Map(Object.entries(under));
  for (const [key, value] of Object.entries(over)) {
    const earlier = merged.get(key);
    merged.set(key, isMapping(earlier) && isMapping(value) ? mergeLayers(earlier, value) : value);
  }
  return Object.fromEntries(merged);
}

async function ownFilesAmong(
  paths: string[],
  root: string,
  diagnostics: Diagnostics,
): Promise<Map<string, TextFile>> {
  const own = new Map<string, TextFile>();
  for (const path of paths) {
    const content = await readText(path);
    const ownership: Ownership =
      dirname(path) === root ? ownershipOf(content.text) : { isTroupes: true };
    if (ownership.isTroupes) {
      own.set(path, content);
    } else if (ownership.doubt) {
      const file = shownPath(path, root);
      diagnostics.warnings.push(
        wholeFileProblem(file, `${ownership.doubt} Settings for troupe can go in .troupe/${file}.`),
      );
    }
  }
  return own;
}
