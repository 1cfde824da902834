import { join, relative } from 'node:path';
import { packageRoot } from '../core/paths.ts';
import { type Initialised, initProject } from '../pipeline/init.ts';
import { getCommandName } from './view/command-name.ts';
import { formatColumns } from './view/terminal.ts';

export async function init({ mode }: { mode?: string }): Promise<void> {
  const project = await initProject(process.cwd(), mode);
  const troupe = getCommandName();
  const next = formatColumns([
    [`  ${troupe} validate`, 'shows the plan'],
    [`  ${troupe} doctor`, 'checks the model, the sandbox and Temporal'],
    [`  ${troupe} run "…"`, 'builds what you describe'],
  ]);
  console.log(`${describePipeline(project, mode !== undefined)}
${describeSettings(project)}

Next:
${next}

JSON Schemas for your editor are in ${join(packageRoot, 'schemas')}`);
}

function describePipeline({ pipeline, mode }: Initialised, isModeChosen: boolean): string {
  const file = relative(process.cwd(), pipeline.path);
  if (pipeline.written)
    return `Wrote ${file}, from the ${mode} mode${isModeChosen ? '' : ', which was already in effect'}.`;
  const advice = isModeChosen ? ` To start again from the ${mode} mode, delete it first.` : '';
  return `Kept ${file}, which was already there.${advice}`;
}

function describeSettings({ settings }: Initialised): string {
  const file = relative(process.cwd(), settings.path);
  if (!settings.written) return `Kept ${file}, which was already there.`;
  return `Wrote ${file}.`;
}
