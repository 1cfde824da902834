import { findName } from '../../pipeline/names.ts';
import { fullStatus } from '../../runs/status.ts';
import { isInterrupted } from '../../runs/takeover.ts';
import { exit } from '../exit.ts';
import { describeStatus, printable } from '../view/index.ts';
import { readDocument, storeOf } from './documents.ts';
import { openRun } from './session.ts';

const documentNames = ['prd', 'design', 'test-plan', 'report', 'diff', 'requirement', 'summary'];

export async function status(
  typed: string | undefined,
  { json }: { json?: boolean },
): Promise<void> {
  const { session, run } = await openRun(typed);
  const current = await fullStatus(session.machine, run);
  console.log(
    json
      ? JSON.stringify(current, null, 2)
      : describeStatus(current, process.stdout, isInterrupted(run)),
  );
  await exit();
}

export async function show(first: string | undefined, second: string | undefined): Promise<void> {
  const namesDocument = second === undefined && findName(first ?? '', documentNames) !== undefined;
  const [typed, what = 'report'] = namesDocument ? [undefined, first] : [first, second];
  const { session, run } = await openRun(typed);
  const { base, commit, documents } = run.summary.stored;
  const name = findName(what, [...Object.keys(documents), ...documentNames]) ?? what;
  // A diff that is piped must still apply.
  if (name === 'diff' && !process.stdout.isTTY)
    process.stdout.write(await (await storeOf(session, run)).createPatch(base, commit));
  else console.log(printable(await readDocument(session, run, name)));
  await exit();
}
