import { join } from 'node:path';
import { getHomeFolder } from '../../core/paths.ts';
import type { Plan } from '../../core/plan.ts';
import { projectSchema } from '../../core/settings.ts';
import { createRunId } from '../../git/run-folder.ts';
import { compilePipeline } from '../../pipeline/compile.ts';
import { loadMachineSettings } from '../../pipeline/machine-settings.ts';
import { readMode } from '../../pipeline/modes.ts';
import { builtInStages } from '../../registry/index.ts';
import { requireGit } from '../git-version.ts';
import { say } from '../say.ts';
import { demoModel, readDemoScript, serveReplies } from './demo-replies.ts';
import { destinationOf, newRepositoryAt } from './destination.ts';
import type { RunFlags } from './flags.ts';
import { startAndFollow } from './start.ts';

/** A TDD run with the default settings, whatever the project around it says, since the replies fit no other. */
export async function demo(flags: RunFlags): Promise<void> {
  await requireGit();
  const [{ requirement }, machine, pipeline] = await Promise.all([
    readDemoScript(),
    loadMachineSettings(),
    readMode('tdd'),
  ]);
  machine.sandbox.mode = flags.sandbox ?? machine.sandbox.mode;
  await serveReplies(machine);

  const id = flags.id ?? createRunId('demo');
  const usual = await destinationOf(flags, id);
  // The demo never works on, or in, a repository of the user's.
  const destination =
    'newAt' in usual ? usual : newRepositoryAt(join(getHomeFolder(), 'workspace', id));
  const { steps = [] } = compilePipeline(pipeline, { file: 'tdd', stages: builtInStages });
  const plan: Plan = { version: 1, source: 'tdd', steps, customStages: [], extraInstructions: {} };
  const settings = projectSchema.parse({ llm: { model: demoModel }, pipeline: { mode: 'tdd' } });

  say(
    "Demo: the model's replies are replayed from a bundled script. Temporal, git, the sandbox and the tests are real.",
  );
  const project = { root: process.cwd(), plan, settings, machine, warnings: [] };
  await startAndFollow(
    {
      id,
      requirement,
      destination,
      project,
      choice: { model: demoModel, mode: 'tdd', sandbox: flags.sandbox },
    },
    flags,
  );
}
