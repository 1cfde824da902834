import { createHash, randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { UserError } from '../core/errors.ts';
import { getHomeFolder } from '../core/paths.ts';
import type { RunSpec } from '../core/run.ts';
import type { Choice, MachineSettings } from '../core/settings.ts';
import { getFirstLine } from '../core/text.ts';
import { Store, type TreeEntry } from './store.ts';

/**
 * Where a run's branch is delivered. Only the machine that started the run has this file, so
 * workflow input cannot redirect a delivery.
 */
export interface Target {
  version: 1;
  repo: string;
  /** troupe made the repository, and checks the branch out in it. */
  isNew: boolean;
  /** The user's commit that the run started from; null in a repository with no commits. */
  head: string | null;
  /** The branch that the run started from. Null or absent: whichever is checked out. */
  baseBranch?: string | null;
  /** The earlier runs on whose branch it started, nearest first, each with its own `head`. */
  stack?: { run: string; head: string | null }[];
  /** The other commits of the user's that the work has been or may be put on, by their copy's id. */
  bases?: Record<string, Pick<Target, 'head' | 'submodules' | 'stack'>>;
  /** The store's copy of `head`. */
  base: string;
  /** The repository's submodules. The store holds their files inline. */
  submodules: TreeEntry[];
  /** New paths that are the user's own work, as from `--include`. If absent, any may be. */
  included?: string[];
  /**
   * Where the run's settings were read, and the flags that changed them, so that `retry` can read
   * them again.
   */
  project: { root: string; choice: Choice };
  /** The latest delivery; `tip` is the commit in the store that it was made from. */
  delivered: { branch: string; commit: string; tip: string } | null;
}

/** What a run that starts on another run's branch records of that one. */
export type Lineage = Pick<Target, 'baseBranch' | 'stack'>;

export function stackOn(run: string, { baseBranch, head, stack = [] }: Target): Lineage {
  return { baseBranch: baseBranch ?? null, stack: [{ run, head }, ...stack] };
}

export function getRunsFolder(): string {
  return join(getHomeFolder(), 'runs');
}

const stopWords = new Set([
  'a',
  'an',
  'the',
  'to',
  'of',
  'for',
  'with',
  'that',
  'and',
  'in',
  'build',
  'create',
  'write',
  'make',
  'please',
]);

/** Makes an id from a few words of the requirement and a random suffix that no run here has. */
export function createRunId(requirement: string): string {
  const words =
    getFirstLine(requirement, 200)
      .normalize('NFKD')
      .replaceAll(/\p{M}/gu, '')
      .toLowerCase()
      .match(/[a-z0-9]+/g) ?? [];
  const slug = words
    .filter(isSlugWord)
    .slice(0, 3)
    .map((word) => word.slice(0, 14))
    .join('-');
  const id = `${slug || 'run'}-${randomBytes(2).toString('hex')}`;
  return existsSync(getRunFolder(id)) ? createRunId(requirement) : id;
}

/**
 * Whether a word may go in an id. A long one with digits may be a secret, which could no longer be
 * masked once it is truncated.
 */
function isSlugWord(word: string): boolean {
  return !stopWords.has(word) && !(word.length > 10 && /\d/.test(word));
}

/** Whether the text is valid as the name of a folder, a branch and a task queue. */
export function isRunId(id: string): boolean {
  return /^[A-Za-z0-9](?!.*\.\.)[\w.-]{0,79}$/.test(id) && !/(\.|\.lock)$/.test(id);
}

export function checkRunId(id: string): string {
  if (isRunId(id)) return id;
  throw new UserError(
    `'${id}' cannot be a run's id. Use up to 80 letters, digits, hyphens, underscores and dots, as in todo-api-2.`,
  );
}

/** The id under which `troupe setup` works on a repository. It is no run, and has no history. */
export function getSetupId(repo: string): string {
  return `setup-${createHash('sha256').update(repo).digest('hex').slice(0, 24)}`;
}

export function getSetupsFolder(): string {
  return join(getHomeFolder(), 'setups');
}

export function getRunFolder(id: string): string {
  return join(/^setup-[\da-f]{24}$/.test(id) ? getSetupsFolder() : getRunsFolder(), checkRunId(id));
}

export function getStoreFolder(id: string): string {
  return join(getRunFolder(id), 'store.git');
}

export function getWorkFolder(id: string): string {
  return join(getRunFolder(id), 'work');
}

export async function readTarget(id: string): Promise<Target | undefined> {
  const file = join(getRunFolder(id), 'target.json');
  return existsSync(file) ? JSON.parse(await readFile(file, 'utf8')) : undefined;
}

export async function writeTarget(id: string, target: Target): Promise<void> {
  await writeFileAtomic(join(getRunFolder(id), 'target.json'), JSON.stringify(target, null, 2));
}

/** Returns a run's store without creating or fetching it. */
export function locateStore(
  { id, shared }: Pick<RunSpec, 'id' | 'shared'>,
  machine: MachineSettings,
): Store {
  if (shared && !machine.store.remote) {
    const advice =
      'Set store.remote in $TROUPE_HOME/config.yaml, as on the machine that started it.';
    throw new UserError(`This run is shared through a git remote. ${advice}`);
  }
  return new Store(getStoreFolder(id), id, shared ? machine.store.remote : undefined);
}

/** Opens the store of a run that has started, and fetches what other machines have written. */
export async function openStore(
  run: Pick<RunSpec, 'id' | 'shared' | 'objectFormat'>,
  machine: MachineSettings,
): Promise<Store> {
  const store = locateStore(run, machine);
  if (run.shared) await store.create(run.objectFormat);
  if (!existsSync(store.dir)) {
    throw new UserError(
      `The run's store is not at ${store.dir}. To share runs between homes, set store.remote in each one's config.yaml.`,
    );
  }
  await store.refs.fetch();
  return store;
}
