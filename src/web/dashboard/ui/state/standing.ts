import { syncStep } from '../../../../core/plan.ts';
import type { Pause } from '../../../../core/run.ts';
import type { RunRow } from '../../api.ts';

// Where a run stands, in the page's words.

export type Tone = 'good' | 'bad' | 'caution' | 'busy' | 'merged' | 'muted';

export interface Standing {
  /** A word or two, which name the outcome if there is one. */
  label: string;
  /** What is happening, or what to do. */
  summary: string;
  tone: Tone;
}

export const groups = ['Needs you', 'Ready to merge', 'In progress', 'Finished'] as const;
export type Group = (typeof groups)[number];

/** How long a run that ended badly stays among those that need the user. */
const newsMilliseconds = 24 * 60 * 60_000;

const pauses: Record<Pause['kind'], Standing> = {
  approval: { label: 'Approval', summary: 'Waiting for your approval', tone: 'caution' },
  question: { label: 'Question', summary: 'An agent has a question', tone: 'caution' },
  failure: { label: 'Step failed', summary: 'A step failed', tone: 'bad' },
  budget: { label: 'Budget', summary: 'Its budget is spent', tone: 'caution' },
  'failing-tests': {
    label: 'Failing tests',
    summary: 'Some tests failed before any change',
    tone: 'caution',
  },
  requested: { label: 'Paused', summary: 'You paused this run', tone: 'caution' },
};

export function getStanding(run: RunRow): Standing {
  const { outcome, pause, base } = run;
  const branch = base?.branch ?? 'HEAD';
  if (run.isInterrupted)
    return { label: 'Interrupted', summary: 'No process is working on it', tone: 'caution' };
  if (base?.state === 'merged' && outcome === 'green')
    return { label: 'Merged', summary: `Merged into ${branch}`, tone: 'merged' };
  switch (outcome) {
    case 'paused':
      return pauses[pause?.kind ?? 'failure'];
    case 'running':
      return describeWork(run);
    case 'green':
      return { label: 'Green', summary: describeGreen(run), tone: 'good' };
    case 'untested':
      return { label: 'Untested', summary: 'Nothing failed, but no test ran', tone: 'caution' };
    case 'red':
      return { label: 'Red', summary: 'The result is not ready', tone: 'bad' };
    case 'stopped':
      return { label: 'Stopped', summary: 'A stage ended it early', tone: 'bad' };
    case 'cancelled':
      return { label: 'Cancelled', summary: 'The run was cancelled', tone: 'muted' };
  }
}

function describeWork({ waitingFor, after, working, usage }: RunRow): Standing {
  const noStage = usage.calls > 0 ? 'Verifying the work' : 'Preparing the repository';
  const summary = working.length > 0 ? `At work: ${working.join(', ')}` : noStage;
  if (working.includes(syncStep.name) && !waitingFor)
    return { label: 'Syncing', summary: 'Bringing the work up to date', tone: 'busy' };
  if (!waitingFor) return { label: 'Working', summary, tone: 'busy' };
  const waits = { run: `the run \`${after}\` to end green`, turn: 'its turn', worker: 'a worker' };
  return { label: 'Queued', summary: `Waiting for ${waits[waitingFor]}`, tone: 'muted' };
}

function describeGreen(run: RunRow): string {
  const { base, pullRequest } = run;
  if (pullRequest) return 'Its pull request is open for review';
  if (!canMerge(run)) return 'Every test and check passed';
  if (base?.isMerging) return `Merging into ${base.branch}`;
  return base?.state === 'moved'
    ? `Ready to sync and merge: ${base.branch} has moved`
    : `Ready to merge into ${base?.branch}`;
}

export function canMerge({ outcome, base }: RunRow): boolean {
  return outcome === 'green' && !!base?.branch && base.state !== 'merged';
}

export function getGroup(run: RunRow, now: number): Group {
  const { outcome, endedAt, base } = run;
  if (outcome === 'paused' || run.isInterrupted) return 'Needs you';
  if (outcome === 'running') return 'In progress';
  if (canMerge(run)) return 'Ready to merge';
  const isBad = (outcome === 'red' || outcome === 'stopped') && base?.state !== 'merged';
  return isBad && now - (endedAt ?? 0) < newsMilliseconds ? 'Needs you' : 'Finished';
}

/** As in `5m ago`. */
export function formatAge(milliseconds: number): string {
  const minutes = Math.floor(milliseconds / 60_000);
  if (minutes < 1) return 'just now';
  if (minutes < 60) return `${minutes}m ago`;
  const hours = Math.floor(minutes / 60);
  return hours < 24 ? `${hours}h ago` : `${Math.floor(hours / 24)}d ago`;
}

export function getFolderName(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}
