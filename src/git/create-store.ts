import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, open, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { runStoreGit } from './git.ts';

/** What installs and test runs leave behind is never part of a change, whatever the repository's own ignore rules say. */
const litter = [
  'node_modules',
  '__pycache__/',
  '*.pyc',
  '.pytest_cache/',
  '*.egg-info/',
  '.venv',
  '.coverage',
  '/target/',
  '.DS_Store',
];

/** Safe to repeat, and for two processes at once: the store appears whole or not at all. */
export async function createStore(dir: string, objectFormat: string): Promise<void> {
  if (existsSync(dir)) return;
  const draft = `${dir}-${randomUUID()}`;
  const env = { GIT_DEFAULT_REF_FORMAT: 'files' };
  try {
    await mkdir(join(draft, 'info'), { recursive: true, mode: 0o700 });
    await writeFile(join(draft, 'info', 'exclude'), litter.join('\n'));
    await runStoreGit(draft, ['init', '--bare', '--template=', `--object-format=${objectFormat}`], {
      env,
    });
    for (const name of ['HEAD', 'config', 'info/exclude']) await flush(join(draft, name));
    await rename(draft, dir);
  } catch (error) {
    await rm(draft, { recursive: true, force: true });
    if (!existsSync(dir)) throw error;
  }
}

async function flush(path: string): Promise<void> {
  const file = await open(path, 'r+');
  await file.sync().finally(() => file.close());
}
