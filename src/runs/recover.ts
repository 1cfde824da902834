import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { readJournal } from '../agents/journal.ts';
import { removeFolder } from '../core/disk.ts';
import { getErrorMessage } from '../core/errors.ts';
import { deliver } from '../git/delivery.ts';
import {
  getRunFolder,
  getRunsFolder,
  getStoreFolder,
  isRunId,
  readTarget,
} from '../git/run-folder.ts';
import { Store } from '../git/store.ts';
import { isIdTaken, listRuns, readRun } from './records.ts';
import type { Session } from './session.ts';

// Lost runs: those that were started here and still have their store, but no history in Temporal,
// because its database was damaged or deleted, or a cluster's retention has ended.

export interface RecoveredRun {
  id: string;
  repo: string | null;
  /** Null if the run had changed nothing, or if there is an error. */
  branch: string | null;
  error: string | null;
}

/** Lists the lost runs' ids. With no session, the home has no database, so all of them are lost. */
export async function listLostRuns(
  session: Session | undefined,
  known?: string[],
): Promise<string[]> {
  const client = session?.access.client;
  const listed = new Set(
    known ?? (client && (await listRuns(client)).map(({ status }) => status.id)),
  );
  const lost: string[] = [];
  for (const id of existsSync(getRunsFolder()) ? readdirSync(getRunsFolder()).sort() : []) {
    if (!isRunId(id) || listed.has(id) || !existsSync(join(getRunFolder(id), 'target.json')))
      continue;
    // Temporal's list lags behind a run that has just started.
    if (!client || !(await isIdTaken(client, id))) lost.push(id);
  }
  return lost;
}

/** Reads every run and its history, since damage to the database fails only the calls that reach it. */
export async function readAllHistories({ access: { client } }: Session): Promise<void> {
  for (const { status } of await listRuns(client)) {
    const run = await readRun(client, status.id);
    if (run) await client.workflow.getHandle(status.id, run.workflowRunId).fetchHistory();
  }
}

export function describeLostRuns(ids: string[]): string {
  return (
    `Temporal has no history of ${ids.join(', ')}: its database was lost or replaced, or this is another server. ` +
    'The work is still on disk. `troupe recover` puts it on branches, and `troupe delete RUN` removes it.'
  );
}

/** Puts a lost run's latest work on a branch of its repository. Safe to repeat. */
export async function recoverRun(id: string): Promise<RecoveredRun> {
  const run: RecoveredRun = { id, repo: null, branch: null, error: null };
  try {
    const target = await readTarget(id);
    if (!target) return run;
    run.repo = target.repo;
    const store = new Store(getStoreFolder(id), id);
    const latest = await findLatestCommit(store, id);
    const tip = await addUnfinishedWork(store, latest.commit);
    if (target.delivered?.tip === tip) return { ...run, branch: target.delivered.branch };
    if ((await store.getTree(tip)) === (await store.getTree(target.base))) return run;
    return { ...run, branch: (await deliver(store, id, tip, latest.time))?.branch ?? null };
  } catch (error) {
    return { ...run, error: getErrorMessage(error) };
  }
}

/** Deletes a lost run's store. Its work is first put on a branch, if its repository is still there. */
export async function deleteLostRun(id: string): Promise<RecoveredRun> {
  const run = await recoverRun(id);
  if (
    run.error !== null &&
    run.repo !== null &&
    existsSync(run.repo) &&
    existsSync(getStoreFolder(id))
  )
    return run;
  await removeFolder(getRunFolder(id));
  return { ...run, error: null };
}

/** The commit that a stage kept last. The store's commits have no dates, but their refs' files do. */
async function findLatestCommit(
  store: Store,
  id: string,
): Promise<{ commit: string; time: number }> {
  const listing = await store.git([
    'for-each-ref',
    '--format=%(objecttype) %(objectname) %(refname)',
    `refs/troupe/${id}/objects`,
  ]);
  const kept = listing.split('\n').flatMap((line) => {
    const [type, commit = '', ref = ''] = line.split(' ');
    const file = statSync(join(store.dir, ref), { throwIfNoEntry: false });
    return type === 'commit' ? [{ commit, time: file?.mtimeMs ?? 0 }] : [];
  });
  if (kept.length === 0) throw new Error(`The store ${store.dir} holds no commit.`);
  // A copied home has new file times, so a commit never wins over its own descendants.
  const tips = await store.git([
    'merge-base',
    '--independent',
    ...kept.map(({ commit }) => commit),
  ]);
  return kept
    .filter(({ commit }) => tips.includes(commit))
    .reduce((latest, each) => (each.time > latest.time ? each : latest));
}

/** Adds what agents had changed on top of `commit` in a stage that did not end. */
async function addUnfinishedWork(store: Store, commit: string): Promise<string> {
  const journals = [...(await store.refs.list('journals'))];
  const getExecution = (ref: string): number => Number(ref.split('/')[1]);
  const last = Math.max(...journals.map(([ref]) => getExecution(ref)));
  const startTree = await store.getTree(commit);
  let tip = commit;
  for (const [, journal] of journals.filter(([ref]) => getExecution(ref) === last)) {
    const trees = (await store.git(['log', '--format=%T', journal])).split('\n');
    const [end = '', start] = [trees[0], trees.at(-1)];
    if (end === start || start !== startTree) continue;
    const message = `Add the unfinished work of ${(await readJournal(store, journal))[0]?.task}\n`;
    const { tree } = await store.merge(tip, await store.commit(end, [commit], message));
    tip = await store.commit(tree, [tip], message);
  }
  return tip;
}
