import type { MachineSettings } from '../../core/settings.ts';
import { formatCodeBlock, truncate } from '../../core/text.ts';
import { cancelRun, replyToRun } from '../../runs/control.ts';
import { readDocument } from '../../runs/documents.ts';
import { readHistory } from '../../runs/history.ts';
import { type RetryOptions, retryRun } from '../../runs/retry.ts';
import type { Session } from '../../runs/session.ts';
import type { Reply } from './pauses.ts';
import type { WatchedRun } from './runs.ts';

const maxDiffLength = 10_000;

/** Reads, as Markdown, the document or the diff that a run wants approved, if there is one. */
export async function readDocumentToApprove(
  machine: MachineSettings,
  run: WatchedRun,
): Promise<string | undefined> {
  const name = run.status.pause?.document;
  if (!name) return undefined;
  if (name in run.summary.stored.documents) return readDocument(machine, run, name);
  return formatCodeBlock(truncate(await readDocument(machine, run, 'diff'), maxDiffLength), 'diff');
}

/** Carries out a maintainer's reply. A run whose budget is spent gets `extraUsd` more. */
export async function applyReply(
  session: Session,
  run: WatchedRun,
  { command, text }: Reply,
  extraUsd: number,
): Promise<void> {
  if (command === 'cancel') await cancelRun(session, run);
  else if (command === 'retry')
    await retryRun(session, run, await chooseRetryOptions(session, run, text, extraUsd));
  else if (command === 'approve') await replyToRun(session, run, { kind: command });
  else await replyToRun(session, run, { kind: command, text: text || 'Rejected.' });
}

async function chooseRetryOptions(
  { access }: Session,
  { status: { id, pause }, summary, spent }: WatchedRun,
  text: string,
  extraUsd: number,
): Promise<RetryOptions> {
  if (pause?.kind === 'failing-tests')
    return { failing: /^(--)?allow/i.test(text) ? 'allow' : 'fix' };
  if (pause?.kind !== 'budget') return {};

  const { input } = await readHistory(access.client, id);
  const usedTokens = summary.spent.inputTokens + summary.spent.outputTokens;
  const { tokens } = input.run.settings.budget;
  const maxTokens = tokens && Math.max(tokens, 2 * usedTokens);
  return { choice: { budgetUsd: spent + extraUsd, maxTokens } };
}
