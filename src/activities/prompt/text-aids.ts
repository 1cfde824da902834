import type { TextAids } from '../../models/model.ts';
import { mask } from '../../secrets.ts';
import { fenced, paragraphs, wellFormed } from '../../text.ts';
import type { Scope } from '../scope.ts';
import { type Briefing, composePrompt } from './compose.ts';
import { productFile } from './product-file.ts';

/** In characters. It is what the smallest window has room for. */
const room = 8000;

/** What the text protocol needs to know of an agent's task. Nothing is read until it asks. */
export function taskAids(
  scope: Scope,
  briefing: Briefing,
): Pick<TextAids, 'isRetry' | 'requirement' | 'productFile' | 'freshTask'> {
  const { task, state } = briefing;
  let finding: Promise<string | undefined> | undefined;
  const product = (): Promise<string | undefined> => (finding ??= productFile(scope, briefing));
  return {
    isRetry: task.attempt === 'retry' || task.attempt === 'stuck',
    requirement: () => scope.store.readText(state.documents.requirement ?? ''),
    productFile: product,
    freshTask: async () =>
      task.attempt === 'stuck' ? freshTask(scope, briefing, await product()) : undefined,
  };
}

/** The requirement, the tests, and the one file as it was before the run: nothing that led the earlier tries astray. */
async function freshTask(
  scope: Scope,
  { task, state }: Briefing,
  path: string | undefined,
): Promise<string | undefined> {
  if (!path) return undefined;
  const original = await scope.store.readFile(state.start, path);
  if (original && original.length > room) return undefined;

  const assignment = paragraphs(
    'Implement the requirement in full.',
    original && `## ${path}\n${fenced(original)}`,
  );
  return wellFormed(
    mask(
      await composePrompt(scope, { state, task: { ...task, reads: ['tests'], assignment } }, room),
    ),
  );
}
