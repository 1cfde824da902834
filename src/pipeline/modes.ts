import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { packageRoot } from '../core/paths.ts';
import type { ModeName } from '../core/settings.ts';

/** Reads a mode, which is a pipeline file that comes with troupe. */
export function readMode(name: ModeName): Promise<string> {
  return readFile(join(packageRoot, 'modes', `${name}.yaml`), 'utf8');
}
