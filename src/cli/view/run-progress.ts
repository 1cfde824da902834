import type { Plan, Step } from '../../core/plan.ts';
import type { Execution, RunStatus } from '../../core/run.ts';
import type { TestCounts } from '../../core/test-report.ts';
import { formatScore } from '../../core/text.ts';
import type { Usage } from '../../core/usage.ts';
import type { ProgressEvent } from '../../engine/progress.ts';

/** The progress reported by one execution, or by the steps before and after the pipeline. */
export interface StepProgress {
  tasks: Map<string, { finished: boolean; doing: string }>;
  usage?: Usage;
  scores: string[];
  notices: { text: string; at: number }[];
}

const maxNotices = 2;

/** The live view's state: the run's status, and the events that are newer than it. */
export class RunProgress {
  status: RunStatus | undefined;
  private reportedTests: TestCounts | undefined;
  private readonly byKey = new Map<string, StepProgress>();
  private readonly ended = new Map<string, StepProgress>();

  applyStatus(status: RunStatus): void {
    status.stages.forEach((execution, index) => {
      if (execution.status === 'running' || this.ended.has(getExecutionId(execution))) return;
      // In the first status, an ended execution may be from before a resume. The events then belong
      // to its next round.
      const ownsEvents =
        this.status !== undefined ||
        !status.stages.slice(index + 1).some(({ key }) => key === execution.key);
      this.ended.set(
        getExecutionId(execution),
        ownsEvents ? this.getStepProgress(execution.key) : createStepProgress(),
      );
      if (ownsEvents) this.byKey.delete(execution.key);
    });
    if (this.status && status.stages.length > 0) this.byKey.delete('start');
    this.status = status;
  }

  applyEvent(event: ProgressEvent, now: number): void {
    const progress = this.getStepProgress(event.key);
    this.byKey.set(event.key, progress);
    switch (event.kind) {
      case 'task':
        progress.tasks.set(event.task, {
          finished: event.state === 'finished',
          doing: event.doing,
        });
        break;
      case 'usage':
        progress.usage = event.usage;
        break;
      case 'tests':
        progress.scores.push(formatScore(event.counts));
        this.reportedTests = event.counts;
        break;
      case 'notice':
        progress.notices = progress.notices
          .filter(({ text }) => text !== event.text)
          .slice(1 - maxNotices);
        progress.notices.push({ text: event.text, at: now });
    }
  }

  getStepProgress(key: string): StepProgress {
    return this.byKey.get(key) ?? createStepProgress();
  }

  progress(execution: Execution): StepProgress {
    return execution.status === 'running'
      ? this.getStepProgress(execution.key)
      : (this.ended.get(getExecutionId(execution)) ?? createStepProgress());
  }

  getUsage(execution: Execution): Usage {
    const reported =
      execution.status === 'running' ? this.getStepProgress(execution.key).usage : undefined;
    return reported && reported.calls > execution.usage.calls ? reported : execution.usage;
  }

  get tests(): TestCounts | undefined {
    const recorded = this.status?.tests ?? undefined;
    return this.status?.outcome === 'running'
      ? (this.reportedTests ?? recorded)
      : (recorded ?? this.reportedTests);
  }
}

/** Sums the run's usage and what its running stages have spent since the status was taken. */
export function sumUsage(run: RunProgress, status: RunStatus): Usage {
  return status.stages.reduce((total, execution) => {
    const [heard, counted] = [run.getUsage(execution), execution.usage];
    if (heard === counted) return total;
    return {
      calls: total.calls + heard.calls - counted.calls,
      inputTokens: total.inputTokens + heard.inputTokens - counted.inputTokens,
      cachedTokens: total.cachedTokens + heard.cachedTokens - counted.cachedTokens,
      outputTokens: total.outputTokens + heard.outputTokens - counted.outputTokens,
      usd:
        total.usd === null || heard.usd === null
          ? null
          : total.usd + heard.usd - (counted.usd ?? 0),
    };
  }, status.usage);
}

function createStepProgress(): StepProgress {
  return { tasks: new Map(), scores: [], notices: [] };
}

export interface PlannedStage {
  key: string;
  name: string;
  /** The `max` of the innermost loop around it. */
  maxRounds: number | undefined;
  /** False if it is skipped, or runs only to fix findings. */
  expected: boolean;
}

/** The plan's stages, in order. */
export function listPlannedStages(plan: Plan | undefined): PlannedStage[] {
  return flatten(plan?.steps ?? [], undefined);
}

/**
 * Returns an id that is the same in every status. The index is not, because a very long run drops
 * its oldest executions.
 */
export function getExecutionId({ key, iteration, startedAt }: Execution): string {
  return `${key} ${iteration} ${startedAt}`;
}

export function getMaxRounds(key: string, planned: PlannedStage[]): number | undefined {
  return planned.find((stage) => stage.key === key)?.maxRounds;
}

/** Lists the stages after the last one that started. */
export function listStagesAhead(planned: PlannedStage[], executions: Execution[]): PlannedStage[] {
  const running = new Set(
    executions
      .filter((execution) => execution.status === 'running')
      .map((execution) => execution.key),
  );
  const reached = planned.findIndex((stage) => stage.key === executions.at(-1)?.key);
  return planned.slice(reached + 1).filter((stage) => stage.expected && !running.has(stage.key));
}

function flatten(steps: Step[], maxRounds: number | undefined): PlannedStage[] {
  return steps.flatMap((step) => {
    if (step.kind !== 'stage')
      return flatten(step.steps, step.kind === 'loop' ? step.max : maxRounds);
    return { key: step.key, name: step.name, maxRounds, expected: !step.skipped && !step.revises };
  });
}
