import { type Alias, isSeq, parseDocument, visit, type YAMLMap } from 'yaml';
import { UserError } from '../../../core/errors.ts';
import { isMapping } from '../../../pipeline/yaml-source.ts';
import {
  createItem,
  type ListItem,
  type Splice,
  spliceBlockList,
  type Spliced,
  startBlockList,
} from './block-list.ts';
import {
  getBlock,
  getBlocksInGroup,
  getDestination,
  getIndex,
  getParentPath,
  isGroup,
  listBlocks,
  type Mapping,
  type Path,
  readRoot,
} from './blocks.ts';
import { spliceFlowList } from './flow-list.ts';
import {
  detectLineBreak,
  findContentEnd,
  findEntry,
  findGroupMap,
  findKeyEnd,
  findLineEnd,
  getColumn,
  makeIndent,
  replaceRange,
  stringifyInline,
  UneditableError,
} from './syntax.ts';

export type Edit =
  | { kind: 'add'; at: Path; value: unknown }
  | { kind: 'remove'; at: Path }
  /** `to` is the position to insert before, counted before the move. */
  | { kind: 'move'; from: Path; to: Path }
  | { kind: 'set'; at: Path; key: 'max' | 'until'; value: number | string }
  /** Replaces all the blocks with those of another pipeline file. */
  | { kind: 'replace'; source: string };

/**
 * Applies an edit to a pipeline file's text, and keeps the rest of the text. The edit is also
 * applied to the parsed data, and is rejected unless the new text parses to that data.
 */
export function applyEdit(text: string, edit: Edit): string {
  const root = readRoot(text);
  if (!root) throw new UserError('The file cannot be edited until its error is fixed.');
  const wanted = toCanonicalJson(editData(root, edit));
  if (wanted === toCanonicalJson(root) && edit.kind !== 'move') return text;

  const bom = text.startsWith('\uFEFF') ? '\uFEFF' : '';
  const body = text.slice(bom.length);
  const lacksLastBreak = body !== '' && !body.endsWith('\n');
  const edited = editWithAliases(
    ensureStagesKey(lacksLastBreak ? body + detectLineBreak(body) : body),
    edit,
    wanted,
  );
  if (edited === undefined) {
    throw new UserError(
      'The builder cannot make this change without rewriting your YAML. Make it in the file, then press Load.',
    );
  }
  return bom + (lacksLastBreak ? edited.replace(/\r?\n$/, '') : edited);
}

/** Applies an edit, expanding only the aliases that block it or whose meaning it would change. */
function editWithAliases(text: string, edit: Edit, wanted: string): string | undefined {
  const plain = tryEdit(text, edit, wanted);
  if (plain !== undefined) return plain;

  let needed = listAliases(text);
  // A binary search, since each attempt parses the file again.
  const keepUnneeded = (aliases: ResolvedAlias[]): void => {
    const others = needed.filter((alias) => !aliases.includes(alias));
    if (tryEdit(expandAliases(text, others), edit, wanted) !== undefined) {
      needed = others;
    } else if (aliases.length > 1) {
      keepUnneeded(aliases.slice(0, aliases.length / 2));
      keepUnneeded(aliases.slice(aliases.length / 2));
    }
  };
  keepUnneeded(needed);
  return tryEdit(expandAliases(text, needed), edit, wanted);
}

function tryEdit(text: string, edit: Edit, wanted: string): string | undefined {
  try {
    const edited = editText(text, edit);
    return toCanonicalJson(readRoot(edited)) === wanted ? edited : undefined;
  } catch (error) {
    if (error instanceof UneditableError) return undefined;
    throw error;
  }
}

