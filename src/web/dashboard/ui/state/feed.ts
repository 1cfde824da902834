import type { ActivityPage, ShownExecution } from '../../api.ts';

// Turns a run's events into what its feed shows, in the order of time.

export interface FeedCall {
  kind: 'call';
  name: string;
  args: Record<string, string>;
  result?: string;
  /** It has no result yet, and its step is still running. */
  isWaiting: boolean;
  /** The model is still writing it. */
  isDraft: boolean;
}

export interface Finding {
  severity: string;
  text: string;
}

export type FeedItem = { key: string } & (
  | { kind: 'speaker'; execution: ShownExecution; task: string; at: number }
  | { kind: 'ended'; execution: ShownExecution }
  | { kind: 'prompt' | 'text' | 'told' | 'feedback' | 'gave-up'; text: string }
  | FeedCall
);

export function listFeedItems(
  { events, drafts }: Pick<ActivityPage, 'events' | 'drafts'>,
  executions: ShownExecution[],
  step: string | undefined,
): FeedItem[] {
  const shown = executions.filter(
    ({ key, status }) => status !== 'skipped' && (step === undefined || key === step),
  );
  const byId = new Map(shown.map((each) => [`${each.key} ${each.startedAt}`, each]));
  const moments = [
    ...[...events, ...drafts].map((event, index) => ({
      key: `${index}`,
      // Drafts stay last and in one order, however their pieces take turns.
      at: index < events.length ? event.at : Number.MAX_SAFE_INTEGER,
      event,
      execution: byId.get(`${event.step} ${event.stepStartedAt}`),
    })),
    ...[...byId].flatMap(([key, execution]) =>
      execution.endedAt === null ? [] : { key, at: execution.endedAt, event: undefined, execution },
    ),
  ].sort((a, b) => a.at - b.at);

  const items: FeedItem[] = [];
  const calls = new Map<string, FeedCall>();
  let speaker: string | undefined;
  for (const { key, event, execution } of moments) {
    if (!execution) continue;
    if (!event) {
      items.push({ key, kind: 'ended', execution });
      speaker = undefined;
      continue;
    }
    const { task, at } = event;
    const agent = `${event.step} ${task}`;
    if (event.kind === 'result') {
      const call = calls.get(`${agent} ${event.id}`);
      if (call) Object.assign(call, { result: event.text, isWaiting: false });
      continue;
    }
    if (agent !== speaker) items.push({ key: `${key} by`, kind: 'speaker', execution, task, at });
    speaker = agent;
    if (event.kind === 'call') {
      const isWaiting = execution.status === 'running';
      const call = { ...event, key, isWaiting, isDraft: drafts.includes(event) };
      calls.set(`${agent} ${event.id}`, call);
      items.push(call);
    } else items.push({ ...event, key });
  }
  return items;
}

/** Takes the exit code off the end of a command's result. */
export function splitResult({ name, result = '' }: FeedCall): {
  output: string;
  exitCode?: number;
} {
  const ending = name === 'run' ? /\[Exit code (\d+)\]( \[.*\])?$/.exec(result) : null;
  if (!ending) return { output: result };
  return { output: result.slice(0, ending.index), exitCode: Number(ending[1]) };
}

/** The findings that a reviewer submitted, or none if the model wrote them in another form. */
export function listFindings({ name, args }: FeedCall): Finding[] {
  if (name !== 'submit' || !args.findings) return [];
  try {
    const findings = JSON.parse(args.findings) as Finding[];
    const isFinding = ({ severity, text }: Finding): boolean =>
      typeof severity === 'string' && typeof text === 'string';
    return findings.every(isFinding) ? findings : [];
  } catch {
    return [];
  }
}
