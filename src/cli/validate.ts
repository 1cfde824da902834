import { resolve } from 'node:path';
import { UserError } from '../core/errors.ts';
import { modeNames, type StageStep, type Step } from '../core/plan.ts';
import { toPrintableLine } from '../core/printable.ts';
import { formatCount } from '../core/text.ts';
import { countStageRuns } from '../pipeline/compile.ts';
import { getUserConfigPath } from '../pipeline/config/settings-file.ts';
import { InvalidFilesError } from '../pipeline/problem.ts';
import { loadProject, type Project } from '../pipeline/project.ts';
import { listAllStages } from '../registry/index.ts';
import { printJson, printNotice } from './output.ts';
import { formatColumns } from './view/terminal.ts';

interface Options {
  pipeline?: string;
  mode?: string;
  plan?: boolean;
  json?: boolean;
}

const settingsOrStageFile = /(^|\/)config(\.local)?\.ya?ml$|\.md$/;

export async function validate(file: string | undefined, options: Options): Promise<void> {
  const project = await loadNamedProject(file ?? options.pipeline, options).catch(
    (error: unknown) => {
      if (options.json && error instanceof UserError) {
        const problems =
          error instanceof InvalidFilesError ? error.problems : [{ message: error.message }];
        printJson({ valid: false, problems });
      }
      throw error;
    },
  );
  const { plan, settings, warnings, ownFiles } = project;
  for (const warning of warnings) printNotice(`Warning: ${warning}`);

  const { source, steps } = plan;
  const report = {
    valid: true,
    source,
    steps,
    stageRuns: countStageRuns(steps),
    settings,
    files: ownFiles,
    warnings,
  };
  console.log(options.json ? JSON.stringify(report, null, 2) : describe(project));
}

/**
 * Loads the project. Settings and stage files are always checked, so a named one only has to be
 * among those read.
 */
async function loadNamedProject(
  file: string | undefined,
  { mode, plan }: Options,
): Promise<Project> {
  const isPipeline = file === undefined || !settingsOrStageFile.test(file);
  const project = await loadProject(process.cwd(), {
    pipeline: isPipeline ? file : undefined,
    mode,
    approveDesign: plan,
  });
  const read = [getUserConfigPath(), ...project.ownFiles.map((own) => resolve(project.root, own))];
  if (!isPipeline && !read.includes(resolve(file))) {
    throw new UserError(
      `troupe does not read ${file} here. It reads its own config.yaml and .troupe/stages/*.md in ${project.root}.`,
    );
  }
  return project;
}

function describe({ plan, settings, ownFiles }: Project): string {
  const descriptions = new Map(
    listAllStages(plan.customStages).map((stage) => [stage.name, stage.description]),
  );

  function describeStep({ name, skipped, revises }: StageStep): string {
    if (skipped) return '(skipped by pipeline.stages)';
    if (revises)
      return `(added) Revises the ${revises === 'prd' ? 'PRD' : revises} while findings on it are open`;
    const override = settings.llm.overrides[name];
    return `${override ? `(${override}) ` : ''}${descriptions.get(name)}`;
  }

  function toRows(steps: Step[], indent: string): string[][] {
    return steps.flatMap((step) => {
      if (step.kind === 'stage') return [[indent + step.key, describeStep(step)]];
      const heading =
        step.kind === 'loop' ? `loop until ${step.until}, max ${step.max}` : 'parallel';
      return [[`${indent}${heading}:`], ...toRows(step.steps, `${indent}  `)];
    });
  }

  const { least, most } = countStageRuns(plan.steps);
  const source = modeNames.some((mode) => mode === plan.source)
    ? `The ${plan.source} mode`
    : toPrintableLine(plan.source);
  const facts = [
    [
      'Stage runs',
      least === most
        ? formatCount(most)
        : `at least ${formatCount(least)}, at most ${formatCount(most)}`,
    ],
    ['Model', settings.llm.model ?? 'not set; the first provider key found decides'],
    [
      'Budget',
      `$${settings.budget.usd}${settings.budget.tokens ? ` or ${formatCount(settings.budget.tokens)} tokens` : ''}`,
    ],
    ...settings.checks.map((check) => ['Check', check]),
    ['Files read', ownFiles.join(', ') || 'none'],
  ];
  return `${source} is valid.\n\n${formatColumns(toRows(plan.steps, '  '))}\n\n${formatColumns(facts)}`;
}
