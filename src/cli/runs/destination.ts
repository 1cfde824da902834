import { accessSync, constants, existsSync, readdirSync, realpathSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { UserError } from '../../core/errors.ts';
import { packageRoot } from '../../core/paths.ts';
import { findRepository, type Repository } from '../../git/repository.ts';
import { isFolder } from '../file-kinds.ts';
import type { RunFlags } from './flags.ts';

/** An existing repository, or the folder for a new one. */
export type Destination = { repository: Repository } | { newAt: string };

export async function destinationOf(flags: RunFlags, id: string): Promise<Destination> {
  if (flags.new !== undefined) return newRepositoryAt(flags.new);
  if (flags.repo !== undefined) {
    const repository = isFolder(flags.repo) && (await findRepository(flags.repo));
    if (!repository)
      throw new UserError(
        `${flags.repo} is not a git repository. To start one there, use --new in place of --repo.`,
      );
    return { repository };
  }
  const repository = await findRepository(process.cwd());
  if (repository?.root === realpathSync(packageRoot))
    return newRepositoryAt(join(repository.root, 'workspace', id));
  return repository ? { repository } : newRepositoryAt(join('workspace', id));
}

export function newRepositoryAt(dir: string): Destination {
  if (existsSync(dir) && (!isFolder(dir) || readdirSync(dir).length > 0)) {
    throw new UserError(
      `${dir} is not an empty folder, so no new repository can go there. Choose another, or use --repo to work on it.`,
    );
  }
  const newAt = resolve(dir);
  const parent = nearestExisting(newAt);
  if (!isWritableFolder(parent)) {
    throw new UserError(
      `Cannot make ${newAt}: ${parent} is not a folder that you may write to. Choose a place with --new DIR.`,
    );
  }
  return { newAt };
}

function nearestExisting(path: string): string {
  return existsSync(path) ? path : nearestExisting(dirname(path));
}

function isWritableFolder(path: string): boolean {
  try {
    accessSync(path, constants.W_OK);
    return isFolder(path);
  } catch {
    return false;
  }
}
