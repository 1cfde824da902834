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

/** The text is written in a way that an edit cannot follow, such as an alias on the way to its place. */
export class Uneditable extends Error {
  override name = 'Uneditable';
}

export function parse(text: string): Document.Parsed {
  return parseDocument(text, { keepSourceTokens: true, uniqueKeys: false });
}

/** The mapping that holds the `stages:` key of the group at `path`, or of the pipeline. */
export function ownerAt(text: string, path: Path): YAMLMap.Parsed {
  let owner = asMap(parse(text).contents);
  for (const index of path) {
    const list = entryOf(owner, 'stages')?.value;
    const group = asMap(isSeq(list) ? list.items[index] : undefined);
    owner = asMap((entryOf(group, 'loop') ?? entryOf(group, 'parallel'))?.value);
  }
  return owner;
}

export function entryOf(map: YAMLMap.Parsed, key: string): Entry | undefined {
  return map.items.find((entry) => isScalar(entry.key) && entry.key.value === key);
}

/** Where `key:` ends, with any anchor or tag that follows it. */
export function openerEnd(entry: Entry): number {
  const last = entry.srcToken?.sep?.findLast(({ type }) =>
    ['map-value-ind', 'anchor', 'tag'].includes(type),
  );
  if (!last) throw new Uneditable();
  return last.offset + last.source.length;
}

/** Where a node's last value ends. The library's own range of an indented node takes in the comments below it. */
export function contentEnd(node: ParsedNode | Entry): number {
  if (isPair(node)) return contentEnd(node.value ?? node.key);
  const last = isCollection(node) && !node.flow ? node.items.at(-1) : undefined;
  return last ? contentEnd(last) : node.range[1];
}

export function commentsIn(text: string): string[] {
  return [...new Lexer().lex(text)]
    .filter((token) => token.startsWith('#'))
    .map((comment) => comment.replace(/\r$/, ''));
}

/** A value on one line, fit to stand anywhere. */
export function inline(value: unknown): string {
  const list = stringify([value], {
    collectionStyle: 'flow',
    lineWidth: 0,
    aliasDuplicateObjects: false,
  }).trim();
  return list.includes('\n') ? JSON.stringify(value) : list.slice(1, -1).trim();
}

function asMap(node: unknown): YAMLMap.Parsed {
  if (!isMap(node)) throw new Uneditable();
  return node as YAMLMap.Parsed;
}
