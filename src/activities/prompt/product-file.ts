import { posix } from 'node:path';
import { roleOf } from '../../runners/index.ts';
import type { Scope } from '../scope.ts';
import type { Briefing } from './compose.ts';
import { mentionsIn } from './files.ts';

const sourceFile = /\.(py|[cm]?[jt]sx?|go|rs|java|kt)$/;

/** The one file that the work belongs in, if that is plain. Told its name, a small model writes that file and no other. */
export async function targetFile(scope: Scope, briefing: Briefing): Promise<string | undefined> {
  const { task, state } = briefing;
  if (!task.attempt) return undefined;
  const files = await scope.store.files(state.commit);
  const [product, ...others] = await productFiles(scope, briefing, files);
  if (!product || others.length > 0) return undefined;
  if (task.revises !== 'tests') return product;
  // Where there are tests, new ones should lie as those do.
  return files.some((path) => roleOf(path, state.tests.suites) === 'test') ? undefined : testFileFor(product);
}

/** The source files that the design gives to this work, or else those that the task names. */
async function productFiles(scope: Scope, briefing: Briefing, files: string[]): Promise<string[]> {
  const { state, module } = briefing;
  const isProduct = (path: string): boolean => sourceFile.test(path) && roleOf(path, state.tests.suites) === 'code';
  const designed = (module?.files ?? state.modules.flatMap((each) => each.files)).filter(isProduct);
  return designed.length > 0 ? [...new Set(designed)] : files.filter(await mentionsIn(scope, briefing)).filter(isProduct);
}

/** Beside the product, so that it can be imported with no set-up. */
function testFileFor(product: string): string | undefined {
  const { dir, name, ext } = posix.parse(product);
  const names: Record<string, string> = {
    '.py': `test_${name}.py`,
    '.go': `${name}_test.go`,
    '.js': `${name}.test.js`,
    '.mjs': `${name}.test.mjs`,
    '.cjs': `${name}.test.cjs`,
  };
  return names[ext] && posix.join(dir, names[ext]);
}
