import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { packageRoot } from '../core/paths.ts';
import type { ModeName } from '../core/settings.ts';

/** A mode is a bundled pipeline file. */
export function readMode(name: ModeName): Promise<string> {
  return readFile(join(packageRoot, 'modes', `${name}.yaml`), 'utf8');
}
