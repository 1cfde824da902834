import { builtInStages } from '../registry/index.ts';
import type { RunState } from '../registry/state.ts';
import type {
  CommentInput, FinishInput, FinishResult, PushInput, PushResult, StageInput, StageResult, StartInput,
} from './contract.ts';
import { finishRun } from './finish-run.ts';
import { runStage } from './run-stage.ts';
import { type Host, inScope } from './scope.ts';
import { startRun } from './start-run.ts';

export interface RunActivities {
  'troupe.start'(input: StartInput): Promise<Partial<RunState>>;
  'troupe.finish'(input: FinishInput): Promise<FinishResult>;
  'troupe.push'(input: PushInput): Promise<PushResult>;
  'troupe.comment'(input: CommentInput): Promise<void>;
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
    // Loaded on demand, so that a local run never loads octokit.
    'troupe.push': (input) => inScope(host, input.run, 'finish', async (scope) =>
      (await import('../github/publish/push-run.ts')).pushRun(scope, input)),
    'troupe.comment': (input) => inScope(host, input.run, 'start', async (scope) =>
      (await import('../github/publish/status.ts')).showStatus(scope, input.run.id, input)),
  };
}
