import type { CustomStage } from '../core/plan.ts';
import type { Stage } from '../engine/stage.ts';
import { createCustomStage } from './custom.ts';
import { approval } from './stages/approval.ts';
import { architectReviewer } from './stages/architect-reviewer.ts';
import { architect } from './stages/architect.ts';
import { deployFix } from './stages/deploy-fix.ts';
import { deployTester } from './stages/deploy-tester.ts';
import { join } from './stages/join.ts';
import { juniorEngineer } from './stages/junior-engineer.ts';
import { lead } from './stages/lead.ts';
import { mutationCheck } from './stages/mutation-check.ts';
import { pmReviewer } from './stages/pm-reviewer.ts';
import { pm } from './stages/pm.ts';
import { qaEngineer } from './stages/qa-engineer.ts';
import { qaHoldout } from './stages/qa-holdout.ts';
import { qaPlanner } from './stages/qa-planner.ts';
import { qaWrite } from './stages/qa-write.ts';
import { reviewer } from './stages/reviewer.ts';
import { seniorEngineer } from './stages/senior-engineer.ts';
import { summariser } from './stages/summariser.ts';
import { testFix } from './stages/test-fix.ts';
import { testRunner } from './stages/test-runner.ts';
import { tierReview } from './stages/tier-review.ts';

/** Validation, the palette, `troupe stages`, the JSON Schema and the worker's activities all derive from this list. */
export const builtInStages: Stage[] = [
  lead,
  pm,
  pmReviewer,
  architect,
  architectReviewer,
  tierReview,
  juniorEngineer,
  seniorEngineer,
  join,
  reviewer,
  qaPlanner,
  qaWrite,
  qaEngineer,
  testRunner,
  testFix,
  mutationCheck,
  qaHoldout,
  deployTester,
  deployFix,
  summariser,
  approval,
];

/** The built-in stages whose names a user's own stage may have, as stored pipelines do. */
export const replaceableNames = [lead, join, mutationCheck, qaHoldout].map(({ name }) => name);

export function listAllStages(custom: CustomStage[]): Stage[] {
  const kept = builtInStages.filter(({ name }) => !custom.some((own) => own.name === name));
  return [...kept, ...custom.map(createCustomStage)];
}
