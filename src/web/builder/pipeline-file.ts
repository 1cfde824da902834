import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import pLimit from 'p-limit';
import writeFileAtomic from 'write-file-atomic';
import { readText } from '../../pipeline/read-text.ts';
import type { DiskFile, SaveReply, SaveRequest } from './api.ts';

/** Two tabs must not both pass the check before either has written. */
const oneAtATime = pLimit(1);

export async function readDisk(path: string): Promise<DiskFile> {
  if (!existsSync(path)) return { text: '', exists: false, version: 'missing' };
  const checked = await readText(path);
  if (checked.fault)
    return { text: '', exists: true, fault: checked.fault, version: versionOf(checked.text) };
  return holding(await readFile(path, 'utf8'));
}

/** Writes atomically, and only over the version that the user has seen. The same text is not written again. */
export function saveToDisk(path: string, { text, version }: SaveRequest): Promise<SaveReply> {
  return oneAtATime(async (): Promise<SaveReply> => {
    const disk = await readDisk(path);
    if (disk.text === text) return { status: 'saved', disk };
    if (disk.version !== version) return { status: 'changed', disk };
    await mkdir(dirname(path), { recursive: true });
    await writeFileAtomic(path, text);
    return { status: 'saved', disk: holding(text) };
  });
}

function holding(text: string): DiskFile {
  return { text, exists: true, version: versionOf(text) };
}

function versionOf(text: string): string {
  return createHash('sha256').update(text).digest('hex');
}
