import { randomBytes } from 'node:crypto';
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

/** Where a run's branch goes. Only the machine that started the run has this, so no workflow input can aim a delivery. */
export interface Target {
  version: 1;
  repo: string;
  /** troupe made the repository, and checks the branch out in it. */
  isNew: boolean;
  /** The user's commit that the run started from; null in a repository with no commits. */
  head: string | null;
  /** The commit in the store that stands for it. */
  base: string;
  /** The store holds their files in their place. */
  submodules: TreeEntry[];
  /** Where the run's settings were read, and the flags that changed them, so that `retry` can read them afresh. */
  project: { root: string; choice: Choice };
  /** The latest delivery; `tip` is the commit in the store that it was made from. */
  delivered: { branch: string; commit: string; tip: string } | null;
}

export function getRunsFolder(): string {
  return join(getHomeFolder(), 'runs');
}

const fillers = new Set([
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

/** A few words of the requirement, and a random ending. */
export function createRunId(requirement: string): string {
  const words =
    getFirstLine(requirement, 200)
      .normalize('NFKD')
      .replaceAll(/\p{M}/gu, '')
      .toLowerCase()
      .match(/[a-z0-9]+/g) ?? [];
  const slug = words
    .filter(isTelling)
    .slice(0, 3)
    .map((word) => word.slice(0, 14))
    .join('-');
  return `${slug || 'run'}-${randomBytes(2).toString('hex')}`;
}

/** A long word with digits in it may be a key, which no mask would find once it is cut short. */
function isTelling(word: string): boolean {
  return !fillers.has(word) && !(word.length > 10 && /\d/.test(word));
}

/** An id names a folder, a branch and a task queue. */
export function isRunId(id: string): boolean {
  return /^[A-Za-z0-9](?!.*\.\.)[\w.-]{0,79}$/.test(id) && !/(\.|\.lock)$/.test(id);
}

export function checkRunId(id: string): string {
  if (isRunId(id)) return id;
  throw new UserError(
    `'${id}' cannot be a run's id. Use up to 80 letters, digits, hyphens, underscores and dots, as in todo-api-2.`,
  );
}

export function getRunFolder(id: string): string {
  return join(getRunsFolder(), checkRunId(id));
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

/** The store of a run that has been started, here or elsewhere, brought up to date. */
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
