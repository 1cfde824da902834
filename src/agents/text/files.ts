import { findPlaceholder } from '../../core/omissions.ts';
import {
  type CodeBlock,
  findBlockPaths,
  isShell,
  parseCodeBlocks,
  toFilePath,
  toRelativePath,
} from './code-blocks.ts';

export interface ParsedFiles {
  /**
   * The changes to make. Empty if there is a problem, since a partial change is worse than none.
   */
  changes: Change[];
  /** What to tell the model. */
  problem?: string;
  /** Blocks of code that were given no path. */
  unnamed: CodeBlock[];
}

/** Parses the files in a reply. `shown` is what the model has seen of the project. */
export function parseFiles(text: string, shown: string): ParsedFiles {
  const blocks = joinLabelBlocks(parseCodeBlocks(text));
  const unnamed: CodeBlock[] = [];
  let changes: Change[] = [];
  for (const [index, block] of blocks.entries()) {
    const parsed = parseFileBlock(block, blocks[index + 1], shown);
    if (typeof parsed === 'string') return { changes: [], problem: parsed, unnamed: [] };
    if (
      parsed.length === 0 &&
      block.closed &&
      !isShell(block) &&
      block.lines.some((line) => line.trim())
    )
      unnamed.push(block);
    // A file that is sent again replaces what came before.
    changes = [
      ...changes.filter(
        ({ path }) => !parsed.some((later) => 'content' in later && later.path === path),
      ),
      ...parsed,
    ];
  }
  return { changes, unnamed };
}

/** Returns the block's changes, or what is wrong with it. */
export function parseFileBlock(
  block: CodeBlock,
  next: CodeBlock | undefined,
  shown: string,
): Change[] | string {
  const { paths, lines } = findBlockPaths(block);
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
    return (
      parsePatch(path, lines) ?? `Send ${path ?? 'each file'} whole, not as a list of changes.`
    );
  }
  if (!path) return [];

  if (!isDocument && hasFileLabel(lines))
    return 'Give each file its own code block, with its "File:" line above the block.';
  const content = joinLines(lines);
  const placeholder = findPlaceholder(path, lines, shown);
  if (placeholder)
    return `${path} leaves code out at "${placeholder.trim().slice(0, 100)}". Send the whole file, every line of it.`;
  if (mayContinue(path, content, block, next))
    return `${path} holds code fences of its own. Put it between lines of four backticks.`;
  return [{ path, content }];
}

/**
 * Joins a block that holds only a path to the block after it. Saved as that file, the block would
 * empty it.
 */
function joinLabelBlocks(blocks: CodeBlock[]): CodeBlock[] {
  const joined: CodeBlock[] = [];
  for (const block of blocks) {
    const previous = joined.at(-1);
    const label = previous && findLonePath(previous);
    const takesLabel =
      label && block.before.length === 0 && findBlockPaths(block).paths.length === 0;
    if (takesLabel) joined[joined.length - 1] = { ...block, before: [label] };
    else joined.push(block);
  }
  return joined;
}

/**
 * Returns the path if it is the block's only content. A named block is a file that lists the path,
 * so it does not count.
 */
function findLonePath(block: CodeBlock): string | undefined {
  const isNameless = findBlockPaths({ ...block, lines: [] }).paths.length === 0;
  return isNameless && block.lines.length === 1
    ? toFilePath(block.lines.join('').trim())
    : undefined;
}

/**
 * Whether a "File:" line inside a block starts another file. A comment at the top is the file's own
 * header.
 */
