import { posix } from 'node:path';
import { readInside } from '../../core/disk.ts';
import type { Store } from '../../git/store.ts';
import { isInstallInput } from './manifests.ts';

export type Input = [path: string, content: unknown];

/** A tree's files by path. Only those that decide its install have a text, and only committed ones an id. */
type Files = Map<string, { id?: string | undefined; text?: string | undefined }>;

const maxFileBytes = 64 * 1024 * 1024;

/** One folder of a commit or a worktree, from which installs are planned. */
export class Folder {
  constructor(
    private readonly files: Files,
    readonly dir: string = '.',
  ) {}

  /** Returns the top folder of a commit. */
  static async read(store: Store, commit: string): Promise<Folder> {
    const entries = await store.listEntries(commit);
    const wanted = entries.filter(({ path }) => isReadForPlan(path));
    const texts = await store.readSmallTexts(wanted, maxFileBytes);
    const files: Files = new Map(entries.map(({ path, id }) => [path, { id }]));
    for (const { path, text } of texts) files.set(path, { ...files.get(path), text });
    return new Folder(files);
  }

  /** Returns the top folder of a worktree that an agent has changed. `added` may name new manifests. */
  withChanges(worktree: string, added: string[]): Folder {
    const files = new Map(this.files);
    for (const path of new Set([...files.keys(), ...added].filter(isReadForPlan))) {
      const text = readInside(worktree, path)?.toString();
      if (text === undefined) files.delete(path);
      else files.set(path, { ...files.get(path), text });
    }
    return new Folder(files);
  }

  get top(): Folder {
    return new Folder(this.files);
  }

  /** Returns the path from the top. */
  toPath(name: string): string {
    return posix.join(this.dir, name);
  }

  open(name: string): Folder {
    return new Folder(this.files, this.toPath(name).replace(/\/$/, ''));
  }

  has(name: string): boolean {
    return this.files.has(this.toPath(name));
  }

  /** Returns the text of a file that decides the install, or '' if there is none. */
  read(name: string): string {
    return this.files.get(this.toPath(name))?.text ?? '';
  }

  /** Lists the files at any depth whose path from here matches. */
  list(pattern: RegExp): string[] {
    const prefix = this.dir === '.' ? '' : `${this.dir}/`;
    const inside = [...this.files.keys()].filter((path) => path.startsWith(prefix));
    return inside.map((path) => path.slice(prefix.length)).filter((name) => pattern.test(name));
  }

  /** Returns the same files as `list`, each with its content or its id. */
  listInputs(pattern: RegExp): Input[] {
    return this.list(pattern).sort().map(this.toInput, this);
  }

  toInput(name: string): Input {
    const file = this.files.get(this.toPath(name));
    return [this.toPath(name), file?.text ?? file?.id];
  }

  /** Returns this folder and those above it that hold one of these files, innermost first. */
  findEnclosing(...names: string[]): Folder[] {
    const own = names.some((name) => this.has(name)) ? [this] : [];
    return this.dir === '.' ? own : [...own, ...this.open('..').findEnclosing(...names)];
  }
}

/** pytest's settings declare no package, but they show which plugins it needs. */
function isReadForPlan(path: string): boolean {
  return (
    (isInstallInput(path) && !path.endsWith('.lockb')) || /(^|\/)(pytest|tox)\.ini$/.test(path)
  );
}
