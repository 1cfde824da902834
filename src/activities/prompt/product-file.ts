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
  if (task.revises === 'tests' && files.some((path) => roleOf(path, state.tests.suites) === 'test')) return undefined;

  const isProduct = (path: string): boolean => sourceFile.test(path) && roleOf(path, state.tests.suites) === 'code';
  const designed = new Set((module?.files ?? state.modules.flatMap((each) => each.files)).filter(isProduct));
  const [file, ...others] = designed.size > 0 ? designed : files.filter(await mentionsIn(scope, briefing)).filter(isProduct);
  return others.length === 0 ? file : undefined;
}
