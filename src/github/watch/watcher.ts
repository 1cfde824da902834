import type { Client } from '@temporalio/client';
import { getErrorMessage } from '../../core/errors.ts';
import type { MachineSettings } from '../../core/settings.ts';
import { Github } from '../api/client.ts';
import type { Issue, Pull, Repo } from '../api/shapes.ts';
import { readFeedback, sources } from '../feedback.ts';
import { getThread } from '../job.ts';
import { markerIn } from '../markers.ts';
import { isFromFork } from '../prepare.ts';
import { requestLabels } from './labelling.ts';
import { Listing } from './listing.ts';
import { idEndingOf, orderOfFeedback, orderOfIssue, type WatchedOrder } from './orders.ts';
import { askMaintainers } from './pauses.ts';
import { type Limits, roomLeft, type WatchedRun, WatchedRuns } from './runs.ts';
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
  start(github: Github, order: WatchedOrder, maxUsd: number): Promise<void>;
}

/** With less than this share of its usual budget, a run would only pause halfway. */
const minShareOfBudget = 0.25;

/** Decides what a repository needs. All that it remembers only saves requests: GitHub and Temporal hold the facts. */
export class Watcher {
  private readonly issues = new Listing<Issue>('/issues');
  private readonly pulls = new Listing<Pull>('/pulls');
  private readonly feedbackSeen = new Map<number, Set<string>>();
  private readonly watched: WatchedRuns;
  private runs: WatchedRun[] = [];
  private polls = 0;
  private lacksMoney = false;

  constructor(private readonly options: WatcherOptions) {
    this.watched = new WatchedRuns(options.client, idEndingOf(options.github.repo));
  }

  /** An idle poll makes at most three requests. */
  async poll(signal?: AbortSignal): Promise<void> {
    const { repo, token, patience } = this.options.github;
    const github = new Github(repo, token, { ...patience, signal });
    this.runs = await this.watched.read();
    await Promise.all([this.issues.refresh(github), this.pulls.refresh(github)]);
    await this.probe(github);

    // Work that has begun goes before new work.
    const issues = this.issues.all.filter((issue) => !issue.pull_request);
    const isBegun = (issue: Issue): boolean => this.runsOn(issue.number).length > 0;
    for (const issue of issues.filter(isBegun))
      await this.visit(github, this.issues, issue, async () => true);
    for (const pull of this.ownPulls())
      await this.visit(github, this.pulls, pull, () => this.followUp(github, pull));
    for (const issue of issues.filter(
      (each) => !isBegun(each) && requestLabels(each, this.options.label).length > 0,
    )) {
      const readOrder = (): Promise<WatchedOrder | undefined> =>
        orderOfIssue(github, issue.number, this.options.label);
      await this.visit(github, this.issues, issue, () => this.takeUp(github, readOrder));
    }
  }

  /** The ids of the runs that have work to do. */
  async activeRuns(): Promise<string[]> {
    return (await this.watched.read()).filter(({ isActive }) => isActive).map(({ job }) => job.id);
  }

  /** Attends to the thread's open run, or else does `ifFree`. A fault is told, and holds up no other thread. */
  private async visit<Item extends Issue | Pull>(
    github: Github,
    listing: Listing<Item>,
    item: Item,
    ifFree: () => Promise<boolean>,
  ): Promise<void> {
    const open = this.runsOn(item.number).find(({ isOpen }) => isOpen);
    const labels = requestLabels(item, this.options.label);
    try {
      await listing.visit(item, [labels, open?.status.revision], () =>
        open ? this.attendTo(github, item.number, open) : ifFree(),
      );
    } catch (error) {
      github.patience.signal?.throwIfAborted();
      github.patience.notify(`#${item.number}: ${getErrorMessage(error)}`);
    }
  }

  private async attendTo(github: Github, thread: number, run: WatchedRun): Promise<boolean> {
    if (run.isActive) return true;
    const { client, machine, runBudget } = this.options;
    const reply = await askMaintainers(github, thread, run, await documentToApprove(run, machine));
    if (!reply) return true;

    const needed = run.status.pause?.kind === 'budget' ? undefined : run.budget - run.spent;
    const room = reply.command === 'cancel' ? 0 : this.room(github, needed);
    if (room === undefined) return false;
    github.patience.notify(`#${thread}: ${reply.command}, for ${run.job.id}`);
    await passOn(client, run, reply, Math.min(room, runBudget));
    this.runs = await this.watched.read();
    return true;
  }

  private followUp(github: Github, pull: Pull): Promise<boolean> {
    return this.takeUp(github, async () => {
      const current = await github.send<Pull>('GET', `/pulls/${pull.number}`);
      if (current.state !== 'open') return undefined;
      const feedback = await readFeedback(github, current);
      this.feedbackSeen.set(pull.number, feedback.seen);
      return orderOfFeedback(github, this.options.repo, current, feedback);
    });
  }

  /** Asks GitHub nothing while there is no room. */
  private async takeUp(
    github: Github,
    readOrder: () => Promise<WatchedOrder | undefined>,
  ): Promise<boolean> {
    const room = this.room(github);
    if (room === undefined) return false;
    const order = await readOrder();
    if (!order || this.runs.some(({ job }) => job.id === order.id)) return true;
    await this.options.start(github, order, room);
    this.runs = await this.watched.read();
    return true;
  }

  /** The dollars that one more active run could have, or undefined if it must wait. */
  private room({ patience }: Github, needed?: number): number | undefined {
    const { runBudget, dailyBudget } = this.options;
    const { runs, usd } = roomLeft(this.runs, this.options);
    const lacksMoney = usd < (needed ?? minShareOfBudget * Math.min(runBudget, dailyBudget));
    if (lacksMoney && !this.lacksMoney)
      patience.notify(`The daily budget of $${dailyBudget} is spent or held; more work waits.`);
    this.lacksMoney = lacksMoney;
    return runs >= 1 && !lacksMoney ? usd : undefined;
  }

  /** A check that fails does not mark its pull request as updated. So each poll tries one source of feedback, in turn. */
  private async probe(github: Github): Promise<void> {
    const pulls = this.ownPulls().filter(({ number }) => this.feedbackSeen.has(number));
    const turn = this.polls++;
    const source = sources[turn % sources.length];
    const pull = pulls[Math.floor(turn / sources.length) % pulls.length];
    if (!source || !pull) return;

    const seen = this.feedbackSeen.get(pull.number);
    const firstPage = await source(github, pull, 1);
    if (firstPage.some(({ key }) => !seen?.has(key))) this.pulls.lookAgain(pull.number);
  }

  /** Anyone can copy a marker, but not push the branch that it names. */
  private ownPulls(): Pull[] {
    const { repo, github } = this.options;
    return this.pulls.all.filter((pull) => {
      const marker = markerIn(pull);
      return (
        marker &&
        pull.head.ref.startsWith(`troupe/${marker.run}`) &&
        !isFromFork(pull, repo.full_name ?? github.repo)
      );
    });
  }

  private runsOn(thread: number): WatchedRun[] {
    return this.runs.filter(({ job }) => getThread(job) === thread);
  }
}
