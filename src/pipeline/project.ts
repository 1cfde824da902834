import { join, relative, resolve } from 'node:path';
import { UserError } from '../core/errors.ts';
import { isWithin } from '../core/paths.ts';
import type { CustomStage, ModeName, Plan, Step } from '../core/plan.ts';
import {
  type Choice,
  type MachineSettings,
  projectSchema,
  type ProjectSettings,
} from '../core/settings.ts';
import { listAllStages, replaceableNames } from '../registry/index.ts';
import { compilePipeline, listStageSteps } from './compile.ts';
import {
  mergeLayers,
  readProjectSettings,
  readUserSettings,
  toFlagsLayer,
  toMachineSettings,
} from './config/layers.ts';
import { findSchemaErrors, formatPath } from './config/schema.ts';
import type { Layer } from './config/settings-file.ts';
import {
  findProjectFiles,
  findProjectRoot,
  pickFirstFile,
  readMode,
  readText,
  toDisplayPath,
} from './files.ts';
import { formatBytes, limits } from './limits.ts';
import {
  createDiagnostics,
  createFileProblem,
  type Diagnostics,
  formatProblem,
  InvalidFilesError,
  throwIfAny,
} from './problem.ts';
import { readStageFiles, type StageFiles } from './stage-folder.ts';

export interface Project {
  root: string;
  plan: Plan;
  settings: ProjectSettings;
  machine: MachineSettings;
  warnings: string[];
  /** troupe's own files that were read, relative to `root`. */
  ownFiles: string[];
}

/**
 * Reads and checks the settings, stage files and pipeline in effect. One UserError names every
 * problem of every file.
 */
export async function loadProject(cwd: string, choice: Choice = {}): Promise<Project> {
  const root = findProjectRoot(cwd);
  const diagnostics = createDiagnostics();
  const stageFiles = await readStageFiles(root, diagnostics);
  const stageNames = listAllStages(stageFiles.customStages).map((stage) => stage.name);

  const userSettings = await readUserSettings(diagnostics, stageNames);
  const repository = await readProjectSettings(root, stageNames, diagnostics);
  const flags = toFlagsLayer(choice, stageNames);
  const { settings, mode, skipped } = applyDefaults(
    [userSettings, ...repository.layers, flags].reduce(mergeLayers),
    diagnostics,
  );

  const path = choosePipelineFile(cwd, root, choice, diagnostics);
  // A mode needs the built-in stages, whatever the user's own are called.
  const customStages = stageFiles.customStages.filter(
    ({ name }) => path || !replaceableNames.includes(name),
  );
  const source = path ? toDisplayPath(path, root) : mode;
  const { text, error } = path ? await readText(path) : { text: await readMode(mode) };
  const compiled = compilePipeline(text, {
    file: source,
    stages: listAllStages(customStages),
    skipped,
    approveDesign: choice.approveDesign,
  });
  const problems = [
    ...diagnostics.problems,
    ...(error ? [createFileProblem(source, `The file ${error}`)] : compiled.problems),
  ];
  if (!compiled.steps || problems.length > 0) throw new InvalidFilesError(problems);

  const read = [...(path ? [path] : []), ...repository.files].filter((file) =>
    isWithin(file, root),
  );
  return {
    root,
    plan: buildPlan(source, compiled.steps, { ...stageFiles, customStages }),
    settings,
    machine: toMachineSettings(mergeLayers(userSettings, flags)),
    warnings: [...diagnostics.warnings, ...compiled.warnings].map(formatProblem),
    ownFiles: [...read.map((file) => relative(root, file)), ...stageFiles.files.values()],
  };
}

/** Finds the pipeline file in effect or, if there is none, the path for a new one. */
export function findPipelineFile(cwd: string): string {
  const root = findProjectRoot(cwd);
  return findProjectFiles(root, 'pipeline')[0] ?? join(root, 'pipeline.yaml');
}

export async function loadCustomStages(root: string): Promise<CustomStage[]> {
  const diagnostics = createDiagnostics();
  const { customStages } = await readStageFiles(root, diagnostics);
  throwIfAny(diagnostics.problems);
  return customStages;
}

/**
 * Fills in the defaults. Invalid settings are replaced by the defaults, so that the pipeline can
 * still be checked.
 */
function applyDefaults(
  merged: Layer,
  diagnostics: Diagnostics,
): { settings: ProjectSettings; mode: ModeName; skipped: string[] } {
  if (diagnostics.problems.length === 0) {
    const conflicts = findSchemaErrors(projectSchema, merged).map(
      ({ path, message }) => `${formatPath(path)} ${message}`,
    );
    if (conflicts.length > 0)
      throw new UserError(`The settings files conflict:\n${conflicts.join('\n')}`);
  }
  const parsed = projectSchema.parse(diagnostics.problems.length > 0 ? {} : merged);
  const { stages, ...pipeline } = parsed.pipeline;
  const skipped = Object.entries(stages).flatMap(([name, setting]) =>
    setting === 'skip' || setting.skip ? [name] : [],
  );
  const detection = merged.checks === undefined && { detectChecks: true as const };
  return { settings: { ...parsed, pipeline, ...detection }, mode: pipeline.mode, skipped };
}

function choosePipelineFile(
  cwd: string,
  root: string,
  choice: Choice,
  diagnostics: Diagnostics,
): string | undefined {
  if (choice.pipeline !== undefined) return resolve(cwd, choice.pipeline);
  return choice.mode === undefined
    ? pickFirstFile(findProjectFiles(root, 'pipeline'), diagnostics)
    : undefined;
}

function buildPlan(
  source: string,
  steps: Step[],
  { customStages, extraInstructions }: StageFiles,
): Plan {
  const named = new Set(listStageSteps(steps).map((step) => step.name));
  const used = {
    customStages: customStages.filter((stage) => named.has(stage.name)),
    extraInstructions,
  };
  if (Buffer.byteLength(JSON.stringify(used)) > limits.maxPromptBytes) {
    const limit = formatBytes(limits.maxPromptBytes);
    throw new UserError(
      `The stage files that ${source} uses hold more than the limit of ${limit}. Shorten them.`,
    );
  }
  return { version: 1, source, steps, ...used };
}
