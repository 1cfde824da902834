import { UserError } from '../../core/errors.ts';
import { findProjectRoot } from '../../pipeline/files.ts';
import {
  type DescribedRun,
  findLatestRun,
  findRun,
  listMatchingIds,
  NoSuchRunError,
} from '../../runs/records.ts';
import { openSessionIfAnyRuns, type Session } from '../../runs/session.ts';
import { terminal } from '../front-end.ts';

interface OpenedRun {
  session: Session;
  run: DescribedRun;
}

/** Finds the run that a command names or, if it names none, the latest. */
export async function openRun(name: string | undefined): Promise<OpenedRun> {
  const session = await openSessionIfAnyRuns(terminal);
  try {
    if (!session) throw new NoSuchRunError(name);
    const { client } = session.access;
    const run = await (name === undefined
      ? findLatestRun(client, findProjectRoot(process.cwd()))
      : findRun(client, name));
    return { session, run };
  } catch (error) {
    if (!(error instanceof NoSuchRunError)) throw error;
    const { describeLostRuns, listLostRuns } = await import('../../runs/recover.ts');
    const lost = (await listLostRuns(session)).filter((id) => id.startsWith(name ?? ''));
    throw lost.length > 0 ? new UserError(describeLostRuns(lost)) : error;
  }
}

/**
 * Finds the run of a command of the form `reject [RUN] TEXT`, where a single argument is the text.
 */
export async function openRunWithText(
  command: string,
  first: string | undefined,
  second: string | undefined,
): Promise<OpenedRun & { text: string }> {
  const [name, given = ''] = second === undefined ? [undefined, first] : [first, second];
  const text = given.trim();
  if (!text) throw new UserError(`Say what you mean in quotes: \`troupe ${command} RUN "…"\``);
  const opened = await openRun(name);
  if (name === undefined) await checkIsNoRunId(opened.session, command, text);
  return { ...opened, text };
}

/**
 * Throws for `reject todo-api`, where the text was forgotten. The id must not go to the latest run
 * as its text.
 */
async function checkIsNoRunId({ access }: Session, command: string, text: string): Promise<void> {
  // A plain word such as `yes` is an answer, even if some id starts with it.
  const mayBeWord = command === 'answer' && !text.includes('-');
  const matches = await listMatchingIds(access.client, text);
  const id = matches.find((match) => match === text || !mayBeWord);
  if (!id) return;
  throw new UserError(
    `'${text}' names a run. Add what you mean in quotes: \`troupe ${command} ${id} "…"\``,
  );
}
