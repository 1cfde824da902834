import { join } from 'node:path';
import type { Mount } from '../sandbox/sandbox.ts';
import type { Installer } from './installer.ts';
import type { Tree } from './tree.ts';

/** One language's way with dependencies: from a tree's manifests to what must be installed before `command` runs. */
export type Ecosystem = (job: Job) => Need[];

export interface Job {
  tree: Tree;
  installer: Installer;
  command: string;
  /** The shell's private folder, for what a tool must be able to write. */
  scratch: string;
}

export interface Need {
  /** The manifest that it comes from. */
  manifest: string;
  /** If it cannot be met, an essential need fails the command. Any other only adds a note to the output. */
  essential: boolean;
  provide(): Promise<Provision>;
}

/** What a command is given so that it can use an install. */
export interface Provision {
  readable?: string[];
  /** Folders to put in front of PATH. */
  path?: string[];
  env?: Record<string, string>;
  mounts?: Mount[];
  /** A shell command to run first, inside the sandbox. */
  prelude?: string;
  /** The tree's own lockfiles as the install has brought them up to date, by path. */
  lockfiles?: () => Promise<Record<string, string>>;
}

/** One need for all the projects of a language, named for the outermost. None if there is no project. */
export function sharedNeed(
  projects: string[],
  manifestName: string,
  provide: Need['provide'],
): Need[] {
  const [first] = projects;
  return first ? [{ manifest: join(first, manifestName), essential: first === '.', provide }] : [];
}

/** A fault in a manifest, which an agent can fix. */
export class InstallError extends Error {
  override name = 'InstallError';
}

export function foreignSource(manifest: string, source: string): InstallError {
  return new InstallError(
    `${manifest} asks for ${source}, which is not in a package registry. Use a published version.`,
  );
}
