import { builtInStages } from '../registry/index.ts';
import type { RunState } from '../registry/state.ts';
import type { FinishInput, FinishResult, StageInput, StageResult, StartInput } from './contract.ts';
import { finishRun } from './finish-run.ts';
import { runStage } from './run-stage.ts';
import { type Host, inScope } from './scope.ts';
import { startRun } from './start-run.ts';

export interface RunActivities {
  'troupe.start'(input: StartInput): Promise<Partial<RunState>>;
  'troupe.finish'(input: FinishInput): Promise<FinishResult>;
}

export type StageActivity = (input: StageInput) => Promise<StageResult>;

/** Each stage is an activity under its own name. A user's stages reach `default`, since a worker cannot know them beforehand. */
export function createActivities(host: Host): RunActivities & { default: StageActivity } {
  const stage: StageActivity = (input) => inScope(host, input.run, input.step.key, (scope) => runStage(scope, input));
  return {
    ...Object.fromEntries(builtInStages.map(({ name }) => [name, stage])),
    default: stage,
    'troupe.start': (input) => inScope(host, input.run, 'start', (scope) => startRun(scope, input)),
    'troupe.finish': (input) => inScope(host, input.run, 'finish', (scope) => finishRun(scope, input)),
  };
}
