import { posix } from 'node:path';
import { filePath } from '../../models/text/paths.ts';
import { roleOf } from '../../runners/index.ts';
import type { Scope } from '../scope.ts';
import type { Briefing } from './compose.ts';
import { mentionsIn } from './files.ts';

const sourceFile = /\.(py|[cm]?[jt]sx?|go|rs|java|kt)$/;

/** The one source file that the design gives to this work, or else that the task names. Undefined if there are several. */
export async function productFile(scope: Scope, briefing: Briefing): Promise<string | undefined> {
  const { task, state, module } = briefing;
  if (!task.attempt) return undefined;
  const files = await scope.store.files(state.commit);
  // Where there are tests, new ones should follow those and not the product's name.
  if (task.revises === 'tests' && files.some((path) => roleOf(path, state.tests.suites) === 'test'))
    return undefined;

  const isProduct = (path: string): boolean =>
    sourceFile.test(path) && roleOf(path, state.tests.suites) === 'code';
  const designed = (module?.files ?? state.modules.flatMap((each) => each.files)).filter(isProduct);
  if (designed.length > 0) return onlyOneOf(designed);

  const named = onlyOneOf(files.filter(await mentionsIn(scope, briefing)).filter(isProduct));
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
