import { posix } from 'node:path';
import type { Scope } from '../../activities/scope.ts';
import { mask } from '../../core/secrets.ts';
import { dropLoneSurrogates, formatCodeBlock, joinParagraphs } from '../../core/text.ts';
import { composePrompt, type PromptInput } from '../../engine/prompt/compose.ts';
import { findMentions } from '../../engine/prompt/files.ts';
import type { TextAids } from '../../models/model.ts';
import { getFileRole } from '../../verify/locks/roles.ts';
import { filePath } from './paths.ts';

/** In characters. It is what the smallest window has room for. */
const room = 8000;

/** What the text protocol needs to know of an agent's task. Nothing is read until it asks. */
export function taskAids(
  scope: Scope,
  briefing: PromptInput,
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
  { task, state }: PromptInput,
  path: string | undefined,
): Promise<string | undefined> {
  if (!path) return undefined;
  const original = await scope.store.readFile(state.start, path);
  if (original && original.length > room) return undefined;

  const assignment = joinParagraphs(
    'Implement the requirement in full.',
    original && `## ${path}\n${formatCodeBlock(original)}`,
  );
  return dropLoneSurrogates(
    mask(
      await composePrompt(scope, { state, task: { ...task, reads: ['tests'], assignment } }, room),
    ),
  );
}

const sourceFile = /\.(py|[cm]?[jt]sx?|go|rs|java|kt)$/;

/** The one source file that the design gives to this work, or else that the task names. Undefined if there are several. */
export async function productFile(
  scope: Scope,
  briefing: PromptInput,
): Promise<string | undefined> {
  const { task, state, module } = briefing;
  if (!task.attempt) return undefined;
  const files = await scope.store.listFiles(state.commit);
  // Where there are tests, new ones should follow those and not the product's name.
  if (
    task.revises === 'tests' &&
    files.some((path) => getFileRole(path, state.tests.suites) === 'test')
  )
    return undefined;

  const isProduct = (path: string): boolean =>
    sourceFile.test(path) && getFileRole(path, state.tests.suites) === 'code';
  const designed = (module?.files ?? state.modules.flatMap((each) => each.files)).filter(isProduct);
  if (designed.length > 0) return onlyOneOf(designed);

  const named = onlyOneOf(files.filter(await findMentions(scope, briefing)).filter(isProduct));
  // A name that is no file yet may be only an example, but it may as well be where the work belongs.
  const words = (await scope.store.readText(state.documents.requirement ?? '')).split(
    /\.?[^\w./-]+|\.$/,
  );
  const namesAnother = words.some(
    (word) =>
      filePath(word) && isProduct(word) && !`/${named}`.endsWith(`/${posix.basename(word)}`),
  );
  return namesAnother ? undefined : named;
}

function onlyOneOf(paths: string[]): string | undefined {
  return new Set(paths).size === 1 ? paths[0] : undefined;
}
