import { createHmac, randomBytes } from 'node:crypto';
import { existsSync, linkSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { getHomeFolder } from '../core/paths.ts';
import type { Github } from './api/client.ts';
import type { Comment } from './api/shapes.ts';

/** The hidden first line of all that troupe writes on GitHub, by which a write is found again. */
export interface Marker {
  kind: 'status' | 'pull' | 'answer' | 'pause' | 'declined';
  run: string;
  /** What it is about, such as the feedback that it answers. */
  about: string[];
}

/** It is signed, so that no stranger can post it first, and so that two homes tell their writes apart. */
export function markerLine({ kind, run, about }: Marker): string {
  const words = [kind, run, ...about].join(' ');
  return `<!-- troupe ${signatureOf(words)} ${words} -->`;
}

export function markerIn({ body }: Pick<Comment, 'body'>): Marker | undefined {
  const [kind, run, ...about] =
    /^<!-- troupe \w+ ([\w. -]+) -->/.exec(body ?? '')?.[1]?.split(' ') ?? [];
  return run === undefined ? undefined : { kind: kind as Marker['kind'], run, about };
}

export function bears({ body }: Pick<Comment, 'body'>, marker: Marker): boolean {
  return body?.startsWith(markerLine(marker)) ?? false;
}

/** What troupe wrote, from whichever home. A marker in a stranger's text counts for nothing. */
export async function filterOwn<Text extends Pick<Comment, 'body' | 'user'>>(
  github: Github,
  texts: Text[],
): Promise<(Text & Marker)[]> {
  const found: (Text & Marker)[] = [];
  for (const text of texts) {
    const marker = markerIn(text);
    // A signed answer is true wherever it is copied to, and so needs no known author.
    const isSignedAnswer = marker?.kind === 'answer' && bears(text, marker);
    if (marker && (isSignedAnswer || (await github.mayBeTroupe(text.user))))
      found.push({ ...text, ...marker });
  }
  return found;
}

export function signatureOf(text: string): string {
  return createHmac('sha256', homeKey()).update(text).digest('hex').slice(0, 16);
}

export function githubFolder(): string {
  return join(getHomeFolder(), 'github');
}

function homeKey(): string {
  const file = join(githubFolder(), 'key');
  if (!existsSync(file)) {
    const draft = `${file}.${process.pid}`;
    mkdirSync(githubFolder(), { recursive: true });
    writeFileSync(draft, randomBytes(32).toString('hex'), { mode: 0o600 });
    try {
      // Unlike a rename, this never replaces a key that another process has just begun to use.
      linkSync(draft, file);
    } catch (error) {
      if (!existsSync(file)) throw error;
    } finally {
      rmSync(draft);
    }
  }
  return readFileSync(file, 'utf8');
}
