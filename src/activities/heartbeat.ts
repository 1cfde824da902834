import type { Context } from '@temporalio/activity';
import { ActivityNotFoundError } from '@temporalio/client';
import type { ProgressEvent } from '../engine/progress.ts';
import { RefMovedError } from '../git/refs.ts';

/** An activity's heartbeat details. They let a command show a run that another process is working on. */
export interface HeartbeatDetails {
  attempt: number;
  /** Unexplained errors so far. Temporal's own count of attempts includes crashes. */
  faults: number;
  /** The latest events, numbered within the attempt. */
  events: { number: number; event: ProgressEvent }[];
}

const intervalMilliseconds = 1000;
const maxEvents = 30;

/** Tells Temporal every second that an activity is alive, and what it is doing. */
export class Heartbeat {
  private readonly details: HeartbeatDetails;
  private readonly timer: NodeJS.Timeout;
  private count = 0;

  constructor(private readonly activity: Context) {
    const earlier = activity.info.heartbeatDetails as HeartbeatDetails | undefined;
    this.details = { attempt: activity.info.attempt, faults: earlier?.faults ?? 0, events: [] };
    this.timer = setInterval(() => activity.heartbeat(this.details), intervalMilliseconds);
  }

  get errorCount(): number {
    return this.details.faults;
  }

  add(event: ProgressEvent): void {
    const standing = this.details.events.filter((older) => !supersedes(event, older.event));
    this.details.events = [...standing, { number: ++this.count, event }].slice(-maxEvents);
  }

  /** Throws if Temporal has given the work to a later attempt, as it does while a laptop sleeps with this one in hand. */
  async confirm(): Promise<void> {
    const { client, info } = this.activity;
    await client.activity.heartbeat(info.taskToken, this.details).catch((error: unknown) => {
      throw error instanceof ActivityNotFoundError ? new RefMovedError() : error;
    });
  }

  countError(): void {
    this.details.faults++;
    this.activity.heartbeat(this.details);
  }

  stop(): void {
    clearInterval(this.timer);
  }
}

function supersedes(newer: ProgressEvent, older: ProgressEvent): boolean {
  if (newer.kind === 'task') return older.kind === 'task' && older.task === newer.task;
  return newer.kind === 'usage' && older.kind === 'usage';
}
