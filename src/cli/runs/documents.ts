import { UserError } from '../../core/errors.ts';
import { openStore } from '../../git/run-folder.ts';
import type { Store } from '../../git/store.ts';
import type { Session } from '../../runs/follow.ts';
import type { RunRecord } from '../../runs/records.ts';

export function storeOf({ machine }: Session, { status, summary }: RunRecord): Promise<Store> {
  return openStore({ id: status.id, ...summary.stored }, machine);
}

/** One of the run's documents, or its `diff`. */
export async function readDocument(
  session: Session,
  run: RunRecord,
  name: string,
): Promise<string> {
  const { base, commit, documents } = run.summary.stored;
  const id = Object.hasOwn(documents, name) ? documents[name] : undefined;
  if (!id && name !== 'diff') {
    const yet = run.isOpen ? ' yet' : '';
    throw new UserError(
      `${run.status.id} has no ${name}${yet}. It has: ${[...Object.keys(documents), 'diff'].join(', ')}.`,
    );
  }
  const store = await storeOf(session, run);
  return id ? (await store.readText(id)).trimEnd() : store.diff(base, commit);
}

/** A run's documents as notes for its follow-up. If it was a follow-up itself, what it was handed comes first in each. */
export async function documentsToHandOn(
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
