import type { RunSpec } from '../../core/run.ts';
import { listTrimmedLines } from '../../core/text-file.ts';
import { findFilters, isAttributesFile, isLfsInstalled, isLfsPointer } from '../../git/filters.ts';
import { readTarget } from '../../git/run-folder.ts';
import type { Change, Store } from '../../git/store.ts';

/**
 * Finds the changes that would bypass one of git's content filters, and says why each is locked.
 * Only Git LFS is supported: any other filter, such as one that encrypts, is the user's own program.
 */
export async function findFilterLocks(
  store: Store,
  run: RunSpec,
  commit: string,
  changes: Change[],
): Promise<Map<string, string>> {
  const repo = (await readTarget(run.id))?.repo;
  const paths = changes.map(({ path }) => path);
  const filters = await findFilters(store, commit, paths, repo);
  // A pull request's push would not upload the content.
  const canUseLfs =
    [...filters.values()].includes('lfs') && !run.github && (await isLfsInstalled(store.dir));

  async function explain(change: Change): Promise<string | undefined> {
    const { path, before, after } = change;
    if (isAttributesFile(path) && (await changesFilterRules(store, commit, change)))
      return "its lines that set git's filters are locked.";
    const filter = filters.get(path);
    if (!filter) return undefined;
    if (filter !== 'lfs')
      return `git passes it through the filter "${filter}", which cannot run here.`;
    if (before && (await isLfsPointer(store, before)))
      return 'it is in Git LFS, and its content has not been downloaded. This is only a pointer.';
    if (after && (await isLfsPointer(store, after)))
      return 'it is in Git LFS, so write its content and not a pointer.';
    return canUseLfs ? undefined : 'it belongs in Git LFS, which this run cannot write to.';
  }

  const locks = new Map<string, string>();
  for (const change of changes) {
    const why = await explain(change);
    if (why) locks.set(change.path, why);
  }
  return locks;
}

async function changesFilterRules(
  store: Store,
  commit: string,
  { before, after }: Change,
): Promise<boolean> {
  const root = (await store.readFile(commit, '.gitattributes')) ?? '';
  const macros = [...root.matchAll(/^\s*\[attr\](\S+).*\s[-!]?filter\b/gm)].map(([, name]) => name);
  const setsFilter = (word: string): boolean =>
    ['filter', ...macros].includes(word.replace(/^[-!]|^\[attr\]|=.*/g, ''));
  const [old, current] = await Promise.all(
    [before, after].map(async (entry) =>
      listTrimmedLines(entry ? await store.readText(entry.id) : '')
        .filter((line) => !line.startsWith('#') && line.split(/\s+/).some(setsFilter))
        .join('\n'),
    ),
  );
  return old !== current;
}
