import { randomBytes, randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, open, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { decodeText } from '../core/text-file.ts';
import { BatchProcess } from './batch-process.ts';
import {
  type Change,
  GitError,
  type GitOptions,
  parseBlobs,
  parseChanges,
  parseListing,
  runStoreGit,
  splitFields,
  type TreeEntry,
} from './git.ts';
import { LooseObjects } from './loose-objects.ts';
import { Refs } from './refs.ts';

export type { Change, TreeEntry };

/**
 * The author and date of the store's commits. They are fixed, so that a retry makes the same
 * commit. Delivery sets the real ones.
 */
const identity = 'troupe <troupe@localhost> 946684800 +0000';

export const symlinkMode = '120000';
export const submoduleMode = '160000';

/** One run's private git repository: its code, documents, test reports and journals. */
export class Store {
  readonly refs: Refs;
  private readonly objects: LooseObjects;
  private readonly reader: BatchProcess;
  private readonly listings = new LruCache<TreeEntry[]>(4);
  private readonly comparisons = new LruCache<Change[]>(64);
  private readonly trees = new Map<string, string>();
  private readonly texts = new Map<string, string>();

  constructor(
    readonly dir: string,
    runId: string,
    remote?: string,
  ) {
    this.refs = new Refs(dir, runId, remote, (name) => this.resolve(name));
    this.objects = new LooseObjects(dir);
    this.reader = new BatchProcess(dir, ['cat-file', '--batch-command', '-z']);
  }

  create(objectFormat: string): Promise<void> {
    return createStore(this.dir, objectFormat);
  }

  async git(args: string[], options?: GitOptions): Promise<string> {
    return (await runStoreGit(this.dir, args, options)).toString().replace(/\n$/, '');
  }

  async writeBlob(content: string | Buffer): Promise<string> {
    return this.objects.write('blob', content);
  }

  /** Stores a text for later stages, on whichever machine they run. */
  async saveText(text: string): Promise<string> {
    const id = await this.writeBlob(text);
    await this.refs.keep(id);
    this.texts.set(id, text);
    return id;
  }

  async readText(id: string): Promise<string> {
    const text = this.texts.get(id) ?? toText((await this.readBlobs([id]))[0]);
    if (text === undefined) throw new Error(`The run's store is missing the object ${id}`);
    this.texts.set(id, text);
    return text;
  }

  /** Reads the entries that are text files of at most `maxBytes`. */
  async readSmallTexts(
    entries: TreeEntry[],
    maxBytes: number,
  ): Promise<(TreeEntry & { text: string })[]> {
    const files = entries.filter((entry) => entry.mode !== symlinkMode);
    const unread = files.map((entry) => entry.id).filter((id) => !this.texts.has(id));
    for (const [id, blob] of await this.readSmallBlobs(unread, maxBytes)) {
      if (!blob.includes(0)) this.texts.set(id, decodeText(blob));
    }
    return files.flatMap((entry) => {
      const text = this.texts.get(entry.id);
      // The cache also holds texts that were read without a size limit.
      const fits =
        text !== undefined && Buffer.byteLength(text) <= maxBytes && !text.includes('\0');
      return fits ? [{ ...entry, text }] : [];
    });
  }

  /** Returns the size in bytes of each blob, by id. */
  async readSizes(ids: string[]): Promise<Map<string, number>> {
    if (ids.length === 0) return new Map();
    const lines = (await this.readObjects('info', ids)).toString().split('\n');
    return new Map(ids.map((id, index) => [id, Number(lines[index]?.split(' ')[2])]));
  }

  /** Reads the blobs of at most `maxBytes`, by id. */
  async readSmallBlobs(ids: string[], maxBytes: number): Promise<Map<string, Buffer>> {
    const sizes = await this.readSizes(ids);
    const small = ids.filter((id) => (sizes.get(id) ?? Infinity) <= maxBytes);
    const blobs = await this.readBlobs(small);
    return new Map(blobs.flatMap((blob, index) => (blob ? [[small[index] as string, blob]] : [])));
  }

  /** Reads blobs by id or by `TREE:PATH`. A missing one is undefined. */
  async readBlobs(names: string[]): Promise<(Buffer | undefined)[]> {
    if (names.length === 0) return [];
    return parseBlobs(await this.readObjects('contents', names), names);
  }

  /** Asks last for an object that cannot exist, since git's answer to that marks the end. */
  private async readObjects(part: 'info' | 'contents', names: string[]): Promise<Buffer> {
    const end = randomBytes(32).toString('hex');
    const input = [...names, end].map((name) => `${part} ${name}\0`).join('');
    return this.reader.request(input, `${end} missing\n`);
  }

  async readFile(treeish: string, path: string): Promise<string | undefined> {
    return toText((await this.readBlobs([`${treeish}:${path}`]))[0]);
  }

  /** Returns the id of the object that git knows by this name. */
  private async resolve(name: string): Promise<string | undefined> {
    const answer = (await this.readObjects('info', [name])).toString();
    return /^([0-9a-f]+) \w+ \d+\n$/.exec(answer)?.[1];
  }

  async getTree(commit: string): Promise<string> {
    const tree = this.trees.get(commit) ?? (await this.resolve(`${commit}^{tree}`));
    if (!tree) throw new GitError(`The run's store is missing the commit ${commit}`);
    this.trees.set(commit, tree);
    return tree;
  }

  async commit(tree: string, parents: string[], message: string): Promise<string> {
    const headers = [
      `tree ${tree}`,
      ...parents.map((parent) => `parent ${parent}`),
      `author ${identity}`,
      `committer ${identity}`,
    ];
    const commit = this.objects.write('commit', `${headers.join('\n')}\n\n${message}`);
    this.trees.set(commit, tree);
    return commit;
  }

  listEntries(treeish: string): Promise<TreeEntry[]> {
    const tree = this.trees.get(treeish) ?? treeish;
    return this.listings.get(tree, async () =>
      parseListing(await this.git(['ls-tree', '-r', '-z', '--end-of-options', tree])),
    );
  }

  async listFiles(treeish: string): Promise<string[]> {
    return (await this.listEntries(treeish)).map((entry) => entry.path);
  }

  async listChanges(from: string, to: string): Promise<Change[]> {
    const trees = [from, to].map((treeish) => this.trees.get(treeish) ?? treeish);
    if (trees[0] === trees[1]) return [];
    const args = ['diff-tree', '-r', '-z', '--no-renames', '--end-of-options', ...trees];
    return [
      ...(await this.comparisons.get(trees.join(), async () => parseChanges(await this.git(args)))),
    ];
  }

  diff(from: string, to: string, paths: string[] = []): Promise<string> {
    const settings = ['-c', 'core.quotePath=false', '--literal-pathspecs'];
    return this.git([
      ...settings,
      'diff-tree',
      '-p',
      '-M',
      '--end-of-options',
      from,
      to,
      '--',
      ...paths,
    ]);
  }

  /** A diff for `git apply`: byte for byte, with binary files and those in other encodings. */
  createPatch(from: string, to: string): Promise<Buffer> {
    return runStoreGit(this.dir, [
      '-c',
      'core.quotePath=false',
      'diff-tree',
      '--binary',
      '-M',
      '--end-of-options',
      from,
      to,
    ]);
  }

  /** Returns the tree with the entries of `remove` removed, and then those of `put` added. */
  async editTree(treeish: string, remove: TreeEntry[], put: TreeEntry[]): Promise<string> {
    const env = { GIT_INDEX_FILE: join(this.dir, `index-${randomUUID()}`) };
    const lines = [...remove.map((entry) => ({ ...entry, mode: '0' })), ...put].map(
      ({ mode, id, path }) => `${mode} ${id}\t${path}\0`,
    );
    try {
      await this.git(['read-tree', '--end-of-options', treeish], { env });
      await this.git(['update-index', '--replace', '-z', '--index-info'], {
        env,
        input: lines.join(''),
      });
      return await this.git(['write-tree'], { env });
    } finally {
      await rm(env.GIT_INDEX_FILE, { force: true });
    }
  }

  /** Merges two commits. If there are conflicts, the tree holds conflict markers. */
  async merge(ours: string, theirs: string): Promise<{ tree: string; conflicts: string[] }> {
    const args = [
      'merge-tree',
      '--write-tree',
      '--name-only',
      '--no-messages',
      '-z',
      '--end-of-options',
      ours,
      theirs,
    ];
    const [tree, ...conflicts] = splitFields(await this.git(args, { allow: [1] }));
    if (!tree) throw new Error(`git could not merge ${theirs} into ${ours}`);
    return { tree, conflicts };
  }
}

function toText(blob: Buffer | undefined): string | undefined {
  return blob && decodeText(blob);
}

/** What installs and test runs leave behind. It is never committed, whatever `.gitignore` says. */
const alwaysIgnored = [
  'node_modules',
  '__pycache__/',
  '*.pyc',
  '.pytest_cache/',
  '*.egg-info/',
  '.venv',
  '.coverage',
  '/target/',
  '.DS_Store',
];

/** Creates the store atomically. Safe to repeat, and to call from two processes at once. */
async function createStore(dir: string, objectFormat: string): Promise<void> {
  if (existsSync(dir)) return;
  const temporary = `${dir}-${randomUUID()}`;
  const env = { GIT_DEFAULT_REF_FORMAT: 'files' };
  try {
    await mkdir(join(temporary, 'info'), { recursive: true, mode: 0o700 });
    await writeFile(join(temporary, 'info', 'exclude'), alwaysIgnored.join('\n'));
    await runStoreGit(
      temporary,
      ['init', '--bare', '--template=', `--object-format=${objectFormat}`],
      {
        env,
      },
    );
    for (const name of ['HEAD', 'config', 'info/exclude']) await syncToDisk(join(temporary, name));
    await rename(temporary, dir);
  } catch (error) {
    await rm(temporary, { recursive: true, force: true });
    if (!existsSync(dir)) throw error;
  }
}

async function syncToDisk(path: string): Promise<void> {
  const file = await open(path, 'r+');
  await file.sync().finally(() => file.close());
}

/** Caches the most recently used values. A load that fails is not cached. */
class LruCache<Answer> {
  private readonly entries = new Map<string, Promise<Answer>>();

  constructor(private readonly maxSize: number) {}

  get(key: string, load: () => Promise<Answer>): Promise<Answer> {
    const value = this.entries.get(key) ?? load();
    this.entries.delete(key);
    this.entries.set(key, value);
    for (const old of [...this.entries.keys()].slice(0, -this.maxSize)) this.entries.delete(old);
    value.catch(() => this.entries.delete(key));
    return value;
  }
}
