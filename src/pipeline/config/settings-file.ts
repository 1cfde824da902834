import { join } from 'node:path';
import { getHomeFolder } from '../../core/paths.ts';
import { setupStep } from '../../core/plan.ts';
import { machineSchema, settingsSchema } from '../../core/settings.ts';
import type { TextFile } from '../files.ts';
import { findMisspelt, findName, formatUnknownStage, suggestNames } from '../names.ts';
import { createFileProblem, type Diagnostics, quote } from '../problem.ts';
import { isMapping, parseYaml, type Reporter, type YamlSource } from '../yaml-source.ts';
import { listAgentStages, listTranslatedKeys, translate, unusedKeys } from './ai-dev-team.ts';
import {
  coerce,
  findSchemaErrors,
  findSectionWithKey,
  formatPath,
  settingsShape,
  type UnknownKey,
} from './schema.ts';

/** The settings that one file or the flags give, with no defaults filled in. */
export type Layer = Record<string, unknown>;

export interface SettingsOrigin {
  file: string;
  /** True for $TROUPE_HOME/config.yaml, the only file that may hold machine settings. */
  isUserFile: boolean;
  /** The valid stage names. If missing, stage names are not checked. */
  stageNames?: string[];
}

const stageTables = [
  ['llm', 'overrides'],
  ['pipeline', 'stages'],
] as const;

/** Validates one settings file, and returns the settings that it is allowed to set. */
export function readSettings(
  { text, error }: TextFile,
  origin: SettingsOrigin,
  diagnostics: Diagnostics,
): Layer {
  if (error) diagnostics.problems.push(createFileProblem(origin.file, `The file ${error}`));
  const source = error ? undefined : parseYaml(text, origin.file, diagnostics);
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
  const { data: translated, unused } = translate(written);
  const data = origin.isUserFile ? translated : dropMachineSettings(translated, report);
  const unknownKeys: UnknownKey[] = [];
  const layer = coerce(data, settingsShape, [], unknownKeys) as Layer;
  for (const { path, message } of findSchemaErrors(settingsSchema, layer))
    report.problem(path, `${formatPath(path)} ${message}`);

  const unknown = unknownKeys.filter((unknownKey) => !isAnchorHolder(unknownKey, source));
  unused.push(
    ...reportUnknownKeys(unknown, origin.isUserFile, report),
    ...resolveStageNames(layer, origin, report),
  );
  if (unused.length > 0)
    report.warning([], `troupe does not use these keys: ${[...new Set(unused)].join(', ')}.`);
  return layer;
}

function isAnchorHolder({ path, key, validKeys }: UnknownKey, { anchorKeys }: YamlSource): boolean {
  return path.length === 1 && anchorKeys.includes(key) && !findMisspelt(key, validKeys);
}

function dropMachineSettings(data: Layer, report: Reporter): Layer {
  const machineKeys = Object.keys(machineSchema.shape).filter((key) => key in data);
  for (const key of machineKeys) report.warning([key], formatMachineOnlyWarning(key), 'key');
  return Object.fromEntries(Object.entries(data).filter(([key]) => !machineKeys.includes(key)));
}

/**
 * Normalises the layer's stage names in place. Returns the keys of ai-dev-team agents that match no
 * stage.
 */
function resolveStageNames(
  layer: Layer,
  { stageNames, isUserFile }: SettingsOrigin,
  report: Reporter,
): string[] {
  const unused: string[] = [];
  for (const [sectionName, tableName] of stageTables) {
    const section = layer[sectionName];
    if (!stageNames || !isMapping(section) || !isMapping(section[tableName])) continue;
    const names = tableName === 'overrides' ? [...stageNames, setupStep.name] : stageNames;
    const { table, unknown, repeated } = normaliseStageKeys(section[tableName], names);
    section[tableName] = table;

    for (const key of repeated) {
      report.problem(
        [sectionName, tableName, key],
        `Duplicate key: ${quote(key)} names the same stage as one above. Keep one.`,
        'key',
      );
    }

    // The user's own file serves every project, so it may name a stage that only another project
    // has.
    const tell = isUserFile ? report.warning : report.problem;
    const where = `${sectionName}.${tableName}`;
    for (const key of unknown) {
      if (unusedKeys.has(`${where}.${key}`)) unused.push(`${where}.${key}`);
      else tell([sectionName, tableName, key], formatUnknownStage(key, where, names), 'key');
    }
  }
  return unused;
}

