import {
  type CheckVerdict,
  listStages,
  type LoopStep,
  type Position,
  type Round,
  type StageStep,
  type Step,
  type Verdict,
} from '../core/plan.ts';

export interface Performer {
  /** Runs one stage, or several side by side. */
  perform(steps: StageStep[], position: Position): Promise<CheckVerdict[]>;
  /** Asked before each step, and with the judgements of each top-level step after it. */
  shouldStop(after?: { step: Step; judgements: CheckVerdict[] }): boolean;
}

/** Walks a plan from its start, or from `from`. */
export async function interpret(
  steps: Step[],
  performer: Performer,
  from?: Position,
): Promise<void> {
  async function walk(step: Step, rounds: Round[]): Promise<CheckVerdict[]> {
    const stages = listStages(step);
    const isAlreadyDone = from !== undefined && !stages.some(({ key }) => key === from?.key);
    if (isAlreadyDone || performer.shouldStop()) return [];
    if (step.kind === 'loop') return loop(step, rounds);
    from = undefined;
    return performer.perform(stages, { key: stages[0]?.key ?? '', rounds });
  }

  async function loop(
    { max, until, steps: body }: LoopStep,
    outer: Round[],
  ): Promise<CheckVerdict[]> {
    let round = from?.rounds[outer.length] ?? { iteration: 1, judgements: [] };
    for (;;) {
      for (const step of body) round = withJudgements(round, await walk(step, [...outer, round]));
      const verdict = lastVerdict(round.judgements);
      // With no verdict, every judge was skipped, and another round would go the same way.
      if (verdict === until || verdict === undefined || round.iteration >= max)
        return round.judgements;
      round = { iteration: round.iteration + 1, judgements: [] };
    }
  }

  for (const step of steps) {
    const judgements = await walk(step, []);
    if (performer.shouldStop({ step, judgements })) return;
  }
}

function withJudgements(round: Round, newer: CheckVerdict[]): Round {
  const standing = round.judgements.filter(
    ({ check }) => !newer.some((judgement) => judgement.check === check),
  );
  return { ...round, judgements: [...standing, ...newer] };
}

/** An approval does not overwrite another check's rejection. */
function lastVerdict(judgements: CheckVerdict[]): Verdict | undefined {
  return (judgements.findLast(({ verdict }) => verdict !== 'APPROVED') ?? judgements.at(-1))
    ?.verdict;
}
