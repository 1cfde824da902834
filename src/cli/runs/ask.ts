import { createInterface } from 'node:readline/promises';
import { mask } from '../../secrets.ts';
import type { Session } from '../../temporal/drive.ts';
import { findRun } from '../../temporal/runs.ts';
import type { RunStatus } from '../../workflows/status.ts';
import { printable } from '../view/index.ts';
import { readDocument } from './documents.ts';

/** On a terminal, puts a paused run's approval or question to the user. False if the run stays paused. */
export async function askInPlace(session: Session, { id, pause }: RunStatus): Promise<boolean> {
  if (!process.stdin.isTTY || !process.stderr.isTTY || (pause?.kind !== 'approval' && pause?.kind !== 'question')) return false;
  const { client } = session.access;
  const workflow = client.workflow.getHandle(id);

  if (pause.kind === 'question') {
    const answer = await ask(`\n${printable(pause.message)}\nYour answer, or Enter to decide later: `);
    if (answer) await workflow.signal('answer', mask(answer));
    return Boolean(answer);
  }

  console.error(`\n${printable(await readDocument(session, await findRun(client, id), pause.document ?? 'diff'))}`);
  const answer = await ask(`\n${pause.message}\nType y to approve, what to change to send it back, or Enter to decide later: `);
  if (/^(y|yes|ok|approved?|lgtm)\.?$/i.test(answer)) {
    await workflow.signal('approve');
    return true;
  }
  const why = /^no?$/i.test(answer) ? await ask('What should change? ') : answer;
  if (why) await workflow.signal('reject', mask(why));
  return Boolean(why);
}

/** Ctrl-C and Ctrl-D give no answer. */
async function ask(question: string): Promise<string> {
  const lines = question.split('\n');
  console.error(lines.slice(0, -1).join('\n'));
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const closed = new Promise<string>((resolve) => terminal.once('close', () => resolve('')));
  const answer = await Promise.race([terminal.question(lines.at(-1) ?? '').catch(() => ''), closed]);
  terminal.close();
  return answer.trim();
}
