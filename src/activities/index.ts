import { Context } from '@temporalio/activity';
import type { RetryContext } from '../core/disk.ts';
import { UserError } from '../core/errors.ts';
import type { RunSpec } from '../core/run.ts';
import type { RunState } from '../core/state.ts';
import type {
  Attempt,
  BaseMoved,
  FinishInput,
  FinishResult,
  SetupInput,
  SetupNeeded,
  StageInput,
  StageResult,
  StartInput,
  SyncInput,
} from '../engine/contract.ts';
import type { Engine } from '../engine/engine.ts';
import { toRetryContext } from '../engine/progress.ts';
import type { Stage } from '../engine/stage.ts';
import type { Store } from '../git/store.ts';
import { builtInStages, listAllStages } from '../registry/index.ts';
import { runAttempt } from './attempt.ts';
import type { Closed, CommentInput, PushInput, PushResult } from './contract.ts';

/** The steps of a run that ends in a pull request. */
export interface Publisher {
  push(context: PushContext, input: PushInput): Promise<PushResult>;
  comment(context: RetryContext, input: CommentInput): Promise<Closed | undefined>;
}

export interface PushContext extends RetryContext {
  store: Store;
}

type StageActivity = (input: StageInput) => Promise<StageResult>;

interface RunActivities {
  'troupe.start'(input: StartInput): Promise<Partial<RunState> | SetupNeeded>;
  'troupe.setup'(input: SetupInput): Promise<StageResult>;
  'troupe.finish'(input: FinishInput): Promise<FinishResult | BaseMoved>;
  'troupe.sync'(input: SyncInput): Promise<StageResult>;
  'troupe.push'(input: PushInput): Promise<PushResult>;
  'troupe.comment'(input: CommentInput): Promise<Closed | undefined>;
  /** Takes a user's own stages, since a worker cannot know their names beforehand. */
  default: StageActivity;
}

/** The engine's steps as activities, each stage under its own name. `only` is the one run to serve, if so. */
export function createActivities(
  engine: Engine,
  publisher: Publisher,
  only?: string,
): RunActivities {
  function serve<Result>(
    { id }: RunSpec,
    key: string,
    work: (attempt: Attempt) => Promise<Result>,
  ): Promise<Result> {
    return runAttempt(id, key, async (attempt) => {
      // Whatever can reach the server can start a workflow on this queue, and must not get at another run.
      if (id !== Context.current().info.workflowExecution?.workflowId || id !== (only ?? id)) {
        throw new UserError(`This worker does not serve the run ${id}.`);
      }
      return work(attempt);
    });
  }

  const stage: StageActivity = (input) =>
    serve(input.run, input.step.key, (attempt) =>
      engine.runStage(findStage(input), input, attempt),
    );
  return {
    ...Object.fromEntries(builtInStages.map(({ name }) => [name, stage])),
    default: stage,
    'troupe.start': (input) => serve(input.run, 'start', (attempt) => engine.start(input, attempt)),
    'troupe.setup': (input) =>
      serve(input.run, input.step.key, (attempt) => engine.setUp(input, attempt)),
    'troupe.finish': (input) =>
      serve(input.run, 'finish', (attempt) => engine.finish(input, attempt)),
    'troupe.push': (input) =>
      serve(input.run, 'finish', (attempt) =>
        engine.useStore(input.run, attempt, (store) =>
          publisher.push({ ...toRetryContext(attempt), store }, input),
        ),
      ),
    'troupe.sync': (input) =>
      serve(input.run, input.step.key, (attempt) => engine.sync(input, attempt)),
    'troupe.comment': (input) =>
      serve(input.run, 'start', (attempt) => publisher.comment(toRetryContext(attempt), input)),
  };
}

function findStage({ step, custom }: StageInput): Stage {
  const stage = listAllStages(custom ? [custom] : []).find(({ name }) => name === step.name);
  if (stage) return stage;
  throw new UserError(`This worker's troupe has no stage '${step.name}'. Upgrade it, then retry.`);
}
