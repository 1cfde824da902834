import { createHmac, randomBytes } from 'node:crypto';
import { existsSync, linkSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { getHomeFolder } from '../core/paths.ts';
import type { Github } from './api/client.ts';
import type { Comment } from './api/types.ts';
import { sanitize, truncateMarkdown } from './markdown.ts';

/** The hidden first line of all that troupe writes on GitHub, by which a write is found again. */
export interface Marker {
  kind: 'status' | 'pull' | 'answer' | 'pause' | 'declined';
  run: string;
  /** What it is about, such as the feedback that it answers. */
  about: string[];
}

/** It is signed, so that no stranger can post it first, and so that two homes tell their writes apart. */
export function formatMarker({ kind, run, about }: Marker): string {
  const words = [kind, run, ...about].join(' ');
  return `<!-- troupe ${sign(words)} ${words} -->`;
}

export function parseMarker({ body }: Pick<Comment, 'body'>): Marker | undefined {
  const [kind, run, ...about] =
    /^<!-- troupe \w+ ([\w. -]+) -->/.exec(body ?? '')?.[1]?.split(' ') ?? [];
  return run === undefined ? undefined : { kind: kind as Marker['kind'], run, about };
}

export function hasMarker({ body }: Pick<Comment, 'body'>, marker: Marker): boolean {
  return body?.startsWith(formatMarker(marker)) ?? false;
}

/** What troupe wrote, from whichever home. A marker in a stranger's text counts for nothing. */
export async function filterOwn<Text extends Pick<Comment, 'body' | 'user'>>(
  github: Github,
  texts: Text[],
): Promise<(Text & Marker)[]> {
  const found: (Text & Marker)[] = [];
  for (const text of texts) {
    const marker = parseMarker(text);
    // A signed answer is true wherever it is copied to, and so needs no known author.
    const isSignedAnswer = marker?.kind === 'answer' && hasMarker(text, marker);
    if (marker && (isSignedAnswer || (await github.mayBeTroupe(text.user))))
      found.push({ ...text, ...marker });
  }
  return found;
}

export function sign(text: string): string {
  return createHmac('sha256', readSigningKey()).update(text).digest('hex').slice(0, 16);
}

export function getGithubFolder(): string {
  return join(getHomeFolder(), 'github');
}

function readSigningKey(): string {
  const file = join(getGithubFolder(), 'key');
  if (!existsSync(file)) {
    const draft = `${file}.${process.pid}`;
    mkdirSync(getGithubFolder(), { recursive: true });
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

/** GitHub refuses a body of more than 65,536 characters. */
const maxBodyLength = 65_000;

export function listComments(github: Github, thread: number): Promise<Comment[]> {
  return github.list<Comment>(`/issues/${thread}/comments`);
}

/** Safe to repeat: a comment that bears the marker is returned as it is. */
export function commentOnce(
  github: Github,
  thread: number,
  marker: Marker,
  text: string,
): Promise<Comment> {
  return github.createOnce(
    async () => (await listComments(github, thread)).find((comment) => hasMarker(comment, marker)),
    () =>
      github.send<Comment>('POST', `/issues/${thread}/comments`, {
        body: formatCommentBody(marker, text),
      }),
  );
}

export async function upsertComment(
  github: Github,
  thread: number,
  marker: Marker,
  text: string,
): Promise<void> {
  const comment = await commentOnce(github, thread, marker, text);
  const body = formatCommentBody(marker, text);
  if (comment.body !== body) await github.send('PATCH', `/issues/comments/${comment.id}`, { body });
}

/** Every comment passes through here, so none can hold a secret, mention a person or overflow. */
export function formatCommentBody(marker: Marker, text: string): string {
  return truncateMarkdown(`${formatMarker(marker)}\n${sanitize(text)}`, maxBodyLength);
}
