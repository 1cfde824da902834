import picomatch from 'picomatch';
import type { RunSpec } from '../core/run.ts';
import type { RunState } from '../core/state.ts';
import type { Store } from '../git/store.ts';

/** Matches the paths that `--unlock` opens. A folder stands for all that is in it, and a bare name matches anywhere. */
export function createUnlockMatcher({
  unlock,
}: Pick<RunSpec, 'unlock'>): (path: string) => boolean {
  if (unlock.length === 0) return () => false;
  const globs = unlock
    .map((glob) => glob.replace(/\/+$/, ''))
    .map((glob) => (glob === '.' ? '**' : glob));
  const anywhere = globs.map((glob) => (glob.includes('/') ? glob : `**/${glob}`));
  const matches = picomatch(
    anywhere.flatMap((glob) => [glob, `${glob}/**`]),
    { dot: true },
  );
  // A file such as `pages/[id].test.js` is named more often than it is meant as a pattern.
  return (path) => unlock.includes(path) || matches(path);
}

/** The unlocked paths that the run has changed. */
export async function listUnlockedChanges(
  store: Store,
  run: RunSpec,
  { start, commit }: RunState,
): Promise<string[]> {
  if (run.unlock.length === 0) return [];
  return (await store.listChanges(start, commit))
    .map((change) => change.path)
    .filter(createUnlockMatcher(run));
}
