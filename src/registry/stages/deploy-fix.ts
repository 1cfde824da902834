import type { Role, Stage } from '../../engine/stage.ts';
import { engineeringRules } from '../shared/engineering.ts';
import { attemptRepair, forgetRepairs, getMaxRepairs } from '../shared/repairs.ts';
import { recordCheckResult } from '../shared/reviews.ts';

const role: Role = {
  summary:
    'You are a senior engineer. The program fails its smoke check on a clean checkout: make it start and work.',
  instructions: `Look first at what unit tests do not exercise: the entry point, the manifest, file modes, undeclared dependencies, and files that are ignored by git and so missing from a checkout. To see a page as the check does, use \`serve\` and \`look\`. The smoke check is locked like a test, and can be disputed like one.

${engineeringRules}`,
};

export const deployFix: Stage = {
  name: 'deploy_fix',
  label: 'Smoke fix',
  description: 'Skipped if the smoke check passed; else repairs the program and runs it again',
  category: 'infrastructure',
  inputs: ['smoke'],
  outputs: ['repairs'],
  verdicts: ['APPROVED', 'NEEDS_REVISION'],
  checks: { subject: 'code', check: 'smoke', repairs: true },
  skipIf: ({ smoke, commit }) =>
    smoke ? smoke.passedOn === commit && 'the smoke check passed' : 'there is no smoke check',
  async run(context) {
    const task = {
      check: 'smoke',
      role,
      subject: "Fix the smoke check's failure",
      goal: 'Make the smoke check pass.',
    } as const;
    let smoke = await context.runSmoke();
    for (
      let left = getMaxRepairs(context, 'smoke');
      left > 0 && !smoke.passed && !smoke.alwaysPasses;
      left--
    ) {
      await attemptRepair(context, task, smoke);
      smoke = await context.runSmoke();
    }
    if (smoke.passed) forgetRepairs(context, 'smoke');
    return recordCheckResult(context, 'smoke', smoke, 'the smoke check passes');
  },
};
