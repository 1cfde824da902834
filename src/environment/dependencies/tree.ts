import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { getErrorMessage } from '../../core/errors.ts';
import { isWithin } from '../../core/paths.ts';
import { InstallError } from './ecosystem.ts';
import { isManifest } from './manifests.ts';

type Parser = (text: string) => unknown;

const largestFileBytes = 64 * 1024 * 1024;
const deepestProject = 3;
/** Folders whose manifests are specimens, or someone else's. */
const specimenFolders = [
  'examples?',
  'samples?',
  '_*fixtures?_*',
  'templates?',
  'testdata',
  'docs?',
  'vendor',
  'third_party',
  'node_modules',
  'bench(es|marks?)?',
  'fuzz',
  'tests?/[^/]+',
  '\\.[^/]+',
];
const notAProject = new RegExp(`(^|/)(${specimenFolders.join('|')})(/|$)`);

/** A worktree's manifests. A model may have written any of them, so nothing here reads outside the worktree. */
export class Tree {
  readonly manifests: string[];

  constructor(
    readonly dir: string,
    listed: string[],
    private readonly repo: string | undefined,
  ) {
    const paths = new Set([...readdirSync(dir).filter(isManifest), ...listed]);
    this.manifests = [...paths].filter((path) => existsSync(join(dir, path))).sort();
  }

  /** The folders that hold a manifest of this name, outermost first. The root is `.`. */
  foldersWith(name: string): string[] {
    return this.manifests
      .filter((path) => basename(path) === name)
      .map(dirname)
      .sort((a, b) => depth(a) - depth(b));
  }

  /** Those of them that are worth installing for. */
  projectsWith(name: string): string[] {
    return this.foldersWith(name).filter(isProjectFolder);
  }

  read(path: string): string | undefined {
    return textOf(readInside(this.dir, path));
  }

  /** The file as `parser` reads it; undefined if it is absent. */
  parse(path: string, parser: Parser): unknown {
    return parsed(path, this.read(path), parser);
  }

  /** The file as it is in the user's own checkout, where no model can have written it. */
  usersCopy(path: string): Buffer | undefined {
    return this.repo === undefined ? undefined : readInside(this.repo, path);
  }

  parseUsersCopy(path: string, parser: Parser): unknown {
    return parsed(path, textOf(this.usersCopy(path)), parser);
  }

  /** Whether an HTTPS address in a manifest is the user's choice: their own copy of the file has it too, to the last letter. */
  vouchesFor(path: string, address: string): boolean {
    return this.usersAddresses(path).has(address);
  }

  usersAddresses(path: string): Set<string> {
    return new Set(textOf(this.usersCopy(path))?.match(/https:\/\/[^\s"'<>,)}]+/g));
  }
}

export function isProjectFolder(folder: string): boolean {
  return depth(folder) <= deepestProject && !notAProject.test(folder);
}

/** Leaves out each folder that lies inside another. */
export function outermost(folders: string[]): string[] {
  return folders.filter(
    (folder) =>
      !folders.some((other) => other !== folder && (other === '.' || isWithin(folder, other))),
  );
}

function depth(folder: string): number {
  return folder === '.' ? 0 : folder.split('/').length;
}

function parsed(path: string, text: string | undefined, parser: Parser): unknown {
  try {
    return text === undefined ? undefined : (parser(text) ?? {});
  } catch (error) {
    throw new InstallError(`${path} cannot be read: ${getErrorMessage(error)}`);
  }
}

function readInside(root: string, path: string): Buffer | undefined {
  const file = join(root, path);
  if (
    !existsSync(file) ||
    !isWithin(file, join(root)) ||
    !isWithin(realpathSync(file), realpathSync(root))
  )
    return undefined;
  const stats = statSync(file);
  if (stats.size > largestFileBytes) throw new InstallError(`${path} is larger than 64 MB.`);
  return stats.isFile() ? readFileSync(file) : undefined;
}

function textOf(bytes: Buffer | undefined): string | undefined {
  return bytes && new TextDecoder().decode(bytes);
}
