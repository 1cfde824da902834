import { getHomeFolder } from '../core/paths.ts';
import { machineSchema, type MachineSettings } from '../core/settings.ts';
import { type Layer, readSettings } from './config/settings-file.ts';
import { type Diagnostics, noDiagnostics, throwIfAny } from './problem.ts';
import { findYamlFiles, firstOf } from './project-files.ts';
import { readText } from './read-text.ts';

/** The settings that grant power. They come from the user's own file and the environment, and from no repository. */
export async function loadMachineSettings(): Promise<MachineSettings> {
  const diagnostics = noDiagnostics();
  const layer = await readUsersOwnSettings(diagnostics);
  throwIfAny(diagnostics.problems);
  return machineSettingsOf(layer);
}

export async function readUsersOwnSettings(
  diagnostics: Diagnostics,
  stageNames?: string[],
): Promise<Layer> {
  const file = firstOf(findYamlFiles(getHomeFolder(), 'config'), diagnostics);
  return file
    ? readSettings(await readText(file), { file, isUsersOwn: true, stageNames }, diagnostics)
    : {};
}

export function machineSettingsOf(layer: Layer): MachineSettings {
  const settings = machineSchema.parse(layer);
  const { TEMPORAL_ADDRESS: address, TROUPE_TEMPORAL_BIN: bin } = process.env;
  return {
    ...settings,
    temporal: { ...settings.temporal, ...(address && { address }), ...(bin && { bin }) },
  };
}
