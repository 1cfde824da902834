import type { Client } from '@temporalio/client';
import { getErrorMessage } from '../../core/errors.ts';
import type { MachineSettings } from '../../core/settings.ts';
import { Github } from '../api/client.ts';
import { type Issue, pageSize, type Pull, type Repo, type Thread } from '../api/types.ts';
import { parseMarker } from '../comments.ts';
import { feedbackSources, readFeedback } from '../feedback.ts';
import { getThread } from '../github-run.ts';
import { isFromFork } from '../prepare.ts';
import { getTriggerLabels } from './labels.ts';
import { askMaintainers } from './pauses.ts';
import {
  getRunIdSuffix,
  readFeedbackRequest,
  readIssueRequest,
  type WatchedRequest,
} from './requests.ts';
import { getRemainingCapacity, type Limits, type WatchedRun, WatchedRuns } from './runs.ts';
import { documentToApprove, passOn } from './steer.ts';

export interface WatcherOptions extends Limits {
  github: Github;
  repo: Repo;
  label: string;
  /** The dollars that one run usually gets. */
  runBudget: number;
  client: Client;
  machine: MachineSettings;
  /** Starts the run with at most so many dollars, unless another watcher has. */
  start(github: Github, request: WatchedRequest, maxUsd: number): Promise<void>;
}

/** With less than this share of its usual budget, a run would only pause halfway. */
const minShareOfBudget = 0.25;

/** Decides what a repository needs. All that it remembers only saves requests: GitHub and Temporal hold the facts. */
export class Watcher {
  private readonly issues = new ThreadList<Issue>('/issues');
  private readonly pulls = new ThreadList<Pull>('/pulls');
  private readonly feedbackSeen = new Map<number, Set<string>>();
  private readonly watched: WatchedRuns;
  private runs: WatchedRun[] = [];
  private polls = 0;
  private lacksMoney = false;

  constructor(private readonly options: WatcherOptions) {
    this.watched = new WatchedRuns(options.client, getRunIdSuffix(options.github.repo));
  }

  /** An idle poll makes at most three requests. */
  async poll(signal?: AbortSignal): Promise<void> {
    const { repo, token, context } = this.options.github;
    const github = new Github(repo, token, { ...context, signal });
    this.runs = await this.watched.read();
    await Promise.all([this.issues.refresh(github), this.pulls.refresh(github)]);
    await this.probeFeedback(github);

    // Work that has begun goes before new work.
    const issues = this.issues.all.filter((issue) => !issue.pull_request);
    const isStarted = (issue: Issue): boolean => this.listRunsOn(issue.number).length > 0;
    for (const issue of issues.filter(isStarted))
      await this.visit(github, this.issues, issue, async () => true);
    for (const pull of this.listOwnPulls())
      await this.visit(github, this.pulls, pull, () => this.followUp(github, pull));
    for (const issue of issues.filter(
      (each) => !isStarted(each) && getTriggerLabels(each, this.options.label).length > 0,
    )) {
      const readRequest = (): Promise<WatchedRequest | undefined> =>
        readIssueRequest(github, issue.number, this.options.label);
      await this.visit(github, this.issues, issue, () =>
        this.startIfRequested(github, readRequest),
      );
    }
  }

  /** The ids of the runs that have work to do. */
  async listActiveRuns(): Promise<string[]> {
    return (await this.watched.read())
      .filter(({ isActive }) => isActive)
      .map(({ githubRun }) => githubRun.id);
  }

  /** Attends to the thread's open run, or else does `ifFree`. A fault is told, and holds up no other thread. */
  private async visit<Item extends Issue | Pull>(
    github: Github,
    list: ThreadList<Item>,
    item: Item,
    onIdle: () => Promise<boolean>,
  ): Promise<void> {
    const open = this.listRunsOn(item.number).find(({ isOpen }) => isOpen);
    const labels = getTriggerLabels(item, this.options.label);
    try {
      await list.visit(item, [labels, open?.status.revision], () =>
        open ? this.handleOpenRun(github, item.number, open) : onIdle(),
      );
    } catch (error) {
      github.context.signal?.throwIfAborted();
      github.context.notify(`#${item.number}: ${getErrorMessage(error)}`);
    }
  }

  private async handleOpenRun(github: Github, thread: number, run: WatchedRun): Promise<boolean> {
    if (run.isActive) return true;
    const { client, machine, runBudget } = this.options;
    const reply = await askMaintainers(github, thread, run, await documentToApprove(run, machine));
    if (!reply) return true;

    const needed = run.status.pause?.kind === 'budget' ? undefined : run.budget - run.spent;
    const room = reply.command === 'cancel' ? 0 : this.room(github, needed);
    if (room === undefined) return false;
    github.context.notify(`#${thread}: ${reply.command}, for ${run.githubRun.id}`);
    await passOn(client, run, reply, Math.min(room, runBudget));
    this.runs = await this.watched.read();
    return true;
  }

