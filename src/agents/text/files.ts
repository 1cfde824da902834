import { type Block, blocksOf } from './blocks.ts';
import { type Change, isPatch, readPatch, textOf } from './edits.ts';
import { elisionIn } from './elision.ts';
import { filePath, isShell, namingOf } from './paths.ts';

export interface FileReading {
  /** Empty if there is a problem: half a change is worse than none. */
  changes: Change[];
  /** What to tell the model. */
  problem?: string;
  /** Blocks of code that were given no path. */
  unnamed: Block[];
}

/** Reads the files in a reply. `shown` is what the model has seen of the project. */
export function readFiles(text: string, shown: string): FileReading {
  const blocks = withLabelsJoined(blocksOf(text));
  const unnamed: Block[] = [];
  let changes: Change[] = [];
  for (const [index, block] of blocks.entries()) {
    const read = readBlock(block, blocks[index + 1], shown);
    if (typeof read === 'string') return { changes: [], problem: read, unnamed: [] };
    if (
      read.length === 0 &&
      block.closed &&
      !isShell(block) &&
      block.lines.some((line) => line.trim())
    )
      unnamed.push(block);
    // A file that is sent again replaces what came before.
    changes = [
      ...changes.filter(
        ({ path }) => !read.some((later) => 'content' in later && later.path === path),
      ),
      ...read,
    ];
  }
  return { changes, unnamed };
}

/** Returns the block's changes, or what is wrong with it. */
export function readBlock(block: Block, next: Block | undefined, shown: string): Change[] | string {
  const { paths, lines } = namingOf(block);
  const [path] = paths;
  if (paths.length > 1)
    return `One code block has two paths, ${paths.join(' and ')}. Give each file one path.`;
  if (!block.closed)
    return path ? `The code block of ${path} is not closed. Send the whole file.` : [];

  const isDocument = /\.(md|rst|txt|diff|patch)$/.test(path ?? '');
  if (
    isDocument
      ? /^(diff|patch)\b/.test(block.info) || /^<{5}/.test(lines[0] ?? '')
      : isPatch(block.info, lines)
  ) {
    return readPatch(path, lines) ?? `Send ${path ?? 'each file'} whole, not as a list of changes.`;
  }
  if (!path) return [];

  if (!isDocument && holdsLabel(lines))
    return 'Give each file its own code block, with its "File:" line above the block.';
  const content = textOf(lines);
  const elision = elisionIn(path, lines, shown);
  if (elision)
    return `${path} leaves code out at "${elision.trim().slice(0, 100)}". Send the whole file, every line of it.`;
  if (mayGoOn(path, content, block, next))
    return `${path} holds code fences of its own. Put it between lines of four backticks.`;
  return [{ path, content }];
}

/** Some models put a file's name in a block of its own. Taken for the file, it would empty it. */
function withLabelsJoined(blocks: Block[]): Block[] {
  const joined: Block[] = [];
  for (const block of blocks) {
    const previous = joined.at(-1);
    const label = previous && labelIn(previous);
    const takesLabel = label && block.before.length === 0 && namingOf(block).paths.length === 0;
    if (takesLabel) joined[joined.length - 1] = { ...block, before: [label] };
    else joined.push(block);
  }
  return joined;
}

/** The path that is all that a block holds, unless the block has a name, and so is a file that lists it. */
function labelIn(block: Block): string | undefined {
  const isNameless = namingOf({ ...block, lines: [] }).paths.length === 0;
  return isNameless && block.lines.length === 1 ? filePath(block.lines.join('').trim()) : undefined;
}

/** Several files in one block. A comment on the first line is the file's own header. */
function holdsLabel(lines: string[]): boolean {
  return lines.some(
    (line, index) => /^File: \S+$/.test(line) || (index > 1 && /^(#|\/\/) File: \S+$/.test(line)),
  );
}

/** A bare fence inside a document or a string looks like the file's end, and its partner like the start of a nameless block. */
function mayGoOn(path: string, content: string, block: Block, next: Block | undefined): boolean {
  if (!next || next.info || next.fence !== block.fence || namingOf(next).paths.length > 0)
    return false;
  if (!next.closed && !next.lines.join('').trim()) return false;
  const isOpen = (quote: string): boolean => content.split(quote).length % 2 === 0;
  return /\.(md|mdx|txt|rst)$/.test(path) || ['"""', "'''", '`'].some(isOpen);
}
