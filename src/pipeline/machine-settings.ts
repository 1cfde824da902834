import { getHomeFolder } from '../core/paths.ts';
import { machineSchema, type MachineSettings } from '../core/settings.ts';
import { type Layer, readSettings } from './config/settings-file.ts';
import { type Diagnostics, createDiagnostics, throwIfAny } from './problem.ts';
import { findYamlFiles, pickFirstFile } from './project-files.ts';
import { readText } from './read-text.ts';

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
