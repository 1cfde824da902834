import { isYes, maxReplyLength } from '../../core/replies.ts';
import type { Pause } from '../../core/run.ts';
import { mask } from '../../core/secrets.ts';
import { formatCodeBlock, joinParagraphs, truncate } from '../../core/text.ts';
import { formatQuote } from '../../engine/report/markdown.ts';
import type { Github } from '../api/client.ts';
import { commentOnce, listComments, parseMarker } from '../comments.ts';
import { formatCollapsedDocument, stripHiddenText } from '../markdown.ts';
import type { WatchedRun } from './runs.ts';

// Tells maintainers about a paused run in a comment, and reads their reply.

/** A maintainer's command for a paused run. */
export interface Reply {
  command: 'approve' | 'reject' | 'answer' | 'retry' | 'cancel';
  text: string;
}

const replyInstructions: Record<Pause['kind'], string> = {
  approval: 'Reply `/approve`, or `/reject` and what should change.',
  question: 'Reply `/answer` and the answer.',
  failure: 'Reply `/retry` after you fix the problem.',
  requested: 'Reply `/retry` to continue.',
  budget: 'Reply `/retry` to give it more budget.',
  'failing-tests':
    'Reply `/retry` to have the agents fix those tests, or `/retry allow` to allow them to fail.',
};

/** Posts a run's pause once, and returns the first reply from someone with write access. */
export async function askMaintainers(
  github: Github,
  thread: number,
  run: WatchedRun,
  document?: string,
): Promise<Reply | undefined> {
  const { id, revision, pause } = run.status;
  if (!pause) return undefined;
  const isRequest = pause.kind === 'approval' || pause.kind === 'question';
  const notice = joinParagraphs(
    `**troupe is waiting** at \`${pause.key}\` of run \`${id}\`.`,
    isRequest ? formatQuote(pause.message) : formatCodeBlock(pause.message),
    formatCollapsedDocument('Document to approve', document),
    `${pause.kind === 'failing-tests' && pause.flags ? 'Reply `/retry` to have the agents fix those tests.' : replyInstructions[pause.kind]} \`/cancel\` ends the run. Only replies from people with write access count.`,
  );
  const posted = await commentOnce(
    github,
    thread,
    { kind: 'pause', run: id, about: [pause.kind, String(revision)] },
    notice,
  );

  const comments = await listComments(github, thread);
  for (const comment of comments.filter((later) => later.id > posted.id && !parseMarker(later))) {
    const text = stripHiddenText(comment.body);
    // On a pull request, a comment that is not a command is feedback for the next follow-up.
    const reply =
      run.githubRun.pull && !text.startsWith('/') ? undefined : parseReply(text, pause.kind);
    if (reply && (await github.canWrite(comment.user))) return reply;
  }
  return undefined;
}

/** Parses a comment. Returns undefined if it is not a reply to this kind of pause. */
export function parseReply(comment: string, kind: Pause['kind']): Reply | undefined {
  // Drop the leading quote that GitHub's "Quote reply" adds.
  const message = mask(truncate(comment.replace(/^(?:>.*\n+)+/, '').trim(), maxReplyLength));
  const [, command, rest = ''] = /^\/(?:troupe +)?([a-z]+)\b:?\s*([\s\S]*)/i.exec(message) ?? [];
  const name = command?.toLowerCase();
  if (name === 'cancel') return { command: 'cancel', text: '' };

  if (kind === 'question') {
    const text = name === 'answer' ? rest : message;
    return text ? { command: 'answer', text } : undefined;
  }
  if (kind !== 'approval')
    return name === 'retry' || /^retry[.!]?$/i.test(message)
      ? { command: 'retry', text: rest }
      : undefined;
  if (name === 'approve' || isYes(message)) return { command: 'approve', text: '' };
  if (name === 'reject') return { command: 'reject', text: rest || 'Rejected.' };
  return message && !name ? { command: 'reject', text: message } : undefined;
}
