import { quote } from '../../environment/shell-words.ts';
import { symlinkMode } from '../../git/store.ts';
import type { CleanRunner } from '../clean-runner.ts';
import type { Formatter } from './detect.ts';
import { findRepositoryChecks } from './run.ts';

/** Keeps the command within the size that a shell takes. */
const maxFiles = 500;

/**
 * Returns `commit` with the files that it changes since `parent` formatted by the repository's
 * formatter. A file that was not formatted before is left, or the diff would drown the change.
 */
export async function formatChange(
  runner: CleanRunner,
  base: string,
  parent: string,
  commit: string,
): Promise<string> {
  const { store, run } = runner;
  const { formatters } = await findRepositoryChecks(store, run, base);
  if (formatters.length === 0 || commit === parent) return commit;
  const changes = (await store.listChanges(parent, commit)).filter(
    ({ after }) => after && after.mode !== symlinkMode,
  );
  const paths = changes.map(({ path }) => path).slice(0, maxFiles);
  const formatted = await runFormatters(runner, formatters, commit, paths);
  const existing = changes
    .filter(({ path, before }) => before && formatted.has(path))
    .map(({ path }) => path);
  const unformatted = await runFormatters(runner, formatters, parent, existing);

  const edited = changes.flatMap(({ path, after }) => {
    const id = formatted.get(path);
    return after && id && !unformatted.has(path) ? { ...after, id } : [];
  });
  if (edited.length === 0) return commit;
  const tree = await store.editTree(commit, [], edited);
  const log = await store.git(['log', '-1', '--format=%P%n%B', commit]);
  const [parents, ...message] = log.split('\n');
  return parents === parent
    ? store.commit(tree, [parent], `${message.join('\n').trimEnd()}\n`)
    : store.commit(tree, [commit], 'Format the change\n');
}

/** Returns the new content's id for each of the paths that the formatters change. */
async function runFormatters(
  runner: CleanRunner,
  formatters: Formatter[],
  commit: string,
  paths: string[],
): Promise<Map<string, string>> {
  const commands = formatters.flatMap(({ command, files }) => {
    const own = paths.filter((path) => files.test(path));
    const words = own.map((path) => quote(`./${path}`)).join(' ');
    return own.length > 0 ? command.replace('"$@"', () => words) : [];
  });
  if (commands.length === 0) return new Map();
  const written = await runner.readWrittenFiles(commit, commands);
  return new Map(written.filter(([path]) => paths.includes(path)));
}
