import { createDiagnostics } from '../../../pipeline/problem.ts';
import { isMapping, parseYaml } from '../../../pipeline/yaml-source.ts';

/** A block's position: its index in the pipeline, then in each nested group. */
export type Path = number[];

/**
 * One entry of a `stages:` list as it is written, valid or not. `value` is what it stands for,
 * aliases resolved.
 */
export type Block = StageBlock | Group;

export interface StageBlock {
  kind: 'stage';
  name: string;
  value: unknown;
}

export interface Group {
  kind: 'loop' | 'parallel';
  blocks: Block[];
  /** The value of `loop:` or `parallel:`. */
  body: Mapping;
  value: unknown;
}

export type Mapping = Record<string, unknown>;

/**
 * A cache of the last parse. One edit reads the same text to verify it, to draw it, and to start
 * the next edit.
 */
let lastRead: { text: string; root: Mapping | undefined } | undefined;

/**
 * Parses a file. Returns undefined if it cannot be shown as blocks. An empty file is an empty
 * pipeline.
 */
export function readRoot(text: string): Readonly<Mapping> | undefined {
  if (lastRead?.text !== text) {
    const source = parseYaml(text, '', createDiagnostics());
    const root = source && (source.data ?? { stages: [] });
    lastRead = { text, root: hasStageList(root) && 'stages' in root ? root : undefined };
  }
  return lastRead.root;
}

/** The blocks under the `stages:` key of the root, or of a group's body. */
export function listBlocks(owner: Mapping): Block[] {
  return Array.isArray(owner.stages) ? owner.stages.map(toBlock) : [];
}

export function getBlock(blocks: Block[], path: Path): Block | undefined {
  const [index = -1, ...rest] = path;
  const block = blocks[index];
  if (rest.length === 0) return block;
  return isGroup(block) ? getBlock(block.blocks, rest) : undefined;
}

/** The blocks in the group at `path`. The empty path is the pipeline itself. */
export function getBlocksInGroup(blocks: Block[], path: Path): Block[] {
  const block = getBlock(blocks, path);
  return isGroup(block) ? block.blocks : blocks;
}

export function isGroup(block: Block | undefined): block is Group {
  return block !== undefined && block.kind !== 'stage';
}

export function toBlock(value: unknown): Block {
  if (!isMapping(value))
    return {
      kind: 'stage',
      name: typeof value === 'string' ? value : JSON.stringify(value),
      value,
    };
  for (const kind of ['loop', 'parallel'] as const) {
    const body = value[kind];
    if (hasStageList(body)) return { kind, blocks: listBlocks(body), body, value };
  }
  return { kind: 'stage', name: `${Object.keys(value)[0] ?? ''}: …`, value };
}

function hasStageList(value: unknown): value is Mapping {
  return isMapping(value) && Array.isArray(value.stages ?? []);
}

export function getParentPath(path: Path): Path {
  return path.slice(0, -1);
}

export function getIndex(path: Path): number {
  return path.at(-1) ?? 0;
}

/** The position just after the block at `path`. */
export function getNextPath(path: Path): Path {
  return [...getParentPath(path), getIndex(path) + 1];
}

export function isWithin(path: Path, ancestor: Path): boolean {
  return ancestor.every((index, depth) => path[depth] === index);
}

export function isSamePath(a: Path, b: Path | undefined): boolean {
  return a.length === b?.length && isWithin(a, b);
}

/**
 * Whether putting the block at `from` in front of `to` changes anything, and is possible at all.
 */
export function isRealMove(from: Path, to: Path): boolean {
  return !isWithin(to, from) && !isSamePath(to, getNextPath(from));
}

/** A block's position after a move. Removing it shifts the blocks after it. */
export function getDestination(from: Path, to: Path): Path {
  const depth = from.length - 1;
  const shifts = isWithin(to, getParentPath(from)) && (to[depth] ?? -1) > getIndex(from);
  return shifts ? to.with(depth, (to[depth] ?? 0) - 1) : to;
}
