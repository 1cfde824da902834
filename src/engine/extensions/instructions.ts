import { posix } from 'node:path';
import picomatch from 'picomatch';
import { type Tool, ToolError } from '../../agents/tools/tool.ts';
import { isObject, parseJson } from '../../core/json.ts';
import { isSecretFile } from '../../core/secrets.ts';
import { formatCodeBlock, joinParagraphs, truncate } from '../../core/text.ts';
import { type Store, symlinkMode, type TreeEntry } from '../../git/store.ts';
import { toParts } from '../../models/message.ts';
import { isFixtureOrVendored } from '../../verify/runners/layout.ts';
import { splitFrontMatter } from './front-matter.ts';

/** One of the repository's instruction files, or a file that one imports. */
interface Instruction {
  path: string;
  text: string;
}

/** An instruction file with its imports. Without `appliesTo`, it applies to all work. */
export interface InstructionSet {
  files: Instruction[];
  appliesTo?: (path: string) => boolean;
}

const instructionFile =
  /^(.*\/)??(?:AGENTS(?:\.override)?\.md|(?:\.claude\/)?CLAUDE\.md|\.claude\/rules\/.*\.md)$/;
const codeSpans = /^ {0,3}(`{3,}|~{3,})[\s\S]*?^ {0,3}\1|`[^`\n]*`/gm;
const importMention = /(?<=^|[\s(])@([^\s)]+)/g;
const maxImportDepth = 4;
const maxFiles = 200;
const maxFileBytes = 500_000;
const maxLength = 32_000;

/**
 * Reads the instructions as they were at `commit`, so that no agent can write some for those that
 * follow it. Imports and links are looked up in git, and so never lead out of the repository.
 */
export async function readInstructions(store: Store, commit: string): Promise<InstructionSet[]> {
  const all = await store.listEntries(commit);
  const found = all.filter(
    ({ path }) => instructionFile.test(path) && !isFixtureOrVendored(getFolder(path)),
  );
  if (found.length === 0) return [];
  const entries = new Map(all.map((entry) => [entry.path, entry]));

  async function read(
    entry: TreeEntry | undefined,
    depth: number,
    seen: Set<string>,
  ): Promise<Instruction[]> {
    if (!entry || depth > maxImportDepth || seen.has(entry.path) || isSecretFile(entry.path))
      return [];
    const { path } = entry;
    seen.add(path);
    const findBeside = (name: string): TreeEntry | undefined =>
      name.startsWith('/') ? undefined : entries.get(posix.join(posix.dirname(path), name));
    if (entry.mode === symlinkMode)
      return read(findBeside(await store.readText(entry.id)), depth, seen);

    const [{ text } = { text: '' }] = await store.readSmallTexts([entry], maxFileBytes);
    const files = text.trim() ? [{ path, text }] : [];
    for (const [, name = ''] of text.replaceAll(codeSpans, '').matchAll(importMention)) {
      const imported = findBeside(name) ?? findBeside(name.replace(/[.,;:!?]+$/, ''));
      files.push(...(await read(imported, depth + 1, seen)));
    }
    return files;
  }

  const isOverridden = ({ path }: TreeEntry): boolean =>
    path.endsWith('AGENTS.md') && entries.has(path.replace(/md$/, 'override.md'));
  const outermostFirst = found
    .filter((entry) => !isOverridden(entry))
    .sort((a, b) => getFolder(a.path).length - getFolder(b.path).length);
  return Promise.all(
    outermostFirst.slice(0, maxFiles).map(async (entry) => {
      const files = await read(entry, 0, new Set());
      return { files, appliesTo: createScope(entry.path, files[0]?.text ?? '') };
    }),
  );
}

/** Gives one agent each instruction once: at the start, or when it first touches a file that one applies to. */
export class InstructionFeed {
  private readonly shown = new Set<string>();

  constructor(private readonly sets: InstructionSet[]) {}

  /** The instructions for all work. It begins a new conversation, in which nothing has been shown yet. */
  quoteGeneral(budget: number): string {
    this.shown.clear();
    return this.quote(({ appliesTo }) => !appliesTo, budget);
  }

  /** The instructions for these files that have not been shown. */
  quoteFor(paths: string[], budget: number = maxLength): string {
    return this.quote(({ appliesTo }) => appliesTo !== undefined && paths.some(appliesTo), budget);
  }

  /** The same tool, which adds the instructions for its `path` to its result. */
  wrapTool(tool: Tool): Tool {
    if (tool.effect === 'external' || this.sets.every(({ appliesTo }) => !appliesTo)) return tool;
    return {
      ...tool,
      parse: (text) => {
        const call = tool.parse(text);
        const args = parseJson(text);
        const paths =
          isObject(args) && typeof args.path === 'string' ? [posix.normalize(args.path)] : [];
        return {
          ...call,
          run: async (context) => {
            const result = await call.run(context);
            const unseen = this.quoteFor(paths);
            if (!unseen) return result;
            if (tool.effect !== 'writes') return [...result, ...toParts(unseen)];
            // An error, so that a `submit` in the same reply waits until the model has read them.
            throw new ToolError(
              `${paths[0]} was written. Check it against these instructions:\n${unseen}`,
            );
          },
        };
      },
    };
  }

  private quote(isWanted: (set: InstructionSet) => boolean, budget: number): string {
    // One file is often a link to another, or a copy of it.
    const files = this.sets
      .filter(isWanted)
      .flatMap((set) => set.files)
      .filter(({ text }) => !this.shown.has(text) && this.shown.add(text));
    const room = Math.min(maxLength, budget);
    const total = files.reduce((length, { text }) => length + text.length, 0);
    const share = (text: string): number =>
      total <= room ? room : Math.max(room / files.length, (room * text.length) / total);
    return joinParagraphs(
      ...files.map(
        ({ path, text }) =>
          `# The repository's instructions (${path})\n${formatCodeBlock(truncate(text, share(text)))}`,
      ),
    );
  }
}

/** The folder that an instruction file speaks for, with its closing slash; empty for the root. */
function getFolder(path: string): string {
  return instructionFile.exec(path)?.[1] ?? '';
}

/** A rule may narrow its folder to the globs under `paths:`. */
function createScope(path: string, text: string): InstructionSet['appliesTo'] {
  const folder = getFolder(path);
  const { paths = [] } = path.includes('.claude/rules/') ? splitFrontMatter(text).fields : {};
  const globs = (typeof paths === 'string' ? paths.split(/,(?![^{]*\})/) : [paths].flat())
    .map((glob) => String(glob ?? '').trim())
    .filter(Boolean)
    .map((glob) => (glob.includes('/') ? glob : `**/${glob}`));
  if (!folder && globs.length === 0) return undefined;
  const matches = picomatch(globs.length > 0 ? globs : '**', { dot: true });
  return (file) => file.startsWith(folder) && matches(file.slice(folder.length));
}
