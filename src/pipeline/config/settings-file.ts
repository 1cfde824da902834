import { machineSchema, settingsSchema } from '../../core/settings.ts';
import { findMisspelt, unknownStage } from '../names.ts';
import { type Diagnostics, quote, wholeFileProblem } from '../problem.ts';
import type { TextFile } from '../read-text.ts';
import { isMapping, parseYaml, type Reporter, type YamlSource } from '../yaml-source.ts';
import { translate, unusedKeys } from './ai-dev-team.ts';
import { faultsOf, nameOf } from './setting-faults.ts';
import { settingsShape } from './setting-shapes.ts';
import { withStageKeys } from './stage-keys.ts';
import { tidy, type UnknownKey } from './tidy-settings.ts';
import { powerWarning, reportUnknownKeys } from './unknown-keys.ts';

/** The settings that one file or the flags give, with no defaults filled in. */
export type Layer = Record<string, unknown>;

export interface SettingsOrigin {
  file: string;
  /** Only the user's own file may grant power. */
  isUsersOwn: boolean;
  /** Without them, stage names are not checked. */
  stageNames?: string[];
}

const stageTables = [
  ['llm', 'overrides'],
  ['pipeline', 'stages'],
] as const;

/** Checks one settings file, and gives what may be taken from it. */
export function readSettings(
  { text, fault }: TextFile,
  origin: SettingsOrigin,
  diagnostics: Diagnostics,
): Layer {
  if (fault) diagnostics.problems.push(wholeFileProblem(origin.file, `The file ${fault}`));
  const source = fault ? undefined : parseYaml(text, origin.file, diagnostics);
  if (!source) return {};

  const report = source.reportTo(diagnostics);
  if (isMapping(source.data)) return readLayer(source.data, source, origin, report);
  if (source.data !== null)
    report.problem([], `The file must hold 'key: value' lines, but holds ${quote(source.data)}.`);
  if (text.trim() === '') report.warning([], 'The file is empty, so it sets nothing.');
  return {};
}

function readLayer(
  written: Layer,
  source: YamlSource,
  origin: SettingsOrigin,
  report: Reporter,
): Layer {
  const { data, unused } = translate(origin.isUsersOwn ? written : withoutPower(written, report));
  const strays: UnknownKey[] = [];
  const layer = tidy(data, settingsShape, [], strays) as Layer;
  for (const { path, complaint } of faultsOf(settingsSchema, layer))
    report.problem(path, `${nameOf(path)} ${complaint}`);

  const unknown = strays.filter((stray) => !onlyHoldsAnchors(stray, source));
  unused.push(
    ...reportUnknownKeys(unknown, origin.isUsersOwn, report),
    ...resolveStageNames(layer, origin, report),
  );
  if (unused.length > 0)
    report.warning([], `troupe does not use these keys: ${[...new Set(unused)].join(', ')}.`);
  return layer;
}

function onlyHoldsAnchors(
  { path, key, validKeys }: UnknownKey,
  { anchorKeys }: YamlSource,
): boolean {
  return path.length === 1 && anchorKeys.includes(key) && !findMisspelt(key, validKeys);
}

function withoutPower(data: Layer, report: Reporter): Layer {
  const powerKeys = Object.keys(machineSchema.shape).filter((key) => key in data);
  for (const key of powerKeys) report.warning([key], powerWarning(key), 'key');
  return Object.fromEntries(Object.entries(data).filter(([key]) => !powerKeys.includes(key)));
}

/** Respells the layer's stage names in place, and gives the agents of ai-dev-team for which troupe has no stage. */
function resolveStageNames(
  layer: Layer,
  { stageNames, isUsersOwn }: SettingsOrigin,
  report: Reporter,
): string[] {
  const unused: string[] = [];
  for (const [sectionName, tableName] of stageTables) {
    const section = layer[sectionName];
    if (!stageNames || !isMapping(section) || !isMapping(section[tableName])) continue;
    const { table, unknown, repeated } = withStageKeys(section[tableName], stageNames);
    section[tableName] = table;

    for (const key of repeated) {
      report.problem(
        [sectionName, tableName, key],
        `Duplicate key: ${quote(key)} names the same stage as one above. Keep one.`,
        'key',
      );
    }

    // The user's own file serves every project, so it may name a stage that only another project has.
    const tell = isUsersOwn ? report.warning : report.problem;
    const where = `${sectionName}.${tableName}`;
    for (const key of unknown) {
      if (unusedKeys.has(`${where}.${key}`)) unused.push(`${where}.${key}`);
      else tell([sectionName, tableName, key], unknownStage(key, where, stageNames), 'key');
    }
  }
  return unused;
}
