import { UserError } from '../../../core/errors.ts';
import { isMapping } from '../../../pipeline/yaml-source.ts';
import { aliasesIn, writeOut, type WrittenOut } from './aliases.ts';
import { blockAt, blocksOf, isGroup, type Mapping, type Path, readRoot } from './blocks.ts';
import { editText } from './edit-text.ts';
import { lineBreakOf, replace } from './lines.ts';
import { destinationOf, indexOf, parentOf } from './paths.ts';
import { Uneditable } from './syntax.ts';

export type Edit =
  | { kind: 'add'; at: Path; value: unknown }
  | { kind: 'remove'; at: Path }
  /** `to` is the place to stand in front of, as things are before the move. */
  | { kind: 'move'; from: Path; to: Path }
  | { kind: 'set'; at: Path; key: 'max' | 'until'; value: number | string }
  /** Swaps all the blocks for those of another pipeline file. */
  | { kind: 'replace'; source: string };

/**
 * Makes an edit in a pipeline file's text, and leaves the rest of the text as it was. The same edit is made in the plain
 * data, and the new text must read as that: an edit is refused before it can change anything else.
 */
export function applyEdit(text: string, edit: Edit): string {
  const root = readRoot(text);
  if (!root) throw new UserError('The file cannot be edited until its error is fixed.');
  const wanted = fingerprint(editData(root, edit));
  if (wanted === fingerprint(root) && edit.kind !== 'move') return text;

  const bom = text.startsWith('\uFEFF') ? '\uFEFF' : '';
  const body = text.slice(bom.length);
  const lacksLastBreak = body !== '' && !body.endsWith('\n');
  const edited = editWithAliases(
    withStagesKey(lacksLastBreak ? body + lineBreakOf(body) : body),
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

/** Writes out just those aliases that stand in the edit's way, or whose meaning it would change. */
function editWithAliases(text: string, edit: Edit, wanted: string): string | undefined {
  const plain = attempt(text, edit, wanted);
  if (plain !== undefined) return plain;

  let needed = aliasesIn(text);
  // Halves the search, since each attempt parses the file anew.
  const spare = (aliases: WrittenOut[]): void => {
    const others = needed.filter((alias) => !aliases.includes(alias));
    if (attempt(writeOut(text, others), edit, wanted) !== undefined) {
      needed = others;
    } else if (aliases.length > 1) {
      spare(aliases.slice(0, aliases.length / 2));
      spare(aliases.slice(aliases.length / 2));
    }
  };
  spare(needed);
  return attempt(writeOut(text, needed), edit, wanted);
}

function attempt(text: string, edit: Edit, wanted: string): string | undefined {
  try {
    const edited = editText(text, edit);
    return fingerprint(readRoot(edited)) === wanted ? edited : undefined;
  } catch (error) {
    if (error instanceof Uneditable) return undefined;
    throw error;
  }
}

function withStagesKey(text: string): string {
  if (/^[^#\n]*stages/m.test(text)) return text;
  return replace(text, text.length, text.length, 'stages: []\n');
}

function editData(original: Mapping, edit: Edit): Mapping {
  // A copy through JSON also parts what aliases share.
  const root: Mapping = JSON.parse(JSON.stringify(original));
  const bodyAt = (path: Path): Mapping => {
    const block = blockAt(blocksOf(root), path);
    return isGroup(block) ? block.body : root;
  };
  const listOf = (path: Path): unknown[] => (bodyAt(parentOf(path)).stages ??= []) as unknown[];

  if (edit.kind === 'add') listOf(edit.at).splice(indexOf(edit.at), 0, edit.value);
  if (edit.kind === 'remove') listOf(edit.at).splice(indexOf(edit.at), 1);
  if (edit.kind === 'set') bodyAt(edit.at)[edit.key] = edit.value;
  if (edit.kind === 'replace') root.stages = readRoot(edit.source)?.stages;
  if (edit.kind === 'move') {
    const moved = listOf(edit.from).splice(indexOf(edit.from), 1);
    const to = destinationOf(edit.from, edit.to);
    listOf(to).splice(indexOf(to), 0, ...moved);
  }
  return root;
}

/** Equal for equal data, in whatever order the keys stand. */
function fingerprint(data: Mapping | undefined): string {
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
