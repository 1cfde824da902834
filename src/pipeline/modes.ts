import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { packageRoot } from '../paths.ts';

export const modeNames = ['standard', 'tdd', 'quick', 'edit'] as const;
export type ModeName = (typeof modeNames)[number];

/** A mode is a bundled pipeline file. */
export function readMode(name: ModeName): Promise<string> {
  return readFile(join(packageRoot, 'modes', `${name}.yaml`), 'utf8');
}
