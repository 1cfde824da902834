import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { getErrorMessage, UserError } from '../../core/errors.ts';
import { type ModeName, modeNames, projectSchema } from '../../core/settings.ts';
import { builtInStages } from '../../registry/index.ts';
import { layerOfChoice } from '../config/choice.ts';
import { ownershipOf } from '../config/foreign-settings.ts';
import { mergeLayers, readProjectSettings } from '../config/project-settings.ts';
import { readUsersOwnSettings } from '../machine-settings.ts';
import { findName } from '../names.ts';
import { noDiagnostics } from '../problem.ts';
import { findProjectRoot, projectFiles } from '../project-files.ts';
import { readText } from '../read-text.ts';
import { isMapping } from '../yaml-source.ts';
import { surveyRepository } from './survey.ts';
import { pipelineTemplate, settingsTemplate } from './templates.ts';

export interface Initialised {
  mode: ModeName;
  /** The repository's own commands that the new settings make part of every run. */
  checks: string[];
  pipeline: PlacedFile;
  settings: PlacedFile;
}

interface PlacedFile {
  path: string;
  written: boolean;
}

const stageNames = builtInStages.map((stage) => stage.name);

/** Writes a pipeline and settings that suit the repository. It never overwrites a file. */
export async function initProject(cwd: string, chosenMode?: string): Promise<Initialised> {
  const root = findProjectRoot(cwd);
  const survey = await surveyRepository(root);
  const mode = await modeInEffect(root, chosenMode);
  const pipeline = await place(root, 'pipeline', await pipelineTemplate(mode), namesAStage);
  const settings = await place(
    root,
    'config',
    settingsTemplate(survey),
    (text) => ownershipOf(text).isTroupes,
  );
  return { mode, checks: survey.checks, pipeline, settings };
}

/** The new pipeline replaces `pipeline.mode`, so it starts from that mode, and runs keep their stages. */
async function modeInEffect(root: string, chosenMode?: string): Promise<ModeName> {
  const ignored = noDiagnostics();
  const { layers } = await readProjectSettings(root, stageNames, ignored);
  const flags = layerOfChoice({ mode: chosenMode }, stageNames);
  const { pipeline } = [await readUsersOwnSettings(ignored), ...layers, flags].reduce(mergeLayers);
  return (
    modeNames.find((name) => isMapping(pipeline) && pipeline.mode === name) ??
    projectSchema.parse({}).pipeline.mode
  );
}

/** Tells troupe's pipeline.yaml from a CI system's, which may have an `approval` too. */
function namesAStage(text: string): boolean {
  return (
    /\bstages\b/.test(text) &&
    text.split(/[^\w-]+/).some((word) => word !== 'approval' && findName(word, stageNames))
  );
}

/** Where the root has another program's file of that name, troupe's goes under .troupe/. */
async function place(
  root: string,
  name: string,
  content: string,
  isOwn: (text: string) => boolean,
): Promise<PlacedFile> {
  const existing = projectFiles(root, name);
  for (const path of existing) {
    if (dirname(path) !== root || isOwn((await readText(path)).text))
      return { path, written: false };
  }
  const path = join(root, existing.length > 0 ? '.troupe' : '', `${name}.yaml`);
  try {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, content, { flag: 'wx' });
  } catch (error) {
    throw new UserError(
      `Cannot write ${path}: ${getErrorMessage(error)}\nRun \`troupe init\` in a project that you may write to.`,
    );
  }
  return { path, written: true };
}
