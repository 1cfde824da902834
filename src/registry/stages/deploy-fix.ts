import type { Role } from '../context.ts';
import { engineeringRules, reviseCode } from '../shared/engineering.ts';
import { judgeCheck } from '../shared/reviews.ts';
import type { Stage } from '../stage.ts';

const role: Role = {
  brief: 'You are a senior engineer. The product fails its smoke check on a clean checkout: make it start and work.',
  instructions: `Look first at what unit tests do not exercise: the entry point, the manifest, file modes, undeclared dependencies, and files that are ignored by git and so missing from a checkout. The smoke check is locked like a test, and can be disputed like one.

${engineeringRules}`,
};

export const deployFix: Stage = {
  name: 'deploy_fix',
  label: 'Smoke fix',
  description: 'Skipped if the smoke check passed; else repairs the product and runs it again',
  category: 'infrastructure',
  needs: ['smoke'],
  gives: ['repairs'],
  verdicts: ['APPROVED', 'NEEDS_REVISION'],
  judges: { subject: 'code', check: 'smoke', repairs: true },
  skipIf: ({ smoke, commit }) => (smoke ? smoke.passedOn === commit && 'the smoke check passed' : 'there is no smoke check'),
  async run(context) {
    const repairs = context.place.inLoop ? 1 : context.place.maxTestRetries;
    let smoke = await context.runSmoke();
    for (let repair = 1; repair <= repairs && !smoke.passed && !smoke.vacuous; repair++) {
      await reviseCode(context, { role, subject: 'Fix the smoke check\'s failure', assignment: `Make the smoke check pass.\n\n${smoke.details}` });
      smoke = await context.runSmoke();
    }
    return judgeCheck(context, 'smoke', smoke, 'the smoke check passes');
  },
};
