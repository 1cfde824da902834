import type { Verdict } from '../../core/plan.ts';
import type { Subject } from '../../core/state.ts';
import { formatCount } from '../../core/text.ts';
import { limits } from '../limits.ts';
import { findName, formatUnknownStage, suggestNames } from '../names.ts';
import { quote, type YamlPath } from '../problem.ts';
import { type StageInfo, verdicts } from '../stage-info.ts';
import { isMapping, type Reporter } from '../yaml-source.ts';

/** A step between YAML and the Plan. It keeps its YAML path, for error messages. */
export type Draft = StageDraft | LoopDraft | ParallelDraft | Unreadable;

export interface StageDraft {
  kind: 'stage';
  path: YamlPath;
  stage: StageInfo;
  position: number;
  skipped: boolean;
  revises?: Subject;
  apart?: true;
}

export interface LoopDraft {
  kind: 'loop';
  path: YamlPath;
  max: number;
  /** Missing if it could not be read. */
  until?: Verdict;
  steps: Draft[];
}

export interface ParallelDraft {
  kind: 'parallel';
  path: YamlPath;
  steps: Draft[];
}

/**
 * A step that could not be read, and has been reported. It could be any stage, so later checks do
 * not report a stage as missing.
 */
export interface Unreadable {
  kind: 'unreadable';
}

export function listLeaves(drafts: Draft[]): (StageDraft | Unreadable)[] {
  return drafts.flatMap((draft) => ('steps' in draft ? listLeaves(draft.steps) : [draft]));
}

export function listStageDrafts(drafts: Draft[]): StageDraft[] {
  return listLeaves(drafts).filter((leaf) => leaf.kind === 'stage');
}

/** The stages that the settings have not turned off. */
export function listActiveStages(drafts: Draft[]): StageDraft[] {
  return listStageDrafts(drafts).filter((draft) => !draft.skipped);
}

export interface ReadContext {
  /** The file's name without its folder. */
  fileName: string;
  stages: StageInfo[];
  skipped: readonly string[];
  report: Reporter;
  stagesRead: number;
}

const blockKeys = { loop: ['max', 'until', 'stages'], parallel: ['stages'] };
type BlockKind = keyof typeof blockKeys;

const unreadable: Draft = { kind: 'unreadable' };

/** Reads the list under a `stages:` key, and reports each wrong shape and unknown name. */
export function readSteps(
  list: unknown,
  path: YamlPath,
  owner: string,
  context: ReadContext,
): Draft[] {
  if (Array.isArray(list) && list.length > 0) {
    return list.map((entry, index) => readStep(entry, [...path, index], context));
  }
  const isEmpty = list === undefined || list === null || Array.isArray(list);
  const cause = isEmpty
    ? `The ${owner} is empty: it has no stages.`
    : `'stages' must be a list, not ${quote(list)}.`;
  return [
    reportUnreadable(
      path,
      `${cause}\nPut each stage under 'stages:' on a line of its own, as in '- senior_engineer'.`,
      context,
    ),
  ];
}

function readStep(entry: unknown, path: YamlPath, context: ReadContext): Draft {
  if (context.stagesRead > limits.maxStages) return unreadable;
  const keys = isMapping(entry) ? Object.keys(entry) : [];
  const kind = keys.find((key) => key === 'loop' || key === 'parallel');
  if (kind && isMapping(entry)) return readBlock(kind, entry, path, context);

  context.stagesRead += 1;
  if (context.stagesRead > limits.maxStages) {
    return reportUnreadable(
      path,
      `The pipeline has more than the limit of ${formatCount(limits.maxStages)} stages.`,
      context,
    );
  }
  if (keys[0] !== undefined)
    return reportUnreadable(path, describeUnknownStepKey(keys[0], context), context);
  if (typeof entry === 'object') {
    return reportUnreadable(
      path,
      `A step is a stage's name, 'loop:' or 'parallel:'; this one is ${quote(entry)}.`,
      context,
    );
  }
  return readStage(String(entry), path, context);
}

