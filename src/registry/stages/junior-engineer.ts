import { findOpenReviews, findUnbuiltModules } from '../../core/state.ts';
import { pluralize } from '../../core/text.ts';
import type { Role, Stage } from '../../engine/stage.ts';
import { answerFindings, buildModules, engineeringRules } from '../shared/engineering.ts';

const role: Role = {
  summary:
    'You are a software engineer. Write complete, working code for the part that you are given.',
  instructions: engineeringRules,
};

export const juniorEngineer: Stage = {
  name: 'junior_engineer',
  label: 'Junior engineer',
  description:
    'Builds the junior modules in parallel, or all modules if no senior engineer follows',
  category: 'engineering',
  inputs: [],
  outputs: ['code'],
  verdicts: [],
  async run(context) {
    const seniorFollows = context.step.later.includes('senior_engineer');
    const modules = findUnbuiltModules(context.state).filter(
      (module) => module.tier === 'junior' || !seniorFollows,
    );
    if (modules.length > 0) {
      await buildModules(context, role, modules);
      return { note: `built ${pluralize(modules.length, 'module')}` };
    }
    if (findOpenReviews(context.state, 'code').length === 0)
      return { note: 'no junior work to do' };
    return { note: (await answerFindings(context, role)).summary };
  },
};
