import { compilePipeline, countStageRuns } from '../../../../pipeline/compile.ts';
import { addAuthors } from '../../../../pipeline/compiler/added-stages.ts';
import { type Draft, readSteps } from '../../../../pipeline/compiler/draft.ts';
import { findName } from '../../../../pipeline/names.ts';
import type { Problem, YamlPath } from '../../../../pipeline/problem.ts';
import type { StageInfo } from '../../../../pipeline/stage-info.ts';
import { silentReporter } from '../../../../pipeline/yaml-source.ts';
import type { ProjectView } from '../../api.ts';
import {
  type Block,
  getBlock,
  getDestination,
  isGroup,
  listBlocks,
  type Path,
  readRoot,
} from '../../editing/blocks.ts';

/** What the page shows for a text. The maps are keyed by `toPathKey`. */
export interface Analysis {
  blocks: Block[];
  /** Whether the text cannot be shown as blocks. */
  broken: boolean;
  /** Whether the pipeline has no blocks yet. Its problems are then not shown. */
  blank: boolean;
  problems: Problem[];
  warnings: Problem[];
  problemsAt: Map<string, Problem[]>;
  warningsAt: Map<string, Problem[]>;
  /** The authors that the compiler puts in front of a block. */
  authorsAt: Map<string, string[]>;
  runs?: { least: number; most: number };
}

export function analyse(text: string, { file, stages }: ProjectView): Analysis {
  const root = readRoot(text);
  const { steps, problems, warnings } = compilePipeline(text, { file, stages });
  const blocks = root ? listBlocks(root) : [];
  return {
    blocks,
    broken: !root,
    blank: root !== undefined && blocks.length === 0,
    problems: problems.toSorted((a, b) => a.line - b.line),
    warnings,
    problemsAt: groupByBlock(problems),
    warningsAt: groupByBlock(warnings),
    authorsAt: new Map(listAddedAuthors(readDrafts(root?.stages, stages), [])),
    runs: steps && countStageRuns(steps),
  };
}

function groupByBlock(problems: Problem[]): Map<string, Problem[]> {
  const problemsAt = new Map<string, Problem[]>();
  for (const problem of problems) {
    const key = toPathKey(toBlockPath(problem.path));
    problemsAt.set(key, [...(problemsAt.get(key) ?? []), problem]);
  }
  return problemsAt;
}

export function toPathKey(path: Path): string {
  return path.join('.');
}

export function toBlockPath(path: YamlPath): Path {
  return path.filter((segment) => typeof segment === 'number');
}

/**
 * A problem's message without its general advice, which is written for someone with a text editor.
 */
export function getHeadline({ message }: Problem): string {
  return message.split('\n')[0] ?? '';
}

/** Reads the compiler's drafts. Unlike its steps, they exist while the pipeline has problems. */
function readDrafts(list: unknown, stages: StageInfo[]): Draft[] {
  return addAuthors(
    readSteps(list, [], '', {
      fileName: '',
      stages,
      skipped: [],
      report: silentReporter,
      stagesRead: 0,
    }),
    stages,
  );
}

/** Lists the added authors before each block. All other drafts match the blocks one to one. */
function* listAddedAuthors(steps: Draft[], parent: Path): Generator<[string, string[]]> {
  let index = 0;
  let authors: string[] = [];
  for (const step of steps) {
    if (step.kind === 'stage' && step.revises) {
      authors.push(step.stage.name);
      continue;
    }
    const path = [...parent, index++];
    yield [toPathKey(path), authors];
    authors = [];
    if (step.kind === 'loop') yield* listAddedAuthors(step.steps, path);
  }
}

const groupLabels = { loop: 'Loop', parallel: 'Parallel' };

/** The stage that a written name stands for, as the compiler would find it. */
export function findStage(typed: string, stages: StageInfo[]): StageInfo | undefined {
  const name = findName(
    typed,
    stages.map((stage) => stage.name),
  );
  return stages.find((stage) => stage.name === name);
}

export function getBlockName(block: Block): string {
  return isGroup(block) ? groupLabels[block.kind] : block.name;
}

/**
 * Describes the position before `slot`, for screen readers. With `from`, it is the position after a
 * move from there.
 */
export function describePosition(blocks: Block[], slot: Path, from?: Path): string {
  const path = from ? getDestination(from, slot) : slot;
  const positions = path.map((index, depth) => {
    const group = getBlock(blocks, slot.slice(0, depth));
    return `position ${index + 1}${group ? ` in the ${group.kind} at ` : ''}`;
  });
  return positions.reverse().join('');
}
