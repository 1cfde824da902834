import { isSeq, type YAMLMap } from 'yaml';
import { spliceBlockList, startBlockList } from './block-list.ts';
import { blocksOf, listAt, type Path, readRoot } from './blocks.ts';
import type { Edit } from './edit.ts';
import { spliceFlowList } from './flow-list.ts';
import { columnOf, lineEnd, replace, spaces } from './lines.ts';
import { destinationOf, indexOf, parentOf } from './paths.ts';
import { type Piece, pieceOf, type Splice, type Spliced } from './piece.ts';
import { contentEnd, entryOf, inline, openerEnd, ownerAt, Uneditable } from './syntax.ts';

const everything: Splice = { index: 0, count: Infinity, pieces: [] };

/** A `stages:` line, any blank or comment lines, and the first dash. */
const firstBlockList =
  /^(?<keyIndent> *)stages:[^\n]*\n(?:[ \t]*(?:#[^\n]*|\r)?\n)*(?<dashIndent> *)- /m;

/** Makes an edit in text that ends in a line break, touching only the lines concerned. It knows nothing of aliases. */
export function editText(text: string, edit: Edit): string {
  switch (edit.kind) {
    case 'add':
      return insert(text, edit.at, pieceOf(edit.value, listIndentOf(text)));
    case 'remove':
      return cut(text, edit.at).text;
    case 'move': {
      const { text: rest, removed } = cut(text, edit.from);
      return insert(rest, destinationOf(edit.from, edit.to), removed[0] ?? []);
    }
    case 'set':
      return setKey(text, ownerAt(text, edit.at), edit.key, edit.value);
    case 'replace':
      return splice(text, [], {
        ...everything,
        pieces: splice(edit.source, [], everything).removed,
      }).text;
  }
}

function cut(text: string, at: Path): Spliced {
  return splice(text, parentOf(at), { index: indexOf(at), count: 1, pieces: [] });
}

function insert(text: string, at: Path, piece: Piece): string {
  return splice(text, parentOf(at), { index: indexOf(at), count: 0, pieces: [piece] }).text;
}

function splice(text: string, group: Path, change: Splice): Spliced {
  const owner = ownerAt(text, group);
  const entry = entryOf(owner, 'stages');
  // The list is missing, or comes from a `<<` merge.
  if (!entry)
    return splice(addKey(text, owner, 'stages', inline(mergedList(text, group))), group, change);

  const list = entry.value;
  const isBare = /^(\[ *\]|~|null|)$/.test(list ? text.slice(list.range[0], list.range[1]) : '');
  if (isBare && !owner.flow)
    return { text: startBlockList(text, entry, change.pieces, listIndentOf(text)), removed: [] };
  if (!isSeq(list)) throw new Uneditable();
  return list.flow
    ? spliceFlowList(text, list, change)
    : spliceBlockList(text, entry, list, change);
}

function mergedList(text: string, group: Path): unknown[] {
  return listAt(blocksOf(readRoot(text) ?? {}), group).map((block) => block.value);
}

function setKey(text: string, map: YAMLMap.Parsed, key: string, value: string | number): string {
  const entry = entryOf(map, key);
  if (!entry?.value) return addKey(text, map, key, inline(value));
  const [start, end] = entry.value.range;
  if (start === end) return replace(text, openerEnd(entry), openerEnd(entry), ` ${inline(value)}`);
  const quote = /^["']/.exec(text.slice(start, end))?.[0];
  return replace(text, start, end, quote ? `${quote}${value}${quote}` : inline(value));
}

function addKey(text: string, map: YAMLMap.Parsed, key: string, value: string): string {
  const end = contentEnd(map.items.at(-1) ?? map);
  if (map.items.length === 0) return replace(text, end - 1, end - 1, `${key}: ${value}`);
  if (map.flow) return replace(text, end, end, `, ${key}: ${value}`);
  const below = lineEnd(text, end - 1);
  return replace(text, below, below, `${spaces(columnOf(text, map.range[0]))}${key}: ${value}\n`);
}

/** How far the file sets a list in from its `stages:` key. */
function listIndentOf(text: string): number {
  const { keyIndent = '', dashIndent = '  ' } = firstBlockList.exec(text)?.groups ?? {};
  return Math.max(0, dashIndent.length - keyIndent.length);
}
