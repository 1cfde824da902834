export interface Block {
  /** What follows the opening fence, such as `python`. */
  info: string;
  fence: string;
  lines: string[];
  /** The prose between the previous block and this one, without blank lines. */
  before: string[];
  closed: boolean;
}

const fenceLine = /^([ \t]*)(`{3,}|~{3,})([^`]*)$/;

/** A reply's fenced blocks. Unlike in CommonMark, a fence that names a language nests, since models write READMEs that way. */
export function blocksOf(text: string): Block[] {
  const blocks: Block[] = [];
  let before: string[] = [];
  let open: { block: Block; indent: string; depth: number } | undefined;

  for (const line of text.replace(/^\uFEFF/, '').split(/\r?\n/)) {
    const [, indent = '', fence = '', info = ''] = fenceLine.exec(line.trimEnd()) ?? [];
    if (!open) {
      if (fence) {
        open = {
          block: { info: info.trim(), fence, lines: [], before, closed: false },
          indent,
          depth: 1,
        };
        blocks.push(open.block);
        before = [];
      } else if (line.trim()) {
        before.push(line.trim());
      }
      continue;
    }
    if (fence.startsWith(open.block.fence) && indent.length <= open.indent.length)
      open.depth += info ? 1 : -1;
    if (open.depth > 0) {
      open.block.lines.push(line.startsWith(open.indent) ? line.slice(open.indent.length) : line);
    } else {
      open.block.closed = true;
      open = undefined;
    }
  }
  return blocks;
}
