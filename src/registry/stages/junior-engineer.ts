import { counted } from '../../figures.ts';
import type { Role } from '../context.ts';
import { answerFindings, buildModules, engineeringRules } from '../shared/engineering.ts';
import type { Stage } from '../stage.ts';
import { openReviews, unbuiltModules } from '../state.ts';

const role: Role = {
  brief:
    'You are a software engineer. Write complete, working code for the part that you are given.',
  instructions: engineeringRules,
};

export const juniorEngineer: Stage = {
  name: 'junior_engineer',
  label: 'Junior engineer',
  description:
    'Builds the junior modules side by side, or all modules if no senior engineer follows',
  category: 'engineering',
  needs: [],
  gives: ['code'],
  verdicts: [],
  async run(context) {
    const seniorFollows = context.place.later.includes('senior_engineer');
    const modules = unbuiltModules(context.state).filter(
      (module) => module.tier === 'junior' || !seniorFollows,
    );
    if (modules.length > 0) {
      await buildModules(context, role, modules);
      return { note: `built ${counted(modules.length, 'module')}` };
    }
    if (openReviews(context.state, 'code').length === 0) return { note: 'no junior work to do' };
    return { note: (await answerFindings(context, role)).summary };
  },
};