function readStage(typed: string, path: YamlPath, context: ReadContext): Draft {
  const names = context.stages.map((stage) => stage.name);
  const name = findName(typed, names);
  const stage = context.stages.find((candidate) => candidate.name === name);
  if (!stage)
    return reportUnreadable(path, formatUnknownStage(typed, context.fileName, names), context);
  return {
    kind: 'stage',
    path,
    stage,
    position: context.stagesRead,
    skipped: context.skipped.includes(stage.name),
  };
}

function describeUnknownStepKey(key: string, { stages }: ReadContext): string {
  const name = findName(
    key,
    stages.map((stage) => stage.name),
  );
  if (name)
    return `A stage takes no keys here: write '- ${name}'. Its model and whether to skip it are set in config.yaml.`;
  return `Unknown key ${quote(key)}: a step is a stage's name or a block.${suggestNames(key, Object.keys(blockKeys), 'blocks')}`;
}

function readBlock(
  kind: BlockKind,
  entry: Record<string, unknown>,
  path: YamlPath,
  context: ReadContext,
): Draft {
  const body = entry[kind];
  const bodyPath = [...path, kind];
  const wanted = blockKeys[kind];
  const sibling = Object.keys(entry).find((key) => key !== kind);
  if (sibling !== undefined) {
    return reportUnreadable(
      [...path, sibling],
      `${quote(sibling)} is at the same level as '${kind}'. Indent it further, under '${kind}:'.`,
      context,
    );
  }
  if (!isMapping(body)) {
    return reportUnreadable(
      bodyPath,
      `'${kind}' needs ${wanted.map(quote).join(', ')} under it, but is ${quote(body)}.`,
      context,
    );
  }
  if (path.filter((segment) => segment === 'stages').length > limits.maxNesting) {
    return reportUnreadable(
      path,
      `Blocks are nested more than the limit of ${limits.maxNesting} deep.`,
      context,
    );
  }

  for (const key of Object.keys(body).filter((key) => !wanted.includes(key))) {
    context.report.problem(
      [...bodyPath, key],
      `Unknown key ${quote(key)} in '${kind}'.${suggestNames(key, wanted, 'keys')}`,
      'key',
    );
  }
  const steps = readSteps(
    body.stages,
    [...bodyPath, 'stages'],
    kind === 'loop' ? 'loop' : 'parallel block',
    context,
  );
  if (kind === 'parallel') return { kind, path, steps };
  const max = readMax(body.max, [...bodyPath, 'max'], context.report);
  return {
    kind,
    path,
    max,
    until: readUntil(body.until, [...bodyPath, 'until'], context.report),
    steps,
  };
}

function readMax(value: unknown, path: YamlPath, report: Reporter): number {
  const max = typeof value === 'string' ? Number(value) : value;
  if (
    typeof max === 'number' &&
    Number.isInteger(max) &&
    max >= 1 &&
    max <= limits.maxLoopIterations
  )
    return max;
  report.problem(
    path,
    `A loop's 'max' must be a whole number from 1 to ${limits.maxLoopIterations}, but is ${describeValue(value)}.`,
  );
  return 1;
}

function readUntil(value: unknown, path: YamlPath, report: Reporter): Verdict | undefined {
  const typed = typeof value === 'string' ? value : '';
  const verdict = findName(typed, verdicts);
  if (!verdict) {
    report.problem(
      path,
      `A loop's 'until' must be a verdict, but is ${describeValue(value)}.${suggestNames(typed, verdicts, 'verdicts')}`,
    );
  }
  return verdict;
}

function describeValue(value: unknown): string {
  return value === undefined ? 'missing' : quote(value);
}

function reportUnreadable(path: YamlPath, message: string, context: ReadContext): Draft {
  context.report.problem(path, message, 'key');
  return unreadable;
}
