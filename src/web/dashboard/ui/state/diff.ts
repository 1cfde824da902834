import { parsePatch, type StructuredPatch } from 'diff';
import { formatCodeBlock, joinParagraphs } from '../../../../core/text.ts';

// A diff as one flat list of rows, and the comments on its lines.

export interface DiffFile {
  path: string;
  /** What else there is to say, as in `new` or `renamed from a.js`. */
  notes: string[];
  added: number;
  removed: number;
  /** Where its heading is among the rows. */
  row: number;
}

export interface DiffLine {
  kind: 'line';
  file: DiffFile;
  sign: '+' | '-' | ' ';
  text: string;
  before?: number;
  after?: number;
  /** The text of the line that it replaces, or that replaces it. */
  partner?: string;
  /** The lines that are coloured together with it, and its place among them. */
  block: DiffLine[];
  place: number;
}

export type DiffRow =
  { kind: 'file'; file: DiffFile } | { kind: 'gap'; file: DiffFile; text: string } | DiffLine;

export interface LineComment {
  path: string;
  line: number;
  isRemoved: boolean;
  code: string;
  text: string;
}

/** A longer hunk is coloured in parts, so that only what is on the screen costs time. */
const maxBlockLines = 400;

export function parseDiff(diff: string): { files: DiffFile[]; rows: DiffRow[] } {
  const files: DiffFile[] = [];
  const rows: DiffRow[] = [];
  for (const patch of diff ? parsePatch(`${diff}\n`) : []) {
    const path = toPath(patch.isDelete ? patch.oldFileName : patch.newFileName);
    const file = { path, notes: listNotes(patch), added: 0, removed: 0, row: rows.length };
    files.push(file);
    rows.push({ kind: 'file', file });
    let next = 1;
    for (const { oldStart, newStart, lines } of patch.hunks) {
      const skipped = newStart - next;
      if (skipped > 0)
        rows.push({
          kind: 'gap',
          file,
          text: `${skipped} unchanged line${skipped > 1 ? 's' : ''}`,
        });
      let [before, after] = [oldStart, newStart];
      let block: DiffLine[] = [];
      for (const line of lines) {
        const sign = line[0] ?? ' ';
        if (sign !== '+' && sign !== '-' && sign !== ' ') {
          rows.push({ kind: 'gap', file, text: 'No newline at the end of the file' });
          continue;
        }
        if (block.length === maxBlockLines) block = [];
        const text = line.slice(1).replace(/\r$/, '');
        const row: DiffLine = { kind: 'line', file, sign, text, block, place: block.length };
        if (sign !== '+') row.before = before++;
        if (sign !== '-') row.after = after++;
        if (sign !== ' ') file[sign === '+' ? 'added' : 'removed']++;
        block.push(row);
        rows.push(row);
      }
      next = after;
    }
  }
  pairLines(rows);
  return { files, rows };
}

/** Pairs each run of removed lines, in order, with the added lines that follow it. */
function pairLines(rows: DiffRow[]): void {
  let removed: DiffLine[] = [];
  let added = 0;
  for (const row of rows) {
    if (row.kind !== 'line' || row.sign === ' ') [removed, added] = [[], 0];
    else if (row.sign === '-') removed.push(row);
    else {
      const old = removed[added++];
      if (old) [old.partner, row.partner] = [row.text, old.text];
    }
  }
}

function toPath(name = ''): string {
  return name.replace(/^[ab]\//, '');
}

function listNotes(patch: StructuredPatch): string[] {
  const { isCreate, isDelete, isRename, isBinary, oldMode, newMode } = patch;
  return [
    isCreate && 'new',
    isDelete && 'deleted',
    isRename && `renamed from ${toPath(patch.oldFileName)}`,
    isBinary && 'binary',
    !!oldMode && !!newMode && oldMode !== newMode && `mode ${oldMode} → ${newMode}`,
  ].filter((note) => typeof note === 'string');
}

export function toComment({ file, before, after, text: code }: DiffLine, text = ''): LineComment {
  return { path: file.path, line: after ?? before ?? 0, isRemoved: !after, code, text };
}

/** A comment stays with a line only while that says the same. */
export function isSameLine(a: LineComment, b: LineComment): boolean {
  return a.path === b.path && a.line === b.line && a.isRemoved === b.isRemoved && a.code === b.code;
}

/** One requirement, from what the user says of the whole change and of its lines. */
export function formatReview(overall: string, comments: LineComment[], title: string): string {
  return joinParagraphs(
    overall.trim() || `Address the review of: ${title}`,
    ...comments.map(({ path, line, isRemoved, code, text }) => {
      const place = `${path}, ${isRemoved ? 'removed ' : ''}line ${line}:`;
      return `${place}\n${formatCodeBlock(code.slice(0, 500))}\n${text}`;
    }),
  );
}
