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

export interface StepExecutor {
  /** Runs one stage, or several in parallel. */
  execute(steps: StageStep[], position: Position): Promise<CheckVerdict[]>;
  /** Called before each step, and after each top-level step with its check results. */
  shouldStop(after?: { step: Step; results: CheckVerdict[] }): boolean;
}

/** Walks a plan from its start, or from `from`. */
export async function interpret(
  steps: Step[],
  executor: StepExecutor,
  from?: Position,
): Promise<void> {
  async function walk(step: Step, rounds: Round[]): Promise<CheckVerdict[]> {
    const stages = listStages(step);
    const isAlreadyDone = from !== undefined && !stages.some(({ key }) => key === from?.key);
    if (isAlreadyDone || executor.shouldStop()) return [];
    if (step.kind === 'loop') return walkLoop(step, rounds);
    from = undefined;
    return executor.execute(stages, { key: stages[0]?.key ?? '', rounds });
  }

  async function walkLoop(
    { max, until, steps: body }: LoopStep,
    outer: Round[],
  ): Promise<CheckVerdict[]> {
    let round = from?.rounds[outer.length] ?? { iteration: 1, judgements: [] };
    for (;;) {
      for (const step of body) round = addResults(round, await walk(step, [...outer, round]));
      const verdict = getLastVerdict(round.judgements);
      // With no verdict, every check was skipped, and another round would change nothing.
      if (verdict === until || verdict === undefined || round.iteration >= max)
        return round.judgements;
      round = { iteration: round.iteration + 1, judgements: [] };
    }
  }

  for (const step of steps) {
    const results = await walk(step, []);
    if (executor.shouldStop({ step, results })) return;
  }
}

function addResults(round: Round, newer: CheckVerdict[]): Round {
  const kept = round.judgements.filter(
    ({ check }) => !newer.some((result) => result.check === check),
  );
  return { ...round, judgements: [...kept, ...newer] };
}

/** An approval does not overwrite another check's rejection. */
function getLastVerdict(results: CheckVerdict[]): Verdict | undefined {
  return (results.findLast(({ verdict }) => verdict !== 'APPROVED') ?? results.at(-1))?.verdict;
}
