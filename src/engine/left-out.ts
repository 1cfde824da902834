import { posix } from 'node:path';
import type { AgentActions } from '../agents/actions.ts';
import type { Submission } from '../agents/agent.ts';
import type { RunState } from '../core/state.ts';
import { findFilters } from '../git/filters.ts';
import { readTarget } from '../git/run-folder.ts';
import type { Change, Store } from '../git/store.ts';
import { findUserClaims } from '../git/user-files.ts';
import { maxNewFileBytes } from '../git/worktree.ts';
import { listChecks } from '../verify/checks/run.ts';
import type { CleanRunner } from '../verify/clean-runner.ts';
import { type Corrected, correctChanges } from '../verify/corrections.ts';
import { testFolder } from '../verify/runners/layout.ts';

// What an agent changed is delivered, except for what this file finds.

const reasons = {
  ignored:
    'git ignores it, whatever you change in .gitignore. Use another path if the work needs it.',
  untracked: 'the user has an untracked file there, which it would replace. Use another path.',
  large: `it is larger than ${maxNewFileBytes / 1e6} MB.`,
  output:
    'it looks like build output or a scratch file. If it is source, write it with write_file.',
  tests: "the repository's tests or checks write it.",
};

const toolFolder =
  /^(dist|htmlcov|\.(next|nuxt|svelte-kit|turbo|parcel-cache|gradle|tox|nox|nyc_output|hypothesis|(mypy|ruff)_cache)|test-results|playwright-report)$/;
/** Folders that hold output unless they are among the sources. */
const outputFolder = /^(build|_build|out|target|obj|coverage|\.cache)$/;
const sourceFolder = /(^|\/)(src|lib|app|pkg|cmd|internal)\//;
/** A file that marks its whole folder as a virtual environment or a cache. */
const folderMarker = /\/(pyvenv\.cfg|CACHEDIR\.TAG|CMakeCache\.txt)$/;
const scratchFile =
  /\.(o|class|pyo|tsbuildinfo|log|orig|rej|bak|tmp|swp|pid|cpuprofile|prof)$|~$|(^|\/)(nohup\.out|\.eslintcache|core\.\d+)$|(^|\/)[^/]*screen-?shot[^/]*\.(png|jpe?g)$/i;
/** What a program makes when it is tried out. Its code names the file, so that is no sign of use. */
const databaseFile = /\.(db|sqlite3?)(-(wal|shm|journal))?$/;
const assetFolder = /(^|\/)(docs?|assets|public|static|images?|testdata|\w*fixtures\w*)\//;
const executableStart = /^(7f454c46|cffaedfe)/;
const testCommand =
  /test|spec\b|jest|mocha|\b(tox|nox|make|just|check|lint|verify|mvn|gradlew?|npm|pnpm|yarn)\b/;
/** Files that a test run writes in order that they be committed. */
const recordedFile =
  /(^|\/)(__snapshots__|snapshots|testdata)\/|\.(snap|snapshot|ambr|golden|lock)$|-lock\.(json|yaml)$|(^|\/)go\.sum$/;

/** Returns the tree without what does not belong in the branch, and says what that was. */
export async function leaveOut(
  runner: CleanRunner,
  state: RunState,
  actions: AgentActions,
  { tree, unsaved }: Pick<Submission<unknown>, 'tree' | 'unsaved'>,
): Promise<Corrected> {
  const { store, run } = runner;
  const repo = (await readTarget(run.id))?.repo;
  const changes = await store.listChanges(await store.getTree(state.commit), tree);
  const added = changes.filter(({ before }) => !before);
  const found = new Map<string, string>();
  const note = (paths: string[], why: string): void => {
    for (const path of paths) if (!found.has(path)) found.set(path, why);
  };
  const undo = (): Promise<Corrected> =>
    correctChanges(store, state.commit, tree, ({ path, before }) =>
      found.has(path) ? { entry: before, why: found.get(path) } : undefined,
    );

  const addedPaths = added.map(({ path }) => path);
  for (const [path, claim] of await findUserClaims(repo, addedPaths)) note([path], reasons[claim]);
  note(await findOversized(store, state.commit, changes, repo), reasons.large);
  note(await findBuildOutput(store, state, actions, tree, added), reasons.output);
  const unexplained = changes.filter(({ path }) => !found.has(path));
  const withoutJunk = async (): Promise<string> => (await undo()).tree;
  note(await findTestOutput(runner, state, actions, withoutJunk, unexplained), reasons.tests);

  const kept = await undo();
  // Most ignored files are caches. The file tools tell of those that they write.
  const ignored = (unsaved?.ignored ?? []).filter((path) => actions.hasTargeted(path));
  const never = [
    ...(unsaved?.oversized ?? []).map((path) => ({ path, why: reasons.large })),
    ...ignored.map((path) => ({ path, why: reasons.ignored })),
  ];
  // A new project has no .gitignore yet, and no agent need be asked about what that will hold.
  const isNew = (await store.listEntries(state.start)).length === 0;
  const isPlainOutput = (path: string): boolean =>
    databaseFile.test(path) ||
    path
      .split('/')
      .slice(0, -1)
      .some((name) => toolFolder.test(name));
  const news = kept.undone.filter(
    ({ path, why }) => !(isNew && why === reasons.output && isPlainOutput(path)),
  );
  return { tree: kept.tree, undone: [...never, ...news] };
}

