import { readFileSync, realpathSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { isWithin } from '../../core/paths.ts';
import type { Store } from '../../git/store.ts';

/** A tree's paths, and the text of those files that decide its install. */
export interface Files {
  paths: string[];
  read(path: string): string | undefined;
  /** Returns the id of a file's committed content. */
  getId(path: string): string | undefined;
}

/** `requirements.txt`, `dev-requirements.txt`, `requirements/test.txt` and the like. */
export const requirementsFile: RegExp = /(^|\/)([^/]*requirements[^/]*|requirements\/[^/]+)\.txt$/;

const manifest =
  /(^|\/)(package\.json|pyproject\.toml|setup\.(py|cfg)|Pipfile|go\.(mod|work)|Cargo\.toml|pom\.xml|(build|settings)\.gradle(\.kts)?|[^/]+\.versions\.toml)$/;
const lockfile =
  /(^|\/)(package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|bun\.lockb?|(yarn|Cargo|uv|poetry|pdm|Pipfile)\.lock|go\.sum)$/;
const otherInput =
  /(^|\/)(pnpm-workspace\.yaml|\.npmrc|\.yarnrc(\.yml)?|\.python-version|(GNUm|[Mm])akefile)$/;
const maxFileBytes = 64 * 1024 * 1024;

/** Whether a file declares dependencies. */
export function isManifest(path: string): boolean {
  return manifest.test(path) || requirementsFile.test(path);
}

export function isLockfile(path: string): boolean {
  return lockfile.test(path);
}

export function isInstallInput(path: string): boolean {
  return isManifest(path) || isLockfile(path) || otherInput.test(path);
}

/** The files in which pytest looks for its settings. */
export const pytestSettings = ['pytest.ini', 'pyproject.toml', 'setup.cfg', 'tox.ini'];

/** pytest's settings declare no package, but they show which plugins it needs. */
function isReadForPlan(path: string): boolean {
  return isInstallInput(path) || /(^|\/)(pytest|tox)\.ini$/.test(path);
}

export async function readCommitFiles(store: Store, commit: string): Promise<Files> {
  const entries = await store.listEntries(commit);
  const inputs = await store.readSmallTexts(
    entries.filter(({ path }) => isReadForPlan(path)),
    maxFileBytes,
  );
  const texts = new Map(inputs.map(({ path, text }) => [path, text]));
  const ids = new Map(entries.map(({ path, id }) => [path, id]));
  return {
    paths: [...ids.keys()],
    read: (path) => texts.get(path),
    getId: (path) => ids.get(path),
  };
}

/** Returns the files of a worktree that an agent has changed. `added` may name new manifests. */
export function readWorktreeFiles(dir: string, committed: Files, added: string[]): Files {
  const inputs = new Set(
    [...committed.paths, ...added].filter(
      (path) => isReadForPlan(path) && !path.endsWith('.lockb'),
    ),
  );
  const texts = new Map([...inputs].map((path) => [path, readInside(dir, path)?.toString()]));
  const paths = [...new Set([...committed.paths, ...inputs])].filter(
    (path) => !inputs.has(path) || texts.get(path) !== undefined,
  );
  return { ...committed, read: (path) => texts.get(path), paths };
}

/** Reads a file that a model may have made: nothing outside `root`, and no pipe or device. */
export function readInside(root: string, path: string): Buffer | undefined {
  try {
    const file = realpathSync(join(root, path));
    const stats = statSync(file);
    return isWithin(file, realpathSync(root)) && stats.isFile() && stats.size <= maxFileBytes
      ? readFileSync(file)
      : undefined;
  } catch {
    return undefined;
  }
}
