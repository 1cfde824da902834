import { listStages, type StageStep } from '../core/plan.ts';
import { type Artifact, isBlocking, type Review } from '../core/state.ts';
import type { Run } from './run-state.ts';

// What a person says outranks the work so far, so its authors revise it and it is reviewed again.

/** Runs one step outside the plan's order. */
type Execute = (step: StageStep) => Promise<unknown>;

const check = 'requester';
const maxReviewRounds = 2;
const builtLast = ['tests', 'code'];

/** Whether an author has yet to read something that the user has said. */
export function needsRevision({ input: { state }, stopped }: Run): boolean {
  const { authors = {}, told = [], pendingCode, pendingTests } = state;
  // Work that was written in parallel is joined first.
  if (stopped !== null || pendingCode || pendingTests) return false;
  return Object.values(authors).some(({ heard }) => heard < told.length);
}

/** Revises each artifact whose author has not heard the user, or that rests on one that changed. */
export async function reviseForUser(run: Run, execute: Execute): Promise<void> {
  while (needsRevision(run)) {
    run.block = undefined;
    const { authors = {}, told = [], lastAuthor } = run.input.state;
    const inOrder = Object.entries(authors).sort(
      ([a], [b]) => builtLast.indexOf(a) - builtLast.indexOf(b),
    );
    let hasChanged = false;
    for (const [artifact, { step, heard }] of inOrder) {
      if (run.stopped !== null) return;
      if (heard >= told.length && !hasChanged) continue;
      const before = readVersion(run, artifact);
      await revise(run, artifact, step, execute);
      hasChanged ||= readVersion(run, artifact) !== before;
    }
    // An approval that is waiting asks about the same thing again.
    run.apply({ lastAuthor });
  }
}

async function revise(
  run: Run,
  artifact: Artifact,
  author: StageStep,
  execute: Execute,
): Promise<void> {
  const { built, told = [] } = run.input.state;
  async function runAuthor(): Promise<void> {
    await execute(author);
    // The code that exists is revised in its turn, not built again for the new design.
    run.apply({ built: [...new Set([...built, ...run.input.state.built])] });
  }

  const text =
    'The requester has sent a message, which is quoted below. Change whatever contradicts it, remove what it strikes out, and add what it asks for. If nothing of this is affected, leave it as it is.';
  const review: Review = {
    subject: artifact,
    judged: readVersion(run, artifact),
    round: 1,
    findings: [{ severity: 'blocking', text }],
  };
  run.apply({ reviews: { [check]: review }, unanswered: { [check]: artifact } });
  await runAuthor();
  // An engineer builds the design's new modules first, and only then revises the others.
  if (artifact === 'code' && run.input.state.unanswered[check]) await runAuthor();
  withdrawFinding(run);
  // Also for an author that skipped itself, or it would be asked for ever.
  const { authors } = run.input.state;
  const heard = Math.max(authors?.[artifact]?.heard ?? 0, told.length);
  run.apply({ authors: { ...authors, [artifact]: { step: author, heard } } });

  const reviewers = findSteps(run, (name) => run.input.state.reviews[name]?.subject === artifact);
  const fixers = artifact === 'code' ? findSteps(run, (name) => name === 'test_fix') : [];
  for (let round = 1; ; round++) {
    for (const step of [...fixers, ...reviewers]) await execute(step);
    const isRejected = reviewers.some(({ name }) =>
      isBlocking(run.input.state.reviews[name] as Review),
    );
    if (!isRejected || round === maxReviewRounds) return;
    await runAuthor();
  }
}

function withdrawFinding({ input: { state } }: Run): void {
  Reflect.deleteProperty(state.reviews, check);
  Reflect.deleteProperty(state.unanswered, check);
}

/** For each stage that matches and has run, its latest step. A person is not asked again here. */
function findSteps({ input }: Run, matches: (name: string) => boolean): StageStep[] {
  const planned = input.plan.steps.flatMap(listStages).filter(({ skipped }) => !skipped);
  const steps = input.past.executions
    .filter(({ key, name }) => name !== 'approval' && planned.some((step) => step.key === key))
    .filter(({ name }) => matches(name))
    .map(({ key, name }): [string, StageStep] => [name, { kind: 'stage', key, name }]);
  return [...new Map(steps).values()];
}

function readVersion({ input: { state } }: Run, artifact: Artifact): string {
  return state.documents[artifact] ?? state.commit;
}
