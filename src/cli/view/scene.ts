import type { Execution, RunStatus } from '../../core/run.ts';
import type { TestCounts } from '../../core/test-report.ts';
import { formatScore } from '../../core/text.ts';
import type { Usage } from '../../core/usage.ts';
import type { ProgressEvent } from '../../engine/progress.ts';
import { identityOf } from './places.ts';

/** What has been heard from inside one execution, or from the steps around the pipeline. */
export interface Inside {
  tasks: Map<string, { finished: boolean; doing: string }>;
  usage?: Usage;
  scores: string[];
  notices: { text: string; at: number }[];
}

const keptNotices = 2;

/** All that the live view knows of a run: its status, and the events that are newer than that. */
export class Scene {
  status: RunStatus | undefined;
  private heardTests: TestCounts | undefined;
  private readonly byKey = new Map<string, Inside>();
  private readonly ended = new Map<string, Inside>();

  takeStatus(status: RunStatus): void {
    status.stages.forEach((execution, index) => {
      if (execution.status === 'running' || this.ended.has(identityOf(execution))) return;
      // In a first status, what has ended may be from before a resume, and the events from its next round.
      const isHeard =
        this.status !== undefined ||
        !status.stages.slice(index + 1).some(({ key }) => key === execution.key);
      this.ended.set(identityOf(execution), isHeard ? this.at(execution.key) : nothingHeard());
      if (isHeard) this.byKey.delete(execution.key);
    });
    if (this.status && status.stages.length > 0) this.byKey.delete('start');
    this.status = status;
  }

  takeEvent(event: ProgressEvent, now: number): void {
    const inside = this.at(event.key);
    this.byKey.set(event.key, inside);
    switch (event.kind) {
      case 'task':
        inside.tasks.set(event.task, { finished: event.state === 'finished', doing: event.doing });
        break;
      case 'usage':
        inside.usage = event.usage;
        break;
      case 'tests':
        inside.scores.push(formatScore(event.counts));
        this.heardTests = event.counts;
        break;
      case 'notice':
        inside.notices = inside.notices
          .filter(({ text }) => text !== event.text)
          .slice(1 - keptNotices);
        inside.notices.push({ text: event.text, at: now });
    }
  }

  at(key: string): Inside {
    return this.byKey.get(key) ?? nothingHeard();
  }

  inside(execution: Execution): Inside {
    return execution.status === 'running'
      ? this.at(execution.key)
      : (this.ended.get(identityOf(execution)) ?? nothingHeard());
  }

  usageOf(execution: Execution): Usage {
    const heard = execution.status === 'running' ? this.at(execution.key).usage : undefined;
    return heard && heard.calls > execution.usage.calls ? heard : execution.usage;
  }

  get tests(): TestCounts | undefined {
    const recorded = this.status?.tests ?? undefined;
    return this.status?.outcome === 'running'
      ? (this.heardTests ?? recorded)
      : (recorded ?? this.heardTests);
  }
}

/** The run's usage, with what its running stages have spent since the status was taken. */
export function usageSoFar(scene: Scene, status: RunStatus): Usage {
  return status.stages.reduce((total, execution) => {
    const [heard, counted] = [scene.usageOf(execution), execution.usage];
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

function nothingHeard(): Inside {
  return { tasks: new Map(), scores: [], notices: [] };
}
