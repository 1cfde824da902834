import { compilePipeline, stageRunBounds } from '../../../pipeline/compile.ts';
import type { Step } from '../../../pipeline/plan.ts';
import type { Problem, YamlPath } from '../../../pipeline/problem.ts';
import type { ProjectView } from '../../api.ts';
import { type Block, blocksOf, type Path, readRoot } from '../../editing/blocks.ts';

/** All that the page shows of a text. The maps are keyed by `keyOf`. */
export interface Analysis {
  blocks: Block[];
  /** Too broken to be shown as blocks. */
  broken: boolean;
  problems: Problem[];
  warnings: Problem[];
  problemsAt: Map<string, Problem[]>;
  /** The authors that the compiler puts in front of a block. */
  authorsAt: Map<string, string[]>;
  runs?: { least: number; most: number };
}

export function analyse(text: string, { file, stages }: ProjectView): Analysis {
  const root = readRoot(text);
  const { steps, problems, warnings } = compilePipeline(text, { file, stages });
  const problemsAt = new Map<string, Problem[]>();
  for (const problem of problems) {
    const key = keyOf(blockPathOf(problem.path));
    problemsAt.set(key, [...(problemsAt.get(key) ?? []), problem]);
  }
  return {
    blocks: root ? blocksOf(root) : [],
    broken: !root,
    problems,
    warnings,
    problemsAt,
    authorsAt: new Map(addedAuthors(steps ?? [], [])),
    runs: steps && stageRunBounds(steps),
  };
}

export function keyOf(path: Path): string {
  return path.join('.');
}

export function blockPathOf(path: YamlPath): Path {
  return path.filter((segment) => typeof segment === 'number');
}

/** But for the added authors, the steps match the blocks one to one. */
function* addedAuthors(steps: Step[], parent: Path): Generator<[string, string[]]> {
  let index = 0;
  let authors: string[] = [];
  for (const step of steps) {
    if (step.kind === 'stage' && step.revises) {
      authors.push(step.name);
      continue;
    }
    const path = [...parent, index++];
    yield [keyOf(path), authors];
    authors = [];
    if (step.kind === 'loop') yield* addedAuthors(step.steps, path);
  }
}
