import { join, relative } from 'node:path';
import { packageRoot } from '../paths.ts';
import { initProject } from '../pipeline/init/init.ts';
import { commandName } from './view/command-name.ts';

export async function init(options: { mode?: string }): Promise<void> {
  const { root, mode, files } = await initProject(process.cwd(), options.mode);
  for (const [index, { path, written }] of files.entries()) {
    const shown = relative(process.cwd(), join(root, path));
    const origin = index === 0 ? `, from the ${mode} mode` : '';
    console.log(written ? `Wrote ${shown}${origin}.` : `Kept ${shown}, which was already there.`);
  }
  const troupe = commandName();
  console.log(`
Next:
  ${troupe} validate        shows the plan
  ${troupe} doctor          checks the model, the sandbox and Temporal
  ${troupe} run "…"         builds what you describe

JSON Schemas for your editor are in ${join(packageRoot, 'schemas')}`);
}
