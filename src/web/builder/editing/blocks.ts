import { noDiagnostics } from '../../../pipeline/problem.ts';
import { isMapping, parseYaml } from '../../../pipeline/yaml-source.ts';

/** Where a block stands: its index in the pipeline, then in each group on the way down. */
export type Path = number[];

/** One entry of a `stages:` list as it is written, valid or not. `value` is what it stands for, aliases resolved. */
export type Block = StageBlock | Group;

export interface StageBlock {
  kind: 'stage';
  name: string;
  value: unknown;
}

export interface Group {
  kind: 'loop' | 'parallel';
  blocks: Block[];
  /** What stands under `loop:` or `parallel:`. */
  body: Mapping;
  value: unknown;
}

export type Mapping = Record<string, unknown>;

/** One edit reads the same text several times: to check itself, to be drawn, and to start the next edit. */
let lastRead: { text: string; root: Mapping | undefined } | undefined;

/** A file's content, or nothing if it is too broken to be shown as blocks. An empty file is an empty pipeline. */
export function readRoot(text: string): Readonly<Mapping> | undefined {
  if (lastRead?.text !== text) {
    const source = parseYaml(text, '', noDiagnostics());
    const root = source && (source.data ?? { stages: [] });
    lastRead = { text, root: holdsList(root) && 'stages' in root ? root : undefined };
  }
  return lastRead.root;
}

/** The blocks under the `stages:` key of the root, or of a group's body. */
export function blocksOf(owner: Mapping): Block[] {
  return Array.isArray(owner.stages) ? owner.stages.map(toBlock) : [];
}

export function blockAt(blocks: Block[], path: Path): Block | undefined {
  const [index = -1, ...rest] = path;
  const block = blocks[index];
  if (rest.length === 0) return block;
  return isGroup(block) ? blockAt(block.blocks, rest) : undefined;
}

/** The blocks in the group at `path`. The empty path is the pipeline itself. */
export function listAt(blocks: Block[], path: Path): Block[] {
  const block = blockAt(blocks, path);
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
    if (holdsList(body)) return { kind, blocks: blocksOf(body), body, value };
  }
  return { kind: 'stage', name: `${Object.keys(value)[0] ?? ''}: …`, value };
}

function holdsList(value: unknown): value is Mapping {
  return isMapping(value) && Array.isArray(value.stages ?? []);
}