/** Finds the files that are very large and were not before, unless they are in Git LFS. */
async function findOversized(
  store: Store,
  commit: string,
  changes: Change[],
  repo: string | undefined,
): Promise<string[]> {
  const ids = changes.flatMap(({ before, after }) => [before?.id ?? [], after?.id ?? []].flat());
  const sizes = await store.readSizes(ids);
  const large = changes
    .filter(({ before, after }) => {
      const [old = 0, size = 0] = [before, after].map((entry) => entry && sizes.get(entry.id));
      return size > Math.max(maxNewFileBytes, 2 * old);
    })
    .map(({ path }) => path);
  const filters = await findFilters(store, commit, large, repo);
  return large.filter((path) => filters.get(path) !== 'lfs');
}

/** Finds what commands have built or left lying about. A folder that the repository tracks is not output. */
async function findBuildOutput(
  store: Store,
  state: RunState,
  actions: AgentActions,
  tree: string,
  added: Change[],
): Promise<string[]> {
  const made = added.filter(({ path }) => !actions.hasWritten(path));
  if (made.length === 0) return [];
  const tracked = new Set((await store.listFiles(state.commit)).flatMap(listFolders));
  const marked = new Set(
    made.filter(({ path }) => folderMarker.test(path)).map(({ path }) => posix.dirname(path)),
  );
  const isOutputFolder = (folder: string): boolean => {
    const name = posix.basename(folder);
    const isAmongSources = sourceFolder.test(folder) || testFolder.test(folder);
    const isNamed = toolFolder.test(name) || (outputFolder.test(name) && !isAmongSources);
    return !tracked.has(folder) && (marked.has(folder) || (isNamed && !assetFolder.test(folder)));
  };
  const requirement = await store.readText(state.documents.requirement ?? '');

  async function isScratch({ path, after }: Change): Promise<boolean> {
    const name = posix.basename(path);
    if (assetFolder.test(path) || recordedFile.test(path)) return false;
    if (after?.mode === '100755' && /^[^.]+$|\.(out|test|so|dylib)$/.test(name)) {
      const [content] = await store.readBlobs([after.id]);
      return executableStart.test(content?.toString('hex', 0, 4) ?? '');
    }
    if (databaseFile.test(path)) return !requirement.includes(name) && !actions.hasTargeted(path);
    if (!scratchFile.test(path) || requirement.includes(name)) return false;
    // A file that another one names is in use. If the tests write it, that is found later.
    return (await store.git(['grep', '-lIF', '-e', name, tree], { allow: [1] })) === '';
  }

  const output: string[] = [];
  for (const change of made) {
    if (listFolders(change.path).some(isOutputFolder) || (await isScratch(change)))
      output.push(change.path);
  }
  return output;
}

/**
 * Finds what the tests or checks wrote when the agent ran them. They run again on a clean checkout
 * without the changes in question, and what comes back is theirs.
 */
async function findTestOutput(
  runner: CleanRunner,
  state: RunState,
  actions: AgentActions,
  getTree: () => Promise<string>,
  changes: Change[],
): Promise<string[]> {
  const { store, run } = runner;
  const checks = await listChecks(store, run, state.base);
  const hasTested = actions.commands.some(
    (command) => testCommand.test(command) || checks.some((check) => command.includes(check)),
  );
  const suspects = changes
    .map(({ path }) => path)
    .filter(
      (path) => !actions.hasWritten(path) && !actions.hasTargeted(path) && !recordedFile.test(path),
    );
  if (!hasTested || suspects.length === 0) return [];

  const isSuspect = new Set(suspects);
  const { tree } = await correctChanges(store, state.commit, await getTree(), ({ path, before }) =>
    isSuspect.has(path) ? { entry: before } : undefined,
  );
  const commit = await store.commit(tree, [], 'Without what the tests may have written');
  const written = await runner.listWrittenPaths(commit, state.tests.suites, checks);
  // A name may hold a time or a random id, which differs in every run.
  const toPattern = (path: string): string => path.replaceAll(/[\da-f-]*\d[\da-f-]*/gi, '#');
  const existing = new Set(await store.listFiles(commit));
  const patterns = new Set(written.filter((path) => !existing.has(path)).map(toPattern));
  return suspects.filter((path) =>
    existing.has(path) ? written.includes(path) : patterns.has(toPattern(path)),
  );
}

/** The folders around a path, outermost first. */
function listFolders(path: string): string[] {
  const folder = posix.dirname(path);
  return folder === '.' ? [] : [...listFolders(folder), folder];
}
