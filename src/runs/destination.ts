import { accessSync, constants, existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { UserError } from '../core/errors.ts';
import { packageRoot } from '../core/paths.ts';
import { findRepository, type Repository } from '../git/repository.ts';

/** An existing repository, or the folder for a new one. */
export type Destination = { repository: Repository } | { newAt: string };

export interface DestinationOptions {
  /** The folder that the user works in. Relative paths start there. */
  folder: string;
  /** The repository to work on; by default the one around `folder`. */
  repo?: string;
  /** Where to make a new repository. */
  newRepo?: string;
}

export async function findDestination(
  { folder, repo, newRepo }: DestinationOptions,
  id: string,
): Promise<Destination> {
  if (newRepo !== undefined) return checkNewDestination(folder, newRepo);
  if (repo !== undefined) {
    const path = resolve(folder, repo);
    const repository = isFolder(path) && (await findRepository(path));
    if (repository) return { repository };
    throw new UserError(
      `${repo} is not a git repository. To start one there, use --new in place of --repo.`,
    );
  }
  const repository = await findRepository(folder);
  if (repository?.root === realpathSync(packageRoot))
    return checkNewDestination(folder, join(repository.root, 'workspace', id));
  return repository ? { repository } : checkNewDestination(folder, join('workspace', id));
}

/** Checks that a new repository can be made at `path`, which may be relative to `folder`. */
export function checkNewDestination(folder: string, path: string): Destination {
  const newAt = resolve(folder, path);
  if (existsSync(newAt) && (!isFolder(newAt) || readdirSync(newAt).length > 0)) {
    throw new UserError(
      `${path} is not an empty folder, so no new repository can go there. Choose another, or use --repo to work on it.`,
    );
  }
  const parent = findNearestExisting(newAt);
  if (!isWritableFolder(parent)) {
    throw new UserError(
      `Cannot make ${newAt}: ${parent} is not a folder that you may write to. Choose a folder with --new DIR.`,
    );
  }
  return { newAt };
}

// These two take paths that people type. `statSync` alone would throw on one that leads through a
// file, or is too long.

export function isFile(path: string): boolean {
  return existsSync(path) && statSync(path).isFile();
}

export function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}

function findNearestExisting(path: string): string {
  return existsSync(path) ? path : findNearestExisting(dirname(path));
}

function isWritableFolder(path: string): boolean {
  try {
    accessSync(path, constants.W_OK);
    return isFolder(path);
  } catch {
    return false;
  }
}
