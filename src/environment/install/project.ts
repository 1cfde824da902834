import { posix } from 'node:path';
import type { CiStep } from '../ci.ts';
import { quote, toExports } from '../shell-words.ts';
import type { Folder, Input } from './folder.ts';
import type { Tool } from './tools.ts';

/** How one project of a repository is installed. Its commands are shell lines, run in `dir`. */
export interface Project {
  /** Tells it from the repository's other projects, as in `node packages/web`. */
  id: string;
  dir: string;
  /** The package managers to fetch for it. */
  tools?: Tool[];
  /** Sets PATH and variables before each command. It runs in the repository's root. */
  activate?: string;
  /** Runs before the other commands, and is not worth showing. */
  prepare?: string;
  commands: string[];
  /** Replaces `commands` if there is an earlier install to build on, or the manifests have changed. */
  update?: string[];
  /** Tried if the install fails. */
  fallback?: string[];
  /** Fills compilers' caches in the shared install, without running the repository's code. */
  precompile?: string;
  /** Brings the lockfile in line with the manifests. */
  lock?: string;
  /** The files, or parts of them, on which the installed packages depend. */
  inputs: Input[];
  /** A command that prints the toolchain's version, if the installed packages depend on it. */
  version?: string;
  /** The install runs or copies the repository's own code, so other repositories cannot share it. */
  usesOwnCode?: boolean;
  /** It holds the tools of one of CI's checks, in an environment of their own. */
  isForCheck?: boolean;
  /** The command may well do without it, and so runs even if the install fails. */
  isOptional?: boolean;
  /** What the install makes from the source code: it is made again in a checkout whose inputs differ. */
  rebuild?: { commands: string[]; readInputs(top: Folder): unknown };
  /** The build tool downloads what it lacks into HOME, and writes only build output into the tree. */
  fetchesItself?: boolean;
  /** The one folder of that output that is kept, since `precompile` fills it. */
  output?: string;
}

/** One language's package managers. */
export interface Ecosystem {
  /** The words that show that a command uses it. */
  words: RegExp;
  /** The folder that, if the user grants it, takes the place of the install. */
  grantedFolder?: string;
  /** Returns the folders of the projects that a command in `folder` uses. */
  findRoots(folder: Folder): Folder[];
  /** `command` holds the scripts that it calls. `jobs` are the CI steps of the starting commit. */
  plan(root: Folder, command: string, jobs: CiStep[][]): Project | Project[];
}

/** Lists the files that a build may read. */
export function listSources(top: Folder): Input[] {
  return top.listInputs(/(?<!\.md)$/);
}

export function hasInput({ inputs }: Project, path: string): boolean {
  return inputs.some(([input]) => input === path);
}

/** Returns a CI step as a command for `dir`, with its variables. */
export function toCommand({ command, dir: own, env }: CiStep, dir: string): string {
  return inFolder(posix.relative(dir, own), [...toExports(env), command].join(' && '));
}

export function inFolder(dir: string, command: string): string {
  return dir === '' || dir === '.' ? command : `cd ./${quote(dir)} && { ${command}; }`;
}

/** Lets a command change the lockfile and build on what is installed, as it would outside CI. */
export function allowUpdates(command: string): string {
  return command
    .replace(/\b(p?npm|bun) (ci|clean-install)\b/, '$1 install')
    .replaceAll(/ --(frozen-lockfile|immutable(-cache)?|locked|frozen)(=true)?(?=[ ;]|$)/g, '');
}
