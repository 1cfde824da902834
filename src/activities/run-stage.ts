import { isDeepStrictEqual } from 'node:util';
import { UserError } from '../errors.ts';
import { noUsage } from '../models/usage.ts';
import { stagesWith } from '../registry/index.ts';
import type { Stage } from '../registry/stage.ts';
import { engineChecks, type RunState } from '../registry/state.ts';
import { headline } from '../text.ts';
import type { StageInput, StageResult } from './contract.ts';
import type { Scope } from './scope.ts';
import { spentWithin } from './spending.ts';
import { RunningStage } from './stage-context.ts';

/** What a stage can give without being anyone that a person's rejection should go to. */
const byProducts = ['repairs', 'smoke', 'summary'];
const longestNote = 160;

/** A function from state to state, and so safe to run again. */
export async function runStage(scope: Scope, input: StageInput): Promise<StageResult> {
  const { step, state } = input;
  const stage = stagesWith(input.custom ? [input.custom] : []).find(
    ({ name }) => name === step.name,
  );
  if (!stage)
    throw new UserError(
      `This worker's troupe has no stage '${step.name}'. Upgrade it, then retry.`,
    );

  const reasonToSkip = stage.skipIf?.(state);
  if (reasonToSkip) return { status: 'skipped', note: reasonToSkip, usage: noUsage, changes: {} };

  if (input.block) scope.ledger.raiseTo(await spentWithin(scope.store, input.block));
  const context = new RunningStage(scope, input, state);
  const output = await stage.run(context);
  const artifact = stage.gives.find((given) => !byProducts.includes(given));
  if (artifact && !output.ask) context.update({ lastAuthor: { stage: stage.name, artifact } });
  if (context.state.commit !== state.commit) await scope.store.refs.keep(context.state.commit);

  return {
    status: 'done',
    ...output,
    note: headline(output.note, longestNote),
    check: output.verdict && checkOf(stage),
    stop:
      !output.ask && stage.stopIf?.(context.state)
        ? (stage.stopMessage ?? `${stage.name} stopped the run.`)
        : undefined,
    usage: scope.usage ?? noUsage,
    changes: changesBetween(state, context.state),
  };
}

function checkOf({ name, judges }: Stage): StageResult['check'] {
  return { name: judges?.check ?? name, isReview: !engineChecks.includes(judges?.check ?? name) };
}

function changesBetween(before: RunState, after: RunState): Partial<RunState> {
  const changes = differences(before, after);
  for (const table of ['documents', 'reviews', 'unanswered'] as const) {
    if (table in changes)
      Object.assign(changes, { [table]: differences<object>(before[table], after[table]) });
  }
  return changes;
}

function differences<Table extends object>(before: Table, after: Table): Partial<Table> {
  const changed = Object.entries(after).filter(
    ([key, value]) => !isDeepStrictEqual(value, before[key as keyof Table]),
  );
  return Object.fromEntries(changed) as Partial<Table>;
}
