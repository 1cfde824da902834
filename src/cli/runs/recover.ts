import { toPrintable } from '../../core/printable.ts';
import {
  listLostRuns,
  readAllHistories,
  type RecoveredRun,
  recoverRun,
} from '../../runs/recover.ts';
import { openSessionIfAnyRuns } from '../../runs/session.ts';
import { setUnusableDatabaseAside, toDatabaseError } from '../../temporal/embedded-server.ts';
import { terminal } from '../front-end.ts';
import { exit, exitCodes, printJson, printNotice } from '../output.ts';

// The command `recover`.

export async function recover({ json }: { json?: boolean }): Promise<void> {
  const ids = await openSessionIfAnyRuns(terminal)
    .then(async (session) => {
      if (session?.access.embedded) await readAllHistories(session);
      return listLostRuns(session);
    })
    .catch(async (error: unknown) => {
      if (!toDatabaseError(error)) throw error;
      printNotice(`Moved the unusable database to ${await setUnusableDatabaseAside()}`);
      return listLostRuns(undefined);
    });
  const runs: RecoveredRun[] = [];
  for (const id of ids) runs.push(await recoverRun(id));

  if (json) printJson(runs);
  else if (runs.length === 0) console.log('No run has lost its history.');
  else {
    console.log(toPrintable(runs.map(describeRun).join('\n')));
    printNotice(
      'These runs cannot continue, and their work may be unfinished or untested. `troupe delete RUN` removes one, but not its branch.',
    );
  }
  await exit(runs.some(({ error }) => error) ? exitCodes.refused : exitCodes.success);
}

function describeRun({ id, repo, branch, error }: RecoveredRun): string {
  return `${id}: ${error ?? (branch ? `branch ${branch} in ${repo}` : 'it had changed nothing')}`;
}
