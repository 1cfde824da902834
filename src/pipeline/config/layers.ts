import { dirname } from 'node:path';
import { UserError } from '../../core/errors.ts';
import { getHomeFolder } from '../../core/paths.ts';
import { setupStep } from '../../core/plan.ts';
import {
  type Choice,
  machineSchema,
  type MachineSettings,
  settingsSchema,
} from '../../core/settings.ts';
import {
  findProjectFiles,
  findYamlFiles,
  pickFirstFile,
  readText,
  type TextFile,
  toDisplayPath,
} from '../files.ts';
import { formatUnknownStage } from '../names.ts';
import { createDiagnostics, createFileProblem, type Diagnostics, throwIfAny } from '../problem.ts';
import { isMapping } from '../yaml-source.ts';
import { detectOwnership, type Ownership } from './ownership.ts';
import { coerce, findSchemaErrors, formatPath, settingsShape } from './schema.ts';
import { type Layer, normaliseStageKeys, readSettings } from './settings-file.ts';

/**
 * Loads the settings that control access to the machine and accounts. They come from the user's own
 * file and the environment, never from a repository.
 */
export async function loadMachineSettings(): Promise<MachineSettings> {
  const diagnostics = createDiagnostics();
  const layer = await readUserSettings(diagnostics);
  throwIfAny(diagnostics.problems);
  return toMachineSettings(layer);
}

export async function readUserSettings(
  diagnostics: Diagnostics,
  stageNames?: string[],
): Promise<Layer> {
  const file = pickFirstFile(findYamlFiles(getHomeFolder(), 'config'), diagnostics);
  return file
    ? readSettings(await readText(file), { file, isUserFile: true, stageNames }, diagnostics)
    : {};
}

export function toMachineSettings(layer: Layer): MachineSettings {
  const settings = machineSchema.parse(layer);
  const { TEMPORAL_ADDRESS: address, TROUPE_TEMPORAL_BIN: bin } = process.env;
  return {
    ...settings,
    temporal: { ...settings.temporal, ...(address && { address }), ...(bin && { bin }) },
  };
}

/** Reads config.yaml, then config.local.yaml. Returns the layers and paths of troupe's files. */
export async function readProjectSettings(
  root: string,
  stageNames: string[],
  diagnostics: Diagnostics,
): Promise<{ layers: Layer[]; files: string[] }> {
  const layers: Layer[] = [];
  const files: string[] = [];
  for (const name of ['config', 'config.local']) {
    const ownFiles = await readOwnFiles(findProjectFiles(root, name), root, diagnostics);
    const path = pickFirstFile([...ownFiles.keys()], diagnostics);
    const content = path && ownFiles.get(path);
    if (!content) continue;
    const file = toDisplayPath(path, root);
    layers.push(readSettings(content, { file, isUserFile: false, stageNames }, diagnostics));
    files.push(path);
  }
  return { layers, files };
}

/** Merges two layers, key by key. `over` wins, and a list is replaced whole. */
export function mergeLayers(under: Layer, over: Layer): Layer {
  const merged = new Map(Object.entries(under));
  for (const [key, value] of Object.entries(over)) {
    const earlier = merged.get(key);
    merged.set(key, isMapping(earlier) && isMapping(value) ? mergeLayers(earlier, value) : value);
  }
  return Object.fromEntries(merged);
}

async function readOwnFiles(
  paths: string[],
  root: string,
  diagnostics: Diagnostics,
): Promise<Map<string, TextFile>> {
  const ownFiles = new Map<string, TextFile>();
  for (const path of paths) {
    const content = await readText(path);
    const ownership: Ownership =
      dirname(path) === root ? detectOwnership(content.text) : { isTroupes: true };
    if (ownership.isTroupes) {
      ownFiles.set(path, content);
    } else if (ownership.warning) {
      const file = toDisplayPath(path, root);
      diagnostics.warnings.push(
        createFileProblem(
          file,
          `${ownership.warning} Settings for troupe can go in .troupe/${file}.`,
        ),
      );
    }
  }
  return ownFiles;
}

const flagOfSetting: Record<string, string> = {
  'llm.model': '--model',
  'llm.overrides': '--model-override',
  'pipeline.mode': '--mode',
  'team.engineers': '--engineers',
  'budget.usd': '--budget',
  'budget.tokens': '--max-tokens',
  'sandbox.mode': '--sandbox',
};

/** Converts command-line flags to a settings layer, validated like a file. */
export function toFlagsLayer(choice: Choice, stageNames: string[]): Layer {
  if (choice.pipeline !== undefined && choice.mode !== undefined) {
    throw new UserError('--pipeline and --mode both choose the stages. Give one.');
  }
  const given = {
    llm: {
      model: choice.model,
      overrides: normaliseModelOverrides(choice.modelOverrides ?? {}, stageNames),
    },
    pipeline: { mode: choice.mode },
    team: { engineers: choice.engineers },
    budget: { usd: choice.budgetUsd, tokens: choice.maxTokens },
    sandbox: { mode: choice.sandbox },
  };
  const layer = coerce(given, settingsShape, [], []) as Layer;
  const errors = findSchemaErrors(settingsSchema, layer);
  const lines = errors.map(
    ({ path, message }) => `${flagOfSetting[formatPath(path.slice(0, 2))]} ${message}`,
  );
  if (lines.length > 0) throw new UserError(lines.join('\n'));
  return layer;
}

/** Turns the stage names of `--model-override`, as typed, into the registry's. */
export function normaliseModelOverrides(
  overrides: Record<string, string>,
  stageNames: string[],
): Record<string, string> {
  const names = [...stageNames, setupStep.name];
  const { table, unknown } = normaliseStageKeys(overrides, names);
  if (unknown.length > 0)
    throw new UserError(
      unknown.map((key) => formatUnknownStage(key, '--model-override', names)).join('\n'),
    );
  return table;
}
