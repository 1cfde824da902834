import { createHmac, randomBytes } from 'node:crypto';
import { existsSync, linkSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { getHomeFolder } from '../core/paths.ts';
import type { Github } from './api/client.ts';
import type { Comment } from './api/types.ts';
import { sanitize, truncateMarkdown } from './markdown.ts';

// The comments that troupe posts. Each starts with a marker, so that a retry finds it instead of
// posting it twice.

/**
 * The hidden first line of every comment and pull request that troupe writes. It is stored on
 * GitHub, so its format must not change.
 */
export interface Marker {
  kind: 'status' | 'pull' | 'answer' | 'pause' | 'declined';
  run: string;
  /** Ids of what the text refers to, such as the feedback that it answers. */
  about: string[];
}

/** GitHub rejects a body of more than 65,536 characters. */
const maxBodyLength = 65_000;

export function listComments(github: Github, thread: number): Promise<Comment[]> {
  return github.list<Comment>(`/issues/${thread}/comments`);
}

/** Posts a comment, unless one with this marker exists. Returns the comment in both cases. */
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

/** Posts a comment, or edits the one with this marker. */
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

/** Builds the body of a comment: the marker, then the text, sanitized and truncated. */
export function formatCommentBody(marker: Marker, text: string): string {
  return truncateMarkdown(`${formatMarker(marker)}\n${sanitize(text)}`, maxBodyLength);
}

/**
 * Formats a marker as an HTML comment. It is signed with this TROUPE_HOME's key, so that nobody
 * else can post it first, and each home can recognize its own.
 */
export function formatMarker({ kind, run, about }: Marker): string {
  const words = [kind, run, ...about].join(' ');
  return `<!-- troupe ${sign(words)} ${words} -->`;
}

/** Reads the marker at the start of a body, without checking its signature. */
export function parseMarker({ body }: Pick<Comment, 'body'>): Marker | undefined {
  const [kind, run, ...about] =
    /^<!-- troupe \w+ ([\w. -]+) -->/.exec(body ?? '')?.[1]?.split(' ') ?? [];
  return run === undefined ? undefined : { kind: kind as Marker['kind'], run, about };
}

/** Whether the body starts with this marker, signed by this TROUPE_HOME. */
export function hasMarker({ body }: Pick<Comment, 'body'>, marker: Marker): boolean {
  return body?.startsWith(formatMarker(marker)) ?? false;
}

/**
 * Keeps the texts that troupe wrote, from any TROUPE_HOME, and adds their markers. A marker from an
 * untrusted author is ignored.
 */
export async function filterOwn<Text extends Pick<Comment, 'body' | 'user'>>(
  github: Github,
  texts: Text[],
): Promise<(Text & Marker)[]> {
  const found: (Text & Marker)[] = [];
  for (const text of texts) {
    const marker = parseMarker(text);
    // A signed answer marker is still true if someone copies it, so its author does not matter.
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

/** Reads this TROUPE_HOME's key, and creates it on first use. */
function readSigningKey(): string {
  const file = join(getGithubFolder(), 'key');
  if (!existsSync(file)) {
    const tempFile = `${file}.${process.pid}`;
    mkdirSync(getGithubFolder(), { recursive: true });
    writeFileSync(tempFile, randomBytes(32).toString('hex'), { mode: 0o600 });
    try {
      // Unlike a rename, a link never replaces a key that another process has just created.
      linkSync(tempFile, file);
    } catch (error) {
      if (!existsSync(file)) throw error;
    } finally {
      rmSync(tempFile);
    }
  }
  return readFileSync(file, 'utf8');
}
