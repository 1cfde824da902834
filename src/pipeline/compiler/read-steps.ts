import type { Verdict } from '../../core/plan.ts';
import { formatCount } from '../../core/text.ts';
import { limits } from '../limits.ts';
import { findName, offerNames, unknownStage } from '../names.ts';
import { quote, type YamlPath } from '../problem.ts';
import { type StageInfo, verdicts } from '../stage-info.ts';
import { isMapping, type Reporter } from '../yaml-source.ts';
import type { Draft } from './draft.ts';

export interface Reading {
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

/** Reads the list under a `stages:` key, reporting whatever has the wrong shape or an unknown name. */
export function readSteps(list: unknown, path: YamlPath, owner: string, reading: Reading): Draft[] {
  if (Array.isArray(list) && list.length > 0) {
    return list.map((entry, index) => readStep(entry, [...path, index], reading));
  }
  const isEmpty = list === undefined || list === null || Array.isArray(list);
  const cause = isEmpty
    ? `The ${owner} is empty: it has no stages.`
    : `'stages' must be a list, not ${quote(list)}.`;
  return [
    refuse(
      path,
      `${cause}\nPut each stage under 'stages:' on a line of its own, as in '- senior_engineer'.`,
      reading,
    ),
  ];
}

function readStep(entry: unknown, path: YamlPath, reading: Reading): Draft {
  if (reading.stagesRead > limits.stages) return unreadable;
  const keys = isMapping(entry) ? Object.keys(entry) : [];
  const kind = keys.find((key) => key === 'loop' || key === 'parallel');
  if (kind && isMapping(entry)) return readBlock(kind, entry, path, reading);

  reading.stagesRead += 1;
  if (reading.stagesRead > limits.stages) {
    return refuse(
      path,
      `The pipeline has more than the limit of ${formatCount(limits.stages)} stages.`,
      reading,
    );
  }
  if (keys[0] !== undefined) return refuse(path, explainStrayKey(keys[0], reading), reading);
  if (typeof entry === 'object') {
    return refuse(
      path,
      `A step is a stage's name, 'loop:' or 'parallel:'; this one is ${quote(entry)}.`,
      reading,
    );
  }
  return readStage(String(entry), path, reading);
}

function readStage(typed: string, path: YamlPath, reading: Reading): Draft {
  const names = reading.stages.map((stage) => stage.name);
  const name = findName(typed, names);
  const stage = reading.stages.find((candidate) => candidate.name === name);
  if (!stage) return refuse(path, unknownStage(typed, reading.fileName, names), reading);
  return {
    kind: 'stage',
    path,
    stage,
    position: reading.stagesRead,
    skipped: reading.skipped.includes(stage.name),
  };
}

function explainStrayKey(key: string, { stages }: Reading): string {
  const name = findName(
    key,
    stages.map((stage) => stage.name),
  );
  if (name)
    return `A stage takes no keys here: write '- ${name}'. Its model and whether to skip it are set in config.yaml.`;
  return `Unknown key ${quote(key)}: a step is a stage's name or a block.${offerNames(key, Object.keys(blockKeys), 'blocks')}`;
}

function readBlock(
  kind: BlockKind,
  entry: Record<string, unknown>,
  path: YamlPath,
  reading: Reading,
): Draft {
  const body = entry[kind];
  const bodyPath = [...path, kind];
  const wanted = blockKeys[kind];
  const beside = Object.keys(entry).find((key) => key !== kind);
  if (beside !== undefined) {
    return refuse(
      [...path, beside],
      `${quote(beside)} stands beside '${kind}'. Indent it further, under '${kind}:'.`,
      reading,
    );
  }
  if (!isMapping(body)) {
    return refuse(
      bodyPath,
      `'${kind}' needs ${wanted.map(quote).join(', ')} under it, but is ${quote(body)}.`,
      reading,
    );
  }
  if (path.filter((segment) => segment === 'stages').length > limits.loopNesting) {
    return refuse(
      path,
      `Blocks are nested more than the limit of ${limits.loopNesting} deep.`,
      reading,
    );
  }

  for (const key of Object.keys(body).filter((key) => !wanted.includes(key))) {
    reading.report.problem(
      [...bodyPath, key],
      `Unknown key ${quote(key)} in '${kind}'.${offerNames(key, wanted, 'keys')}`,
      'key',
    );
  }
  const steps = readSteps(
    body.stages,
    [...bodyPath, 'stages'],
    kind === 'loop' ? 'loop' : 'parallel block',
    reading,
  );
  if (kind === 'parallel') return { kind, path, steps };
  const max = readMax(body.max, [...bodyPath, 'max'], reading.report);
  return {
    kind,
    path,
    max,
    until: readUntil(body.until, [...bodyPath, 'until'], reading.report),
    steps,
  };
}

function readMax(value: unknown, path: YamlPath, report: Reporter): number {
  const max = typeof value === 'string' ? Number(value) : value;
  if (typeof max === 'number' && Number.isInteger(max) && max >= 1 && max <= limits.loopMax)
    return max;
  report.problem(
    path,
    `A loop's 'max' must be a whole number from 1 to ${limits.loopMax}, but is ${found(value)}.`,
  );
  return 1;
}

function readUntil(value: unknown, path: YamlPath, report: Reporter): Verdict | undefined {
  const typed = typeof value === 'string' ? value : '';
  const verdict = findName(typed, verdicts);
  if (!verdict) {
    report.problem(
      path,
      `A loop's 'until' must be a verdict, but is ${found(value)}.${offerNames(typed, verdicts, 'verdicts')}`,
    );
  }
  return verdict;
}

function found(value: unknown): string {
  return value === undefined ? 'missing' : quote(value);
}

function refuse(path: YamlPath, message: string, reading: Reading): Draft {
  reading.report.problem(path, message, 'key');
  return unreadable;
}
