import type { StageStep, Step } from '../core/plan.ts';
import { formatCount } from '../core/text.ts';
import { addAuthors, addDesignApproval, addJoins } from './compiler/added-stages.ts';
import {
  type Draft,
  listActiveStages,
  listStageDrafts,
  readSteps,
  type StageDraft,
} from './compiler/draft.ts';
import { checkRules } from './compiler/rules.ts';
import { limits } from './limits.ts';
import { findMisspelt } from './names.ts';
import { createDiagnostics, type Diagnostics, quote } from './problem.ts';
import type { StageInfo } from './stage-info.ts';
import { isMapping, parseYaml, type Reporter, type YamlSource } from './yaml-source.ts';

export interface CompileOptions {
  /** The file's name, for messages. */
  file: string;
  stages: StageInfo[];
  /** Names of the stages that `pipeline.stages` turns off. */
  skipped?: readonly string[];
  approveDesign?: boolean;
}

export interface Compiled extends Diagnostics {
  /** Present if there are no problems. */
  steps?: Step[];
}

/** Top-level keys that only describe the file. */
export const descriptiveKeys = ['name', 'description', 'version'];

const stepKeys = ['loop', 'parallel', 'max', 'until'];

/**
 * Compiles the text of a pipeline file into steps, or reports all its problems. Also runs in a
 * browser.
 */
export function compilePipeline(
  text: string,
  { file, stages, skipped = [], approveDesign }: CompileOptions,
): Compiled {
  const diagnostics = createDiagnostics();
  const source = parseYaml(text, file, diagnostics);
  if (!source) return diagnostics;

  const report = source.reportTo(diagnostics);
  const root = readRoot(source, report);
  if (!root) return diagnostics;

  const fileName = file.replace(/.*[/\\]/, '');
  const written = readSteps(root.stages, ['stages'], 'pipeline', {
    fileName,
    stages,
    skipped,
    report,
    stagesRead: 0,
  });
  checkRules(written, stages, report);

  const approval = approveDesign && stages.find((stage) => stage.name === 'approval');
  const revised = addAuthors(
    written,
    stages.filter((stage) => !skipped.includes(stage.name)),
  );
  const join = stages.find((stage) => stage.name === 'join');
  const joined = join ? addJoins(revised, join) : revised;
  const isJoinAdded = listStageDrafts(joined).length > listStageDrafts(revised).length;
  if (isJoinAdded && !join?.outputs.includes('repairs')) {
    const advice = "Two writers in parallel need the built-in stage 'join'. Rename your own.";
    report.problem(['stages'], advice);
  }
  const steps = toSteps(approval ? addDesignApproval(joined, approval) : joined);
  if (countStageRuns(steps).most > limits.maxStageRuns) {
    const limit = `the limit of ${formatCount(limits.maxStageRuns)} stage runs`;
    report.problem(
      ['stages'],
      `These loops could make more than ${limit}. Lower a 'max', or nest fewer loops.`,
    );
  }
  return diagnostics.problems.length > 0 ? diagnostics : { ...diagnostics, steps };
}

/**
 * Counts the stage runs if every loop ends after one iteration, and if every loop reaches its
 * `max`.
 */
export function countStageRuns(steps: Step[]): { least: number; most: number } {
  const total = { least: 0, most: 0 };
  for (const step of steps) {
    if (step.kind !== 'stage') {
      const inner = countStageRuns(step.steps);
      total.least += inner.least;
      total.most += inner.most * (step.kind === 'loop' ? step.max : 1);
    } else if (!step.skipped) {
      total.least += step.revises ? 0 : 1;
      total.most += 1;
    }
  }
  return total;
}

export function listStageSteps(steps: Step[]): StageStep[] {
  return steps.flatMap((step) => (step.kind === 'stage' ? [step] : listStageSteps(step.steps)));
}

function readRoot(
  { data, anchorKeys }: YamlSource,
  report: Reporter,
): Record<string, unknown> | undefined {
  if (!isMapping(data)) {
    const cause = data === null ? 'The file is empty.' : `The file holds ${quote(data)}.`;
    report.problem(
      [],
      `${cause} A pipeline starts with the line 'stages:', and lists its stages under that.`,
    );
    return undefined;
  }
  const misspelt = Object.keys(data).filter(
    (key) => key !== 'stages' && findMisspelt(key, ['stages']),
  );
  for (const key of misspelt)
    report.problem([key], `Unknown key ${quote(key)}. Did you mean 'stages'?`, 'key');
  if (!('stages' in data)) {
    const advice =
      "If the file is another program's, put troupe's pipeline in .troupe/pipeline.yaml, or choose one with --mode.";
    if (misspelt.length === 0) report.problem([], `The file has no 'stages:' key. ${advice}`);
    return undefined;
  }

  const known = new Set(['stages', ...misspelt, ...descriptiveKeys, ...anchorKeys]);
  for (const key of Object.keys(data).filter((key) => !known.has(key))) {
    if (stepKeys.includes(key))
      report.problem([key], `'${key}' belongs to a step. Indent it under 'stages:'.`, 'key');
    else
      report.warning(
        [key],
        `troupe does not use the key ${quote(key)} in a pipeline file. Settings go in config.yaml.`,
        'key',
      );
  }
  return data;
}

function toSteps(drafts: Draft[]): Step[] {
  return drafts.flatMap((draft): Step[] => {
    switch (draft.kind) {
      case 'stage':
        return [toStageStep(draft)];
      case 'parallel':
        return [{ kind: 'parallel', steps: listStageDrafts(draft.steps).map(toStageStep) }];
      case 'loop': {
        const hasVerdict = listActiveStages(draft.steps).some(
          ({ stage }) => stage.verdicts.length > 0,
        );
        return [
          {
            kind: 'loop',
            max: hasVerdict ? draft.max : 1,
            until: draft.until ?? 'APPROVED',
            steps: toSteps(draft.steps),
          },
        ];
      }
      case 'unreadable':
        return [];
    }
  });
}

function toStageStep({
  stage: { name },
  position,
  skipped,
  revises,
  apart,
}: StageDraft): StageStep {
  return {
    kind: 'stage',
    key: `${name}_${position}`,
    name,
    ...(skipped && { skipped }),
    ...(revises && { revises }),
    ...(apart && { apart }),
  };
}
