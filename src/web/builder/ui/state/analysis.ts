import { compilePipeline, countStageRuns } from '../../../../pipeline/compile.ts';
import { addAuthors } from '../../../../pipeline/compiler/authors.ts';
import type { Draft } from '../../../../pipeline/compiler/draft.ts';
import { readSteps } from '../../../../pipeline/compiler/read-steps.ts';
import type { Problem, YamlPath } from '../../../../pipeline/problem.ts';
import type { StageInfo } from '../../../../pipeline/stage-info.ts';
import { noReport } from '../../../../pipeline/yaml-source.ts';
import type { ProjectView } from '../../api.ts';
import { type Block, blocksOf, type Path, readRoot } from '../../editing/blocks.ts';

/** All that the page shows of a text. The maps are keyed by `keyOf`. */
export interface Analysis {
  blocks: Block[];
  /** Too broken to be shown as blocks. */
  broken: boolean;
  /** Nobody has begun it, so it is not yet at fault. */
  blank: boolean;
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
  const blocks = root ? blocksOf(root) : [];
  return {
    blocks,
    broken: !root,
    blank: root !== undefined && blocks.length === 0,
    problems: problems.toSorted((a, b) => a.line - b.line),
    warnings,
    problemsAt,
    authorsAt: new Map(addedAuthors(draftsOf(root?.stages, stages), [])),
    runs: steps && countStageRuns(steps),
  };
}

export function keyOf(path: Path): string {
  return path.join('.');
}

export function blockPathOf(path: YamlPath): Path {
  return path.filter((segment) => typeof segment === 'number');
}

/** A problem's message without its general advice, which is written for someone with a text editor. */
export function headlineOf({ message }: Problem): string {
  return message.split('\n')[0] ?? '';
}

/** The compiler's own reading. Unlike its finished steps, this is there while the pipeline still has problems. */
function draftsOf(list: unknown, stages: StageInfo[]): Draft[] {
  return addAuthors(
    readSteps(list, [], '', { fileName: '', stages, skipped: [], report: noReport, stagesRead: 0 }),
    stages,
  );
}

/** But for the added authors, the drafts match the blocks one to one. */
function* addedAuthors(steps: Draft[], parent: Path): Generator<[string, string[]]> {
  let index = 0;
  let authors: string[] = [];
  for (const step of steps) {
    if (step.kind === 'stage' && step.revises) {
      authors.push(step.stage.name);
      continue;
    }
    const path = [...parent, index++];
    yield [keyOf(path), authors];
    authors = [];
    if (step.kind === 'loop') yield* addedAuthors(step.steps, path);
  }
}