  private followUp(github: Github, pull: Pull): Promise<boolean> {
    return this.startIfRequested(github, async () => {
      const current = await github.send<Pull>('GET', `/pulls/${pull.number}`);
      if (current.state !== 'open') return undefined;
      const feedback = await readFeedback(github, current);
      this.feedbackSeen.set(pull.number, feedback.seen);
      return readFeedbackRequest(github, this.options.repo, current, feedback);
    });
  }

  /** Asks GitHub nothing while there is no room. */
  private async startIfRequested(
    github: Github,
    readRequest: () => Promise<WatchedRequest | undefined>,
  ): Promise<boolean> {
    const room = this.room(github);
    if (room === undefined) return false;
    const request = await readRequest();
    if (!request || this.runs.some(({ githubRun }) => githubRun.id === request.id)) return true;
    await this.options.start(github, request, room);
    this.runs = await this.watched.read();
    return true;
  }

  /** The dollars that one more active run could have, or undefined if it must wait. */
  private room({ context }: Github, needed?: number): number | undefined {
    const { runBudget, dailyBudget } = this.options;
    const { runs, usd } = getRemainingCapacity(this.runs, this.options);
    const lacksMoney = usd < (needed ?? minShareOfBudget * Math.min(runBudget, dailyBudget));
    if (lacksMoney && !this.lacksMoney)
      context.notify(`The daily budget of $${dailyBudget} is spent or held; more work waits.`);
    this.lacksMoney = lacksMoney;
    return runs >= 1 && !lacksMoney ? usd : undefined;
  }

  /** A check that fails does not mark its pull request as updated. So each poll tries one source of feedback, in turn. */
  private async probeFeedback(github: Github): Promise<void> {
    const pulls = this.listOwnPulls().filter(({ number }) => this.feedbackSeen.has(number));
    const turn = this.polls++;
    const source = feedbackSources[turn % feedbackSources.length];
    const pull = pulls[Math.floor(turn / feedbackSources.length) % pulls.length];
    if (!source || !pull) return;

    const seen = this.feedbackSeen.get(pull.number);
    const firstPage = await source(github, pull, 1);
    if (firstPage.some(({ key }) => !seen?.has(key))) this.pulls.invalidate(pull.number);
  }

  /** Anyone can copy a marker, but not push the branch that it names. */
  private listOwnPulls(): Pull[] {
    const { repo, github } = this.options;
    return this.pulls.all.filter((pull) => {
      const marker = parseMarker(pull);
      return (
        marker &&
        pull.head.ref.startsWith(`troupe/${marker.run}`) &&
        !isFromFork(pull, repo.full_name ?? github.repo)
      );
    });
  }

  private listRunsOn(thread: number): WatchedRun[] {
    return this.runs.filter(({ githubRun }) => getThread(githubRun) === thread);
  }
}

/** GitHub dates changes to the second, so a second change within it shows only to someone who looks again later. */
const timestampMarginMs = 2000;
const maxErrorDelayMs = 600_000;

interface Visit {
  stamp: string;
  firstAt: number;
  isFinal: boolean;
  /** After a fault, the wait grows with the age of the change. */
  notBefore: number;
}

/** The open issues, or pull requests, and which of them need a look. While nothing changes, it costs one request a poll. */
export class ThreadList<Item extends Thread> {
  private items = new Map<number, Item>();
  private readonly looks = new Map<number, Visit>();

  constructor(private readonly path: '/issues' | '/pulls') {}

  /** Lowest number first. */
  get all(): Item[] {
    return [...this.items.values()].sort((a, b) => a.number - b.number);
  }

  /** Reads from the latest change back to the first page that ends on something known. */
  async refresh(github: Github): Promise<void> {
    const read = new Map<number, Item>();
    for await (const page of github.pages<Item>(this.path, {
      state: 'open',
      sort: 'updated',
      direction: 'desc',
    })) {
      for (const item of page) read.set(item.number, item);
      const last = page.at(-1);
      if (
        page.length >= pageSize &&
        last &&
        this.items.get(last.number)?.updated_at === last.updated_at
      ) {
        this.items = new Map([...this.items, ...read]);
        return;
      }
    }
    this.items = read;
  }

  /** Looks at an item unless it has been dealt with as it is now. `look` returns false to be asked again at the next poll. */
  async visit(item: Item, dependencies: unknown, handle: () => Promise<boolean>): Promise<void> {
    const version = JSON.stringify([item.updated_at, item.comments, dependencies]);
    const earlier = this.looks.get(item.number);
    const current =
      earlier?.stamp === version
        ? earlier
        : { stamp: version, firstAt: Date.now(), isFinal: false, notBefore: 0 };
    this.looks.set(item.number, current);
    if (current.isFinal || Date.now() < current.notBefore) return;
    const age = Date.now() - current.firstAt;
    try {
      current.isFinal = (await handle()) && age >= timestampMarginMs;
    } catch (error) {
      current.notBefore = Date.now() + Math.min(age, maxErrorDelayMs);
      throw error;
    }
  }

  invalidate(number: number): void {
    this.looks.delete(number);
  }
}
