import { join, relative, resolve } from 'node:path';
import { UserError } from '../core/errors.ts';
import { isWithin } from '../core/paths.ts';
import type { CustomStage, Plan, Step } from '../core/plan.ts';
import {
  type Choice,
  type MachineSettings,
  type ModeName,
  projectSchema,
  type ProjectSettings,
} from '../core/settings.ts';
import { listAllStages } from '../registry/index.ts';
import { compilePipeline, stageStepsOf } from './compile.ts';
import { layerOfChoice } from './config/choice.ts';
import { mergeLayers, readProjectSettings } from './config/project-settings.ts';
import { faultsOf, nameOf } from './config/setting-faults.ts';
import type { Layer } from './config/settings-file.ts';
import { formatBytes, limits } from './limits.ts';
import { machineSettingsOf, readUsersOwnSettings } from './machine-settings.ts';
import { readMode } from './modes.ts';
import {
  type Diagnostics,
  formatProblem,
  InvalidFilesError,
  noDiagnostics,
  throwIfAny,
  wholeFileProblem,
} from './problem.ts';
import { findProjectRoot, firstOf, projectFiles, shownPath } from './project-files.ts';
import { readText } from './read-text.ts';
import { readStageFiles, type StageFiles } from './stage-files/stage-files.ts';

export interface Project {
  root: string;
  plan: Plan;
  settings: ProjectSettings;
  machine: MachineSettings;
  warnings: string[];
  /** troupe's own files that were read, relative to `root`. */
  ownFiles: string[];
}

/** Reads and checks the settings, stage files and pipeline in effect. One UserError names every problem of every file. */
export async function loadProject(cwd: string, choice: Choice = {}): Promise<Project> {
  const root = findProjectRoot(cwd);
  const diagnostics = noDiagnostics();
  const stageFiles = await readStageFiles(root, diagnostics);
  const stages = listAllStages(stageFiles.customStages);
  const stageNames = stages.map((stage) => stage.name);

  const usersOwn = await readUsersOwnSettings(diagnostics, stageNames);
  const repository = await readProjectSettings(root, stageNames, diagnostics);
  const flags = layerOfChoice(choice, stageNames);
  const { settings, mode, skipped } = settle(
    [usersOwn, ...repository.layers, flags].reduce(mergeLayers),
    diagnostics,
  );

  const path = chosenPipelineFile(cwd, root, choice, diagnostics);
  const source = path ? shownPath(path, root) : mode;
  const { text, fault } = path ? await readText(path) : { text: await readMode(mode) };
  const compiled = compilePipeline(text, {
    file: source,
    stages,
    skipped,
    approveDesign: choice.approveDesign,
  });
  const problems = [
    ...diagnostics.problems,
    ...(fault ? [wholeFileProblem(source, `The file ${fault}`)] : compiled.problems),
  ];
  if (!compiled.steps || problems.length > 0) throw new InvalidFilesError(problems);

  const read = [...(path ? [path] : []), ...repository.files].filter((file) =>
    isWithin(file, root),
  );
  return {
    root,
    plan: planOf(source, compiled.steps, stageFiles),
    settings,
    machine: machineSettingsOf(mergeLayers(usersOwn, flags)),
    warnings: [...diagnostics.warnings, ...compiled.warnings].map(formatProblem),
    ownFiles: [...read.map((file) => relative(root, file)), ...stageFiles.files.values()],
  };
}

/** The pipeline file in effect or, if there is none, where it would go. */
export function pipelineFileOf(cwd: string): string {
  const root = findProjectRoot(cwd);
  return projectFiles(root, 'pipeline')[0] ?? join(root, 'pipeline.yaml');
}

export async function loadCustomStages(root: string): Promise<CustomStage[]> {
  const diagnostics = noDiagnostics();
  const { customStages } = await readStageFiles(root, diagnostics);
  throwIfAny(diagnostics.problems);
  return customStages;
}

/** Fills in the defaults. Faulty settings give the defaults alone, so that the pipeline can still be checked. */
function settle(
  merged: Layer,
  diagnostics: Diagnostics,
): { settings: ProjectSettings; mode: ModeName; skipped: string[] } {
  if (diagnostics.problems.length === 0) {
    const clashes = faultsOf(projectSchema, merged).map(
      ({ path, complaint }) => `${nameOf(path)} ${complaint}`,
    );
    if (clashes.length > 0)
      throw new UserError(`The settings files do not fit together:\n${clashes.join('\n')}`);
  }
  const parsed = projectSchema.parse(diagnostics.problems.length > 0 ? {} : merged);
  const { stages, ...pipeline } = parsed.pipeline;
  const skipped = Object.entries(stages).flatMap(([name, setting]) =>
    setting === 'skip' || setting.skip ? [name] : [],
  );
  return { settings: { ...parsed, pipeline }, mode: pipeline.mode, skipped };
}

function chosenPipelineFile(
  cwd: string,
  root: string,
  choice: Choice,
  diagnostics: Diagnostics,
): string | undefined {
  if (choice.pipeline !== undefined) return resolve(cwd, choice.pipeline);
  return choice.mode === undefined
    ? firstOf(projectFiles(root, 'pipeline'), diagnostics)
    : undefined;
}

function planOf(
  source: string,
  steps: Step[],
  { customStages, extraInstructions }: StageFiles,
): Plan {
  const named = new Set(stageStepsOf(steps).map((step) => step.name));
  const used = {
    customStages: customStages.filter((stage) => named.has(stage.name)),
    extraInstructions,
  };
  if (Buffer.byteLength(JSON.stringify(used)) > limits.promptBytes) {
    const limit = formatBytes(limits.promptBytes);
    throw new UserError(
      `The stage files that ${source} uses hold more than the limit of ${limit}. Shorten them.`,
    );
  }
  return { version: 1, source, steps, ...used };
}
