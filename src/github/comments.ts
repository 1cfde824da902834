import { defuse } from '../core/defuse.ts';
import { mask } from '../core/secrets.ts';
import { dropLoneSurrogates } from '../core/text.ts';
import type { Github } from './api/client.ts';
import type { Comment } from './api/shapes.ts';
import { bears, type Marker, markerLine } from './markers.ts';

/** GitHub refuses a body of more than 65,536 characters. */
const longestBody = 65_000;

export function conversationOf(github: Github, thread: number): Promise<Comment[]> {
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
    async () => (await conversationOf(github, thread)).find((comment) => bears(comment, marker)),
    () =>
      github.send<Comment>('POST', `/issues/${thread}/comments`, { body: bodyOf(marker, text) }),
  );
}

export async function keepComment(
  github: Github,
  thread: number,
  marker: Marker,
  text: string,
): Promise<void> {
  const comment = await commentOnce(github, thread, marker, text);
  const body = bodyOf(marker, text);
  if (comment.body !== body) await github.send('PATCH', `/issues/comments/${comment.id}`, { body });
}

/** Every comment passes through here, so none can hold a secret, mention a person or overflow. */
export function bodyOf(marker: Marker, text: string): string {
  return fitted(`${markerLine(marker)}\n${harmless(text)}`, longestBody);
}

export function harmless(text: string): string {
  return defuse(mask(text)).trim();
}

/** Cut between lines, since half a line of Markdown can turn quoted code into markup. */
export function fitted(markdown: string, maxCharacters: number): string {
  if (markdown.length <= maxCharacters) return markdown;
  const notice = '\n\n*The rest is cut. `troupe show` prints it in full.*';
  const end = markdown.lastIndexOf('\n', maxCharacters - notice.length);
  return dropLoneSurrogates(markdown.slice(0, Math.max(end, 0)) + notice);
}
