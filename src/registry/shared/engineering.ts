import type { PromptSection } from '../../agents/agent.ts';
import type { Module } from '../../core/state.ts';
import type { ChangeTask, Role, StageContext, WorkResult } from '../../engine/stage.ts';
import { settleDisputes } from './disputes.ts';
import { runTestsAfterChange } from './testing.ts';

export const engineeringRules = `How to work:
- Build what the requirement asks, completely: no stubs, no placeholders, no features that nobody asked for.
- Follow the interfaces of the brief or the design to the letter, and the repository's conventions in everything else. Change existing files with edit_file or insert_lines, and keep what already works.
- Solve the general problem. Code that recognises the tests' inputs, or tampers with the test runner, is rejected in review.
- QA writes the tests, before you, beside you or after, so you need write none. Tests and the test runner's settings are locked. If a test is faulty or contradicts the requirement, do not bend the code to it: name it in \`dispute\` when you submit, and QA will decide.
- If the task cannot be done here, say why in \`blocked\` when you submit. Never pass off a part as the whole.
- Handle bad input and failures with clear errors. Prefer the standard library; a dependency that you add to the manifest is installed before your next command.`;

export const engineerReads: PromptSection[] = [
  'prd',
  'design',
  'notes',
  'map',
  'findings',
  'tests',
  'sources',
];

export async function buildModules(
  context: StageContext,
  role: Role,
  modules: Module[],
): Promise<void> {
  // After a brief one stage builds both tiers, so that no module waits for a whole tier.
  const takesJuniorWork =
    context.state.brief !== undefined && context.step.stage === 'senior_engineer';
  const work = await context.runWritingAgentsInParallel(modules, (module) => ({
    role,
    stage:
      takesJuniorWork && module.tier === 'junior' && context.state.modules.length > 0
        ? 'junior_engineer'
        : undefined,
    access: 'code',
    intent: 'create',
    reads: engineerReads,
    subject:
      context.state.modules.length > 0 ? `Build ${module.name}` : 'Implement the requirement',
    assignment:
      context.state.modules.length > 1
        ? describeModuleTask(module)
        : 'Implement the requirement in full.',
  }));
  context.update({ built: [...context.state.built, ...modules.map((module) => module.name)] });
  await settleDisputes(context, work);
}

function describeModuleTask({ name, files }: Module): string {
  return `Build the module "${name}"${files.length > 0 ? `, whose files are: ${files.join(', ')}` : ''}.
The other modules belong to other engineers, who may be writing them right now. Rely on their interfaces as designed, leave their files alone, and expect tests that need a missing module to fail for now.`;
}

export function answerFindings(context: StageContext, role: Role): Promise<WorkResult> {
  return reviseCode(context, {
    role,
    subject: 'Address review findings',
    intent: 'fix',
    assignment:
      'Revise the existing code so that every blocking finding above is fixed. Do not start over. If a finding is mistaken, say why in your summary.',
  });
}

/** Changes code that exists. If the suite was green and the change breaks it, the agent gets the failures back. */
export async function reviseCode(
  context: StageContext,
  task: Omit<ChangeTask, 'access' | 'reads'>,
): Promise<WorkResult> {
  let sawTests = false;
  const work = await context.runWritingAgent({
    ...task,
    access: 'code',
    reads: [...engineerReads, 'summaries'],
    revises: 'code',
    async validate(candidate) {
      const after = await runTestsAfterChange(candidate);
      if (after.passed || !(await runTestsAfterChange(context)).passed) return undefined;
      sawTests ||= after.failing.length > 0;
      return `The suite passed before your change and fails now. Fix this, then submit again.\n\n${after.details}`;
    },
  });
  if (sawTests) context.update({ sawTests });
  await settleDisputes(context, [work]);
  return work;
}
