import { isYes, maxReplyLength } from '../../core/replies.ts';
import type { Pause } from '../../core/run.ts';
import { mask } from '../../core/secrets.ts';
import { formatCodeBlock, joinParagraphs, truncate } from '../../core/text.ts';
import { formatQuote } from '../../engine/report/markdown.ts';
import type { Github } from '../api/client.ts';
import { commentOnce, listComments, parseMarker } from '../comments.ts';
import { formatCollapsedDocument, stripHiddenText } from '../markdown.ts';
import type { WatchedRun } from './runs.ts';

export interface Reply {
  command: 'approve' | 'reject' | 'answer' | 'retry' | 'cancel';
  text: string;
}

const howToReply: Record<Pause['kind'], string> = {
  approval: 'Reply `/approve`, or `/reject` and what should change.',
  question: 'Reply `/answer` and the answer.',
  failure: 'Reply `/retry` once that is fixed.',
  budget: 'Reply `/retry` to give it a further budget.',
  'failing-tests':
    'Reply `/retry` to make those tests part of the job, or `/retry allow` to excuse them.',
};

/** Posts a run's pause, once, and returns the first reply to it from someone with write access. */
export async function askMaintainers(
  github: Github,
  thread: number,
  run: WatchedRun,
  document?: string,
): Promise<Reply | undefined> {
  const { id, revision, pause } = run.status;
  if (!pause) return undefined;
  const isAsking = pause.kind === 'approval' || pause.kind === 'question';
  const notice = joinParagraphs(
    `**troupe is waiting** at \`${pause.key}\` of run \`${id}\`.`,
    isAsking ? formatQuote(pause.message) : formatCodeBlock(pause.message),
    formatCollapsedDocument('What there is to approve', document),
    `${howToReply[pause.kind]} \`/cancel\` ends the run. Only people with write access are heard.`,
  );
  const asked = await commentOnce(
    github,
    thread,
    { kind: 'pause', run: id, about: [pause.kind, String(revision)] },
    notice,
  );

  const comments = await listComments(github, thread);
  for (const comment of comments.filter((later) => later.id > asked.id && !parseMarker(later))) {
    const text = stripHiddenText(comment.body);
    // On a pull request, a comment that is no command is feedback for the next follow-up.
    const reply =
      run.githubRun.pull && !text.startsWith('/') ? undefined : parseReply(text, pause.kind);
    if (reply && (await github.canWrite(comment.user))) return reply;
  }
  return undefined;
}

/** Undefined for a comment that is no reply to this kind of pause. */
export function parseReply(comment: string, kind: Pause['kind']): Reply | undefined {
  // GitHub's "Quote reply" repeats the question.
  const said = mask(truncate(comment.replace(/^(?:>.*\n+)+/, '').trim(), maxReplyLength));
  const [, command, rest = ''] = /^\/(?:troupe +)?([a-z]+)\b:?\s*([\s\S]*)/i.exec(said) ?? [];
  const word = command?.toLowerCase();
  if (word === 'cancel') return { command: 'cancel', text: '' };

  if (kind === 'question') {
    const text = word === 'answer' ? rest : said;
    return text ? { command: 'answer', text } : undefined;
  }
  if (kind !== 'approval')
    return word === 'retry' || /^retry[.!]?$/i.test(said)
      ? { command: 'retry', text: rest }
      : undefined;
  if (word === 'approve' || isYes(said)) return { command: 'approve', text: '' };
  if (word === 'reject') return { command: 'reject', text: rest || 'Rejected.' };
  return said && !word ? { command: 'reject', text: said } : undefined;
}
