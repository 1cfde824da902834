import { dirname } from 'node:path';
import { type Diagnostics, createFileProblem } from '../problem.ts';
import { pickFirstFile, findProjectFiles, toDisplayPath } from '../project-files.ts';
import { readText, type TextFile } from '../read-text.ts';
import { isMapping } from '../yaml-source.ts';
import { type Ownership, detectOwnership } from './ownership.ts';
import { type Layer, readSettings } from './settings-file.ts';

/** Reads config.yaml, then config.local.yaml. Returns the layers and paths of troupe's files. */
export async function readProjectSettings(
  root: string,
  stageNames: string[],
  diagnostics: Diagnostics,
): Promise<{ layers: Layer[]; files: string[] }> {
  const layers: Layer[] = [];
  const files: string[] = [];
  for (const name of ['config', 'config.local']) {
    const ownFiles = await readOwnFiles(findProjectFiles(root, name), root, diagnostics);
    const path = pickFirstFile([...ownFiles.keys()], diagnostics);
    const content = path && ownFiles.get(path);
    if (!content) continue;
    const file = toDisplayPath(path, root);
    layers.push(readSettings(content, { file, isUserFile: false, stageNames }, diagnostics));
    files.push(path);
  }
  return { layers, files };
}

/** Merges two layers, key by key. `over` wins, and a list is replaced whole. */
export function mergeLayers(under: Layer, over: Layer): Layer {
  const merged = new Map(Object.entries(under));
  for (const [key, value] of Object.entries(over)) {
    const earlier = merged.get(key);
    merged.set(key, isMapping(earlier) && isMapping(value) ? mergeLayers(earlier, value) : value);
  }
  return Object.fromEntries(merged);
}

async function readOwnFiles(
  paths: string[],
  root: string,
  diagnostics: Diagnostics,
): Promise<Map<string, TextFile>> {
  const ownFiles = new Map<string, TextFile>();
  for (const path of paths) {
    const content = await readText(path);
    const ownership: Ownership =
      dirname(path) === root ? detectOwnership(content.text) : { isTroupes: true };
    if (ownership.isTroupes) {
      ownFiles.set(path, content);
    } else if (ownership.warning) {
      const file = toDisplayPath(path, root);
      diagnostics.warnings.push(
        createFileProblem(
          file,
          `${ownership.warning} Settings for troupe can go in .troupe/${file}.`,
        ),
      );
    }
  }
  return ownFiles;
}
