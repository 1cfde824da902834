import {
  type Document,
  isCollection,
  isMap,
  isPair,
  isScalar,
  isSeq,
  Lexer,
  type Pair,
  type ParsedNode,
  parseDocument,
  stringify,
  type YAMLMap,
} from 'yaml';
import type { Path } from './blocks.ts';

export type Entry = Pair<ParsedNode, ParsedNode | null>;

/** Thrown when the YAML cannot be edited in place, as when the edit's path crosses an alias. */
export class UneditableError extends Error {
  override name = 'Uneditable';
}

export function parseWithTokens(text: string): Document.Parsed {
  return parseDocument(text, { keepSourceTokens: true, uniqueKeys: false });
}

/** The mapping that holds the `stages:` key of the group at `path`, or of the pipeline. */
export function findGroupMap(text: string, path: Path): YAMLMap.Parsed {
  let owner = asMap(parseWithTokens(text).contents);
  for (const index of path) {
    const list = findEntry(owner, 'stages')?.value;
    const group = asMap(isSeq(list) ? list.items[index] : undefined);
    owner = asMap((findEntry(group, 'loop') ?? findEntry(group, 'parallel'))?.value);
  }
  return owner;
}

export function findEntry(map: YAMLMap.Parsed, key: string): Entry | undefined {
  return map.items.find((entry) => isScalar(entry.key) && entry.key.value === key);
}

/** Finds where `key:` ends, with any anchor or tag that follows it. */
export function findKeyEnd(entry: Entry): number {
  const last = entry.srcToken?.sep?.findLast(({ type }) =>
    ['map-value-ind', 'anchor', 'tag'].includes(type),
  );
  if (!last) throw new UneditableError();
  return last.offset + last.source.length;
}

/**
 * Finds where a node's last value ends. The library's range for an indented node includes the
 * comments below it.
 */
export function findContentEnd(node: ParsedNode | Entry): number {
  if (isPair(node)) return findContentEnd(node.value ?? node.key);
  const last = isCollection(node) && !node.flow ? node.items.at(-1) : undefined;
  return last ? findContentEnd(last) : node.range[1];
}

export function listComments(text: string): string[] {
  return [...new Lexer().lex(text)]
    .filter((token) => token.startsWith('#'))
    .map((comment) => comment.replace(/\r$/, ''));
}

/** Formats a value as one line of YAML that is valid in any position. */
export function stringifyInline(value: unknown): string {
  const list = stringify([value], {
    collectionStyle: 'flow',
    lineWidth: 0,
    aliasDuplicateObjects: false,
  }).trim();
  return list.includes('\n') ? JSON.stringify(value) : list.slice(1, -1).trim();
}

function asMap(node: unknown): YAMLMap.Parsed {
  if (!isMap(node)) throw new UneditableError();
  return node as YAMLMap.Parsed;
}

/** Replaces a range of text. The new part uses the file's own line endings. */
export function replaceRange(text: string, start: number, end: number, insertion: string): string {
  return (
    text.slice(0, start) + insertion.replace(/\r?\n/g, detectLineBreak(text)) + text.slice(end)
  );
}

export function detectLineBreak(text: string): string {
  return /\r?\n/.exec(text)?.[0] ?? '\n';
}

export function splitLines(text: string): string[] {
  return text.split(/\r?\n/);
}

export function findLineStart(text: string, offset: number): number {
  return offset === 0 ? 0 : text.lastIndexOf('\n', offset - 1) + 1;
}

/** Finds where the line after the one at `offset` starts. */
export function findLineEnd(text: string, offset: number): number {
  return text.indexOf('\n', offset) + 1 || text.length;
}

export function getLine(text: string, offset: number): string {
  return text.slice(findLineStart(text, offset), findLineEnd(text, offset));
}

export function getColumn(text: string, offset: number): number {
  return offset - findLineStart(text, offset);
}

export function getIndent(line: string): number {
  return line.search(/[^ \t]|$/);
}

export function isComment(line: string): boolean {
  return line.trimStart().startsWith('#');
}

export function makeIndent(count: number): string {
  return ' '.repeat(count);
}

/** Moves a line right or, as far as it can go, left. */
export function shiftLine(line: string, by: number): string {
  if (line.trim() === '') return line;
  return by >= 0 ? makeIndent(by) + line : line.slice(Math.min(-by, getIndent(line)));
}