export interface StageTable<Value> {
  table: Record<string, Value>;
  /** The keys that name no stage. */
  unknown: string[];
  /** The keys that name the same stage as an earlier key, in another spelling. */
  repeated: string[];
}

/** Converts a table's keys from stage names as typed to the registry's names. */
export function normaliseStageKeys<Value>(
  table: Record<string, Value>,
  stageNames: string[],
): StageTable<Value> {
  const byAgent = new Map<string, Value>();
  const byName = new Map<string, Value>();
  const unknown: string[] = [];
  const repeated: string[] = [];
  for (const [key, value] of Object.entries(table)) {
    const name = findName(key, stageNames);
    if (name) {
      if (byName.has(name)) repeated.push(key);
      byName.set(name, value);
      continue;
    }
    const agentsStages = listAgentStages(key);
    if (agentsStages.length === 0) unknown.push(key);
    for (const stage of agentsStages) byAgent.set(stage, value);
  }
  return { table: Object.fromEntries([...byAgent, ...byName]), unknown, repeated };
}

/** Keys that other tools use for an address or a secret. */
const accessKey = /(url|endpoint|api_?base|api_?key(_env)?)$|^(github_)?token$|^providers$/i;

const otherProgramAdvice =
  "\nIf a config.yaml in the root is another program's, put troupe's settings in .troupe/config.yaml.";

/** Reports each unknown key. ai-dev-team's keys are returned instead, for one shared warning. */
function reportUnknownKeys(unknown: UnknownKey[], isUserFile: boolean, report: Reporter): string[] {
  const isForAiDevTeam = unknown.some(({ path }) => unusedKeys.has(formatPath(path)));
  const unused: string[] = [];
  for (const unknownKey of unknown) {
    const name = formatPath(unknownKey.path);
    const isMisspelt =
      !unusedKeys.has(name) &&
      findMisspelt(unknownKey.key, listValidSpellings(unknownKey)) !== undefined;
    if (accessKey.test(unknownKey.key) && !isMisspelt && !isUserFile)
      report.warning(unknownKey.path, formatMachineOnlyWarning(name), 'key');
    else if (unusedKeys.has(name) || (isForAiDevTeam && !isMisspelt)) unused.push(name);
    else
      report.problem(
        unknownKey.path,
        describeUnknownKey(unknownKey, isMisspelt) +
          (isMisspelt || isUserFile ? '' : otherProgramAdvice),
        'key',
      );
  }
  return unused;
}

function formatMachineOnlyWarning(name: string): string {
  return `${quote(name)} is ignored: it controls access to your machine or accounts, so a repository may not set it. Such settings belong in ${getUserConfigPath()}.`;
}

export function getUserConfigPath(): string {
  return join(getHomeFolder(), 'config.yaml');
}

/** Lists the keys that the user may have meant. */
function listValidSpellings({ path, validKeys }: UnknownKey): string[] {
  return [...validKeys, ...listTranslatedKeys(formatPath(path.slice(0, -1)))];
}

function describeUnknownKey(unknownKey: UnknownKey, isMisspelt: boolean): string {
  const { path, key, validKeys } = unknownKey;
  const where = path.length > 1 ? ` in ${formatPath(path.slice(0, -1))}` : '';
  const unknown = `Unknown key ${quote(key)}${where}.`;
  const [section = '', inner] = key.split('.');
  if (inner && validKeys.includes(section))
    return `${unknown} Write '${section}:', and indent ${quote(`${inner}:`)} under it.`;

  const home = isMisspelt ? undefined : findSectionWithKey(key);
  return home
    ? `${unknown} It belongs under '${home}:'.`
    : unknown + suggestNames(key, listValidSpellings(unknownKey), `keys${where}`);
}