function ensureStagesKey(text: string): string {
  if (/^[^#\n]*stages/m.test(text)) return text;
  return replaceRange(text, text.length, text.length, 'stages: []\n');
}

function editData(original: Mapping, edit: Edit): Mapping {
  // Copying through JSON also separates the values that aliases share.
  const root: Mapping = JSON.parse(JSON.stringify(original));
  const getBody = (path: Path): Mapping => {
    const block = getBlock(listBlocks(root), path);
    return isGroup(block) ? block.body : root;
  };
  const getList = (path: Path): unknown[] =>
    (getBody(getParentPath(path)).stages ??= []) as unknown[];

  if (edit.kind === 'add') getList(edit.at).splice(getIndex(edit.at), 0, edit.value);
  if (edit.kind === 'remove') getList(edit.at).splice(getIndex(edit.at), 1);
  if (edit.kind === 'set') getBody(edit.at)[edit.key] = edit.value;
  if (edit.kind === 'replace') root.stages = readRoot(edit.source)?.stages;
  if (edit.kind === 'move') {
    const moved = getList(edit.from).splice(getIndex(edit.from), 1);
    const to = getDestination(edit.from, edit.to);
    getList(to).splice(getIndex(to), 0, ...moved);
  }
  return root;
}

/** Returns JSON with sorted keys, so that equal data gives equal text. */
function toCanonicalJson(data: Mapping | undefined): string {
  const sortKeys = (mapping: Mapping): Mapping =>
    Object.fromEntries(
      Object.keys(mapping)
        .sort()
        .map((key) => [key, mapping[key]]),
    );
  return JSON.stringify(data ?? null, (_key, value: unknown) =>
    isMapping(value) ? sortKeys(value) : value,
  );
}

/** An alias's range in the text, and its value as inline YAML. */
export interface ResolvedAlias {
  start: number;
  end: number;
  value: string;
}

function listAliases(text: string): ResolvedAlias[] {
  const document = parseDocument(text, { merge: true });
  const aliases: ResolvedAlias[] = [];
  visit(document, {
    Alias(_key, alias) {
      const [start, end] = (alias as Alias.Parsed).range;
      aliases.push({
        start,
        end,
        value: stringifyInline(alias.toJS(document, { maxAliasCount: -1 })),
      });
    },
  });
  return aliases;
}

function expandAliases(text: string, aliases: ResolvedAlias[]): string {
  return aliases.reduceRight(
    (result, { start, end, value }) => replaceRange(result, start, end, value),
    text,
  );
}

const allItems: Splice = { index: 0, count: Infinity, newItems: [] };

/** A `stages:` line, any blank or comment lines, and the first dash. */
const firstBlockList =
  /^(?<keyIndent> *)stages:[^\n]*\n(?:[ \t]*(?:#[^\n]*|\r)?\n)*(?<dashIndent> *)- /m;

/**
 * Applies an edit to text that ends in a line break, changing only the lines concerned. It does not
 * handle aliases.
 */
function editText(text: string, edit: Edit): string {
  switch (edit.kind) {
    case 'add':
      return insertItem(text, edit.at, createItem(edit.value, detectListIndent(text)));
    case 'remove':
      return removeItem(text, edit.at).text;
    case 'move': {
      const { text: rest, removed } = removeItem(text, edit.from);
      return insertItem(rest, getDestination(edit.from, edit.to), removed[0] ?? []);
    }
    case 'set':
      return setKey(text, findGroupMap(text, edit.at), edit.key, edit.value);
    case 'replace':
      return splice(text, [], {
        ...allItems,
        newItems: splice(edit.source, [], allItems).removed,
      }).text;
  }
}

function removeItem(text: string, at: Path): Spliced {
  return splice(text, getParentPath(at), { index: getIndex(at), count: 1, newItems: [] });
}

function insertItem(text: string, at: Path, item: ListItem): string {
  return splice(text, getParentPath(at), { index: getIndex(at), count: 0, newItems: [item] }).text;
}

function splice(text: string, group: Path, change: Splice): Spliced {
  const owner = findGroupMap(text, group);
  const entry = findEntry(owner, 'stages');
  // The list is missing, or comes from a `<<` merge.
  if (!entry)
    return splice(
      addKey(text, owner, 'stages', stringifyInline(getMergedList(text, group))),
      group,
      change,
    );

  const list = entry.value;
  const isBare = /^(\[ *\]|~|null|)$/.test(list ? text.slice(list.range[0], list.range[1]) : '');
  if (isBare && !owner.flow)
    return {
      text: startBlockList(text, entry, change.newItems, detectListIndent(text)),
      removed: [],
    };
  if (!isSeq(list)) throw new UneditableError();
  return list.flow
    ? spliceFlowList(text, list, change)
    : spliceBlockList(text, entry, list, change);
}

function getMergedList(text: string, group: Path): unknown[] {
  return getBlocksInGroup(listBlocks(readRoot(text) ?? {}), group).map((block) => block.value);
}

function setKey(text: string, map: YAMLMap.Parsed, key: string, value: string | number): string {
  const entry = findEntry(map, key);
  if (!entry?.value) return addKey(text, map, key, stringifyInline(value));
  const [start, end] = entry.value.range;
  if (start === end)
    return replaceRange(text, findKeyEnd(entry), findKeyEnd(entry), ` ${stringifyInline(value)}`);
  const quote = /^["']/.exec(text.slice(start, end))?.[0];
  return replaceRange(
    text,
    start,
    end,
    quote && typeof value === 'string' ? `${quote}${value}${quote}` : stringifyInline(value),
  );
}

function addKey(text: string, map: YAMLMap.Parsed, key: string, value: string): string {
  const end = findContentEnd(map.items.at(-1) ?? map);
  if (map.items.length === 0) return replaceRange(text, end - 1, end - 1, `${key}: ${value}`);
  if (map.flow) return replaceRange(text, end, end, `, ${key}: ${value}`);
  const below = findLineEnd(text, end - 1);
  return replaceRange(
    text,
    below,
    below,
    `${makeIndent(getColumn(text, map.range[0]))}${key}: ${value}\n`,
  );
}

/** Detects how far the file indents a list from its `stages:` key. */
function detectListIndent(text: string): number {
  const { keyIndent = '', dashIndent = '  ' } = firstBlockList.exec(text)?.groups ?? {};
  return Math.max(0, dashIndent.length - keyIndent.length);
}
