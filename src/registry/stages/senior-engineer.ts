import {
  engineChecks,
  findOpenReviews,
  findUnbuiltModules,
  type RunState,
} from '../../core/state.ts';
import { pluralize } from '../../core/text.ts';
import type { Role, Stage, StageContext } from '../../engine/stage.ts';
import {
  answerFindings,
  buildModules,
  engineeringRules,
  reviseCode,
} from '../shared/engineering.ts';

const role: Role = {
  summary:
    'You are a software engineer. Write complete, working code, and answer for how the parts fit together.',
  instructions: engineeringRules,
};

export const seniorEngineer: Stage = {
  name: 'senior_engineer',
  label: 'Senior engineer',
  description:
    'Builds the remaining modules in parallel, then integrates; revises when findings are open',
  category: 'engineering',
  inputs: [],
  outputs: ['code'],
  verdicts: [],
  skipIf: (state) => state.brief !== undefined && !hasWork(state) && 'no finding is open',
  async run(context) {
    const modules = findUnbuiltModules(context.state);
    if (modules.length === 0 && findOpenReviews(context.state, 'code').length > 0) {
      return { note: (await answerFindings(context, role)).summary };
    }

    const done: string[] = [];
    if (modules.length > 0) {
      await buildModules(context, role, modules);
      done.push(`built ${pluralize(modules.length, 'module')}`);
    }
    if (await integrate(context)) done.push('integrated the modules');
    return { note: done.join(', ') || 'no senior work to do' };
  },
};

/** After a brief, failures of the suite and the smoke check are left to their fixers. */
function hasWork(state: RunState): boolean {
  return (
    findUnbuiltModules(state).length > 0 ||
    findOpenReviews(state, 'code').some(([check]) => !engineChecks.includes(check))
  );
}

/** Modules written apart need one reader of the whole, unless tests show that they fit or a fixer is about to. */
async function integrate(context: StageContext): Promise<boolean> {
  const { modules, tests, reviews } = context.state;
  const wasChecked = Object.values(reviews).some((review) => review.subject === 'code');
  if (modules.length < 2 || wasChecked || context.step.apart) return false;

  const hasOwnTests = tests.files.length > 0;
  if (hasOwnTests && context.step.later.includes('test_fix')) return false;
  const suite = await context.runSuite();
  if (hasOwnTests && suite.passed) return false;

  await reviseCode(context, {
    role,
    subject: 'Integrate the modules',
    assignment: `The modules were written in parallel and have just been merged. Check that they fit (imports, signatures, the entry point, the manifest) and fix what does not. If all is well, submit with no change.\n\n${suite.details}`,
  });
  return true;
}
