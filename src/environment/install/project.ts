import { posix } from 'node:path';
import type { CiStep } from '../ci.ts';
import type { Files } from './manifests.ts';

/** How one project of a repository is installed. Its commands are shell lines, run in `dir`. */
export interface Project {
  /** Tells it from the repository's other projects, as in `node packages/web`. */
  id: string;
  dir: string;
  /** The package managers to fetch for it. */
  tools: Tool[];
  /** Sets PATH and variables before each command. It runs in the repository's root. */
  activate?: string;
  /** Runs before the other commands, and is not worth showing. */
  prepare?: string;
  commands: string[];
  /** Tried if `commands` fail. */
  fallback?: string[];
  /**
   * Compiles the dependencies in the shared install, without running the repository's code. It may
   * fail. `output` is the folder of the checkout that it fills.
   */
  precompile?: { command: string; output?: string };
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
  /** What the install makes from the source code: it is made again in a checkout whose `inputs` differ. */
  rebuild?: { commands: string[]; inputs: unknown };
  /** The build tool downloads what it lacks, and writes only build output into the tree. */
  fetchesItself?: boolean;
}

export type Input = [path: string, content: unknown];

/** A package manager, and the command that installs it in `./bin`. */
export interface Tool {
  name: string;
  install: string;
}

export interface PlanContext {
  files: Files;
  /** The CI steps of the starting commit, by job. */
  jobs: CiStep[][];
  /** The command that needs the project, with the scripts that it calls. */
  command: string;
  /** There is an earlier install to build on, or an agent has changed the manifests. */
  isUpdate: boolean;
}

/** One language's package managers. */
export interface Ecosystem {
  /** The words that show that a command uses it. */
  words: RegExp;
  /** The folder that, if the user grants it, takes the place of the install. */
  grantedFolder?: string;
  /** Returns the folders of the projects that a command in `dir` uses. */
  findProjects(files: Files, dir: string): string[];
  plan(dir: string, context: PlanContext): Project[];
  /** Returns the package managers that a command names and the machine lacks. */
  findTools?(command: string): Tool[];
}

/** Returns `dir` and the folders above it that hold one of these files, innermost first. */
export function findEnclosing(files: Files, dir: string, ...names: string[]): string[] {
  const own = names.some((name) => files.paths.includes(posix.join(dir, name))) ? [dir] : [];
  return dir === '.' ? own : [...own, ...findEnclosing(files, posix.dirname(dir), ...names)];
}

/** Returns the files under `dir` whose path from there matches, each with its content or its id. */
export function listInputs(files: Files, dir: string, pattern: RegExp): Input[] {
  const prefix = dir === '.' ? '' : `${dir}/`;
  const paths = files.paths.filter(
    (path) => path.startsWith(prefix) && pattern.test(path.slice(prefix.length)),
  );
  return paths.sort().map((path) => [path, files.read(path) ?? files.getId(path)]);
}

/** Returns a CI step as a command for `dir`, with its variables. */
export function toCommand({ command, dir: own, env }: CiStep, dir: string): string {
  return inFolder(posix.relative(dir, own), [...toExports(env), command].join(' && '));
}

export function inFolder(dir: string, command: string): string {
  return dir === '' || dir === '.' ? command : `cd ./${quote(dir)} && { ${command}; }`;
}

export function toExports(env: Record<string, string>): string[] {
  return Object.entries(env).map(([name, value]) => `export ${name}=${quote(value)}`);
}

/** Quotes any text, line breaks and all, as one shell word. */
export function quote(text: string): string {
  return /^[\w./=:@+-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
}

/** Lets a command change the lockfile and build on what is installed, as it would outside CI. */
export function allowUpdates(command: string): string {
  return command
    .replace(/\b(npm|bun) (ci|clean-install)\b/, '$1 install')
    .replaceAll(/ --(frozen-lockfile|immutable(-cache)?|locked|frozen)(=true)?(?=[ ;]|$)/g, '');
}