function hasFileLabel(lines: string[]): boolean {
  return lines.some(
    (line, index) => /^File: \S+$/.test(line) || (index > 1 && /^(#|\/\/) File: \S+$/.test(line)),
  );
}

/**
 * Whether the file may continue past its closing fence. A bare fence inside a document or a string
 * looks like the end of the file, and the next one like the start of an unnamed block.
 */
function mayContinue(
  path: string,
  content: string,
  block: CodeBlock,
  next: CodeBlock | undefined,
): boolean {
  if (!next || next.info || next.fence !== block.fence || findBlockPaths(next).paths.length > 0)
    return false;
  if (!next.closed && !next.lines.join('').trim()) return false;
  const isOpen = (quote: string): boolean => content.split(quote).length % 2 === 0;
  return /\.(md|mdx|txt|rst)$/.test(path) || ['"""', "'''", '`'].some(isOpen);
}

export type Change = { path: string; content: string } | { path: string; old: string; new: string };

const searchStart = /^<{5,9} ?(SEARCH|ORIGINAL|HEAD)\s*$/;
const searchEnd = /^>{5,9}( |$)/;

/**
 * Whether a block is a patch. Models send patches even when asked for whole files, and a patch must
 * never be saved as a file's content.
 */
function isPatch(info: string, lines: string[]): boolean {
  const isMarker = (line: string): boolean =>
    searchStart.test(line) || /^@@( .*)? @@|^\d+ [+-] {2}/.test(line);
  const hasDiffSigns =
    lines.some((line) => /^\+( {2}|[a-z])/.test(line)) &&
    lines.some((line) => /^-( {2}|[a-z])/.test(line));
  return /^(diff|patch)\b/.test(info) || hasDiffSigns || lines.some(isMarker);
}

/**
 * Parses a diff or search-and-replace blocks. Returns undefined unless every part says exactly what
 * to replace.
 */
function parsePatch(path: string | undefined, lines: string[]): Change[] | undefined {
  const changes = lines.some((line) => searchStart.test(line))
    ? parseSearchBlocks(path, lines)
    : parseDiff(lines);
  const isExact = changes?.every((change) => !('old' in change) || change.old.trim());
  return isExact && changes?.length ? changes : undefined;
}

function parseSearchBlocks(path: string | undefined, lines: string[]): Change[] | undefined {
  const changes: Change[] = [];
  const [preamble = [], ...parts] = splitAt(lines, searchStart);
  if (!path || preamble.join('').trim()) return undefined;
  for (const [, ...part] of parts) {
    const divider = part.findIndex((line) => /^={5,9}\s*$/.test(line));
    const end = part.findIndex((line) => searchEnd.test(line));
    // Text after the end could name another file.
    if (
      divider < 0 ||
      end < divider ||
      part
        .slice(end + 1)
        .join('')
        .trim()
    )
      return undefined;
    changes.push({
      path,
      old: joinLines(part.slice(0, divider)),
      new: joinLines(part.slice(divider + 1, end)),
    });
  }
  return changes;
}

function parseDiff(lines: string[]): Change[] | undefined {
  const changes: Change[] = [];
  const [preamble = [], ...files] = splitAt(
    lines.filter((line) => !/^(diff --git|index |new file mode|\\ No newline)/.test(line)),
    /^--- /,
  );
  if (preamble.join('').trim()) return undefined;
  for (const [from = '', to = '', ...body] of files) {
    const isNew = from === '--- /dev/null';
    const hasGitPrefix = isNew || from.startsWith('--- a/');
    const path = toRelativePath(to.replace(hasGitPrefix ? /^\+\+\+ (b\/)?/ : /^\+\+\+ /, ''));
    const [stray = [], ...hunks] = splitAt(body, /^@@/);
    if (!path || stray.length > 0 || hunks.length === 0) return undefined;
    for (const [, ...hunk] of hunks) {
      if (hunk.some((line) => /^[^ +-]/.test(line))) return undefined;
      const dropLines = (sign: string): string =>
        joinLines(hunk.filter((line) => !line.startsWith(sign)).map((line) => line.slice(1)));
      changes.push(
        isNew && hunks.length === 1
          ? { path, content: dropLines('-') }
          : { path, old: dropLines('+'), new: dropLines('-') },
      );
    }
  }
  return changes;
}

/** Splits lines into groups: those before the first match, then one group for each match. */
function splitAt(lines: string[], start: RegExp): string[][] {
  const groups: string[][] = [[]];
  for (const line of lines) {
    if (start.test(line)) groups.push([]);
    groups.at(-1)?.push(line);
  }
  return groups;
}

function joinLines(lines: string[]): string {
  return lines.map((line) => `${line}\n`).join('');
}
