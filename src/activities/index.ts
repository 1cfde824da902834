import type { RunState } from '../core/state.ts';
import type {
  FinishInput,
  FinishResult,
  StageInput,
  StageResult,
  StartInput,
} from '../engine/contract.ts';
import { runStage } from '../engine/run-stage.ts';
import { builtInStages } from '../registry/index.ts';
import { runBaseline } from '../verify/baseline.ts';
import { finishRun } from '../verify/verdict.ts';
import type { CommentInput, PushInput, PushResult } from './contract.ts';
import { type Host, inScope, type Scope } from './scope.ts';

/** The steps of a run that ends in a pull request. */
export interface Publisher {
  push(scope: Scope, input: PushInput): Promise<PushResult>;
  comment(scope: Scope, input: CommentInput): Promise<void>;
}

interface RunActivities {
  'troupe.start'(input: StartInput): Promise<Partial<RunState>>;
  'troupe.finish'(input: FinishInput): Promise<FinishResult>;
  'troupe.push'(input: PushInput): Promise<PushResult>;
  'troupe.comment'(input: CommentInput): Promise<void>;
}

type StageActivity = (input: StageInput) => Promise<StageResult>;

/** Each stage is an activity under its own name. A user's stages reach `default`, since a worker cannot know them beforehand. */
export function createActivities(
  host: Host,
  publisher: Publisher,
): RunActivities & { default: StageActivity } {
  const stage: StageActivity = (input) =>
    inScope(host, input.run, input.step.key, (scope) => runStage(scope, input));
  return {
    ...Object.fromEntries(builtInStages.map(({ name }) => [name, stage])),
    default: stage,
    'troupe.start': (input) =>
      inScope(host, input.run, 'start', (scope) => runBaseline(scope, input)),
    'troupe.finish': (input) =>
      inScope(host, input.run, 'finish', (scope) => finishRun(scope, input)),
    'troupe.push': (input) =>
      inScope(host, input.run, 'finish', (scope) => publisher.push(scope, input)),
    'troupe.comment': (input) =>
      inScope(host, input.run, 'start', (scope) => publisher.comment(scope, input)),
  };
}
