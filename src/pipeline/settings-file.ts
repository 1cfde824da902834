import { join } from 'node:path';
import { troupeHome } from '../paths.ts';
import { translate, unusedKeys } from './ai-dev-team.ts';
import { findMisspelt, offerNames, unknownStage } from './names.ts';
import { type Diagnostics, quote, wholeFileProblem, type YamlPath } from './problem.ts';
import type { TextFile } from './read-text.ts';
import { faultsOf } from './setting-faults.ts';
import { sectionsWith, settingsShape } from './setting-shapes.ts';
import { machineSchema, settingsSchema } from './settings.ts';
import { withStageKeys } from './stage-keys.ts';
import { tidy, type UnknownKey } from './tidy-settings.ts';
import { isMapping, parseYaml, type Reporter } from './yaml-source.ts';

/** The settings that one file or the flags give, with no defaults filled in. */
export type Layer = Record<string, unknown>;

export interface SettingsOrigin {
  file: string;
  /** Only the user's own file may grant power. */
  isUsersOwn: boolean;
  /** Without them, stage names are not checked. */
  stageNames?: string[];
}

/** Keys that other tools use for an address or a secret. */
const ACCESS_KEY = /(url|endpoint|api_?base|api_?key(_env)?)$|^(github_)?token$|^providers$/i;
const stageTables = [['llm', 'overrides'], ['pipeline', 'stages']] as const;

/** Checks one settings file, and gives what may be taken from it. */
export function readSettings({ text, fault }: TextFile, origin: SettingsOrigin, diagnostics: Diagnostics): Layer {
  if (fault) diagnostics.problems.push(wholeFileProblem(origin.file, `The file ${fault}`));
  const source = fault ? undefined : parseYaml(text, origin.file, diagnostics);
  if (!source) return {};
  const report = source.reportTo(diagnostics);
  if (!isMapping(source.data)) {
    if (source.data !== null) report.problem([], `The file must hold 'key: value' lines, but holds ${quote(source.data)}.`);
    else if (text.trim() === '') report.warning([], 'The file is empty, so it sets nothing.');
    return {};
  }

  const { data, unused } = translate(origin.isUsersOwn ? source.data : withoutPower(source.data, report));
  const strays: UnknownKey[] = [];
  const layer = tidy(data, settingsShape, [], strays) as Layer;
  const holdsAnchors = ({ path, key }: UnknownKey): boolean => path.length === 1 && (source.anchorKeys.includes(key) || key.startsWith('x-'));
  const unknown = strays.filter((stray) => findMisspelt(stray.key, stray.validKeys) || !holdsAnchors(stray));

  const isForAiDevTeam = unknown.some(({ path }) => unusedKeys.has(path.join('.')));
  for (const stray of unknown) {
    const dotted = stray.path.join('.');
    const isMisspelt = findMisspelt(stray.key, stray.validKeys) !== undefined;
    if (ACCESS_KEY.test(stray.key) && !isMisspelt && !origin.isUsersOwn) report.warning(stray.path, powerWarning(dotted), 'key');
    else if (unusedKeys.has(dotted) || (isForAiDevTeam && !isMisspelt)) unused.push(dotted);
    else report.problem(stray.path, unknownKeyMessage(stray), 'key');
  }
  for (const { path, complaint } of faultsOf(settingsSchema, layer)) report.problem(path, `${nameOf(path)} ${complaint}`);

  unused.push(...resolveStageNames(layer, origin, report));
  if (unused.length > 0) report.warning([], `troupe does not use these keys: ${[...new Set(unused)].join(', ')}.`);
  return layer;
}

export function usersOwnFile(): string {
  return join(troupeHome(), 'config.yaml');
}

function withoutPower(data: Layer, report: Reporter): Layer {
  const powerKeys = Object.keys(machineSchema.shape).filter((key) => key in data);
  for (const key of powerKeys) report.warning([key], powerWarning(key), 'key');
  return Object.fromEntries(Object.entries(data).filter(([key]) => !powerKeys.includes(key)));
}

function powerWarning(key: string): string {
  return `${quote(key)} is ignored: it grants power, so a repository may not set it. Such settings belong in ${usersOwnFile()}.`;
}

function unknownKeyMessage({ path, key, validKeys }: UnknownKey): string {
  const where = path.length > 1 ? ` in ${nameOf(path.slice(0, -1))}` : '';
  const [home] = findMisspelt(key, validKeys) ? [] : sectionsWith(key);
  const advice = home ? ` It belongs under '${home}:'.` : offerNames(key, validKeys, `keys${where}`);
  return `Unknown key ${quote(key)}${where}.${advice}`;
}

/** Gives the entries that name an agent of ai-dev-team for which troupe has no stage. */
function resolveStageNames(layer: Layer, { stageNames, isUsersOwn }: SettingsOrigin, report: Reporter): string[] {
  const unused: string[] = [];
  for (const [sectionName, tableName] of stageTables) {
    const section = layer[sectionName];
    if (!stageNames || !isMapping(section) || !isMapping(section[tableName])) continue;
    const { table, unknown } = withStageKeys(section[tableName], stageNames);
    section[tableName] = table;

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

function nameOf(path: YamlPath): string {
  return path.map((segment, index) => (typeof segment === 'number' ? `[${segment}]` : `${index > 0 ? '.' : ''}${segment}`)).join('');
}
