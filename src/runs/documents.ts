import { UserError } from '../core/errors.ts';
import type { MachineSettings } from '../core/settings.ts';
import { openStore } from '../git/run-folder.ts';
import type { Store } from '../git/store.ts';
import type { RunRecord } from './records.ts';
import { readLatestWork } from './unfinished.ts';

export function openRunStore(
  machine: MachineSettings,
  { status, summary }: RunRecord,
): Promise<Store> {
  return openStore({ ...summary.stored, id: status.id }, machine);
}

/** Lists the names that `readDocument` takes for this run. */
export function listDocuments({ summary }: RunRecord): string[] {
  return [...Object.keys(summary.stored.documents), 'diff'];
}

/** Reads one of the run's documents, or its `diff`. */
export async function readDocument(
  machine: MachineSettings,
  run: RunRecord,
  name: string,
): Promise<string> {
  const names = listDocuments(run);
  if (!names.includes(name)) {
    const yet = run.isOpen ? ' yet' : '';
    throw new UserError(`${run.status.id} has no ${name}${yet}. It has: ${names.join(', ')}.`);
  }
  const { base, documents } = run.summary.stored;
  const id = documents[name];
  const store = await openRunStore(machine, run);
  return id
    ? (await store.readText(id)).trimEnd()
    : store.diff(base, await readLatestWork(store, run));
}

/** Reads the run's changes in the form that `git apply` takes. */
export async function readPatch(
  machine: MachineSettings,
  run: RunRecord,
): ReturnType<Store['createPatch']> {
  const store = await openRunStore(machine, run);
  return store.createPatch(run.summary.stored.base, await readLatestWork(store, run));
}

/**
 * Reads a run's documents as notes for its follow-up. Each begins with what the run itself
 * inherited.
 */
export async function readFollowUpNotes(
  store: Store,
  documents: Record<string, string>,
): Promise<Record<string, string>> {
  const notes: Record<string, string> = {};
  for (const name of ['requirement', 'prd', 'design', 'test-plan']) {
    const ids = [documents[`earlier ${name}`], documents[name]].filter((id) => id !== undefined);
    const texts = await Promise.all(ids.map((id) => store.readText(id)));
    if (texts.length > 0)
      notes[`earlier ${name}`] = texts.join('\n\n---\nThen, in a follow-up:\n\n');
  }
  return notes;
}
