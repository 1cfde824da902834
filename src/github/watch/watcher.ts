import { getErrorMessage } from '../../core/errors.ts';
import { cancelRun } from '../../runs/control.ts';
import type { Session } from '../../runs/session.ts';
import { Github } from '../api/client.ts';
import { ignoreStatuses } from '../api/errors.ts';
import { type Issue, pageSize, type Pull, type Repo, type Thread } from '../api/types.ts';
import { parseMarker } from '../comments.ts';
import { feedbackSources, readFeedback } from '../feedback.ts';
import { getThread } from '../github-run.ts';
import { checkClosed, isFromFork } from '../prepare.ts';
import { applyReply, readDocumentToApprove } from './control.ts';
import { getTriggerLabels } from './labels.ts';
import { askMaintainers } from './pauses.ts';
import {
  getRunIdSuffix,
  readFeedbackRequest,
  readIssueRequest,
  type WatchedRequest,
} from './requests.ts';
import { getRemainingCapacity, type Limits, type WatchedRun, WatchedRuns } from './runs.ts';

export interface WatcherOptions extends Limits {
  github: Github;
  repo: Repo;
  label: string;
  /** The default budget of one run, in dollars. */
  runBudget: number;
  session: Session;
  /** Starts a run with a budget of at most `maxUsd`, unless another watcher has started it. */
  start(github: Github, request: WatchedRequest, maxUsd: number): Promise<void>;
}

/** A run starts only if it can get this share of its budget. With less, it would soon pause. */
const minShareOfBudget = 0.25;

/**
 * Polls one repository, starts runs, and passes replies to paused runs. Its state is only a cache
 * that saves requests: GitHub and Temporal are the source of truth.
 */
export class Watcher {
  private readonly issues = new ThreadList<Issue>('/issues');
  private readonly pulls = new ThreadList<Pull>('/pulls');
  private readonly feedbackSeen = new Map<number, Set<string>>();
  private readonly watched: WatchedRuns;
  private runs: WatchedRun[] = [];
  private pollCount = 0;
  private isOutOfBudget = false;

  constructor(private readonly options: WatcherOptions) {
    this.watched = new WatchedRuns(
      options.session.access.client,
      getRunIdSuffix(options.github.repo),
    );
  }

  /** Checks the repository once. If nothing changed, this makes at most three requests. */
  async poll(signal?: AbortSignal): Promise<void> {
    const { label } = this.options;
    const { repo, token, context } = this.options.github;
    const github = new Github(repo, token, { ...context, signal });
    this.runs = await this.watched.read();
    await Promise.all([this.issues.refresh(github), this.pulls.refresh(github)]);
    await this.probeFeedback(github);
    await this.cancelClosedRuns(github);

    // Handle started work before new work.
    const issues = this.issues.all.filter((issue) => !issue.pull_request);
    const isStarted = (issue: Issue): boolean => this.listRunsOn(issue.number).length > 0;
    for (const issue of issues.filter(isStarted))
      await this.visit(github, this.issues, issue, async () => true);
    for (const pull of this.listOwnPulls())
      await this.visit(github, this.pulls, pull, () => this.followUp(github, pull));
    const isLabelled = (issue: Issue): boolean => getTriggerLabels(issue, label).length > 0;
    for (const issue of issues.filter((each) => !isStarted(each) && isLabelled(each))) {
      const readRequest = (): Promise<WatchedRequest | undefined> =>
        readIssueRequest(github, issue.number, label);
      await this.visit(github, this.issues, issue, () =>
        this.startIfRequested(github, readRequest),
      );
    }
  }

  /** Returns the errors of the issues and pull requests whose latest visit failed. */
  listErrors(): string[] {
    return [...this.issues.errors, ...this.pulls.errors];
  }

  /** Returns the ids of the runs that need a worker. */
  async listActiveRuns(): Promise<string[]> {
    return (await this.watched.read())
      .filter(({ isActive }) => isActive)
      .map(({ githubRun }) => githubRun.id);
  }

  /**
   * Handles the open run of an issue or pull request, or calls `onIdle` if it has none. An error is
   * reported, and does not block the other items.
   */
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

  /** Cancels the paused runs of closed issues and pull requests. An active run ends by itself. */
  private async cancelClosedRuns(github: Github): Promise<void> {
    for (const run of this.runs.filter(({ isOpen, isActive }) => isOpen && !isActive)) {
      const { githubRun } = run;
      if ((githubRun.pull ? this.pulls : this.issues).has(getThread(githubRun) as number)) continue;
      const reason = await ignoreStatuses([404], checkClosed(github, githubRun));
      if (!reason) continue;
      github.context.notify(`${reason.closed}; cancelling ${githubRun.id}`);
      await cancelRun(this.options.session, run);
      this.runs = await this.watched.read();
    }
  }

  /** Passes a maintainer's reply to a paused run. Returns false if it must wait for capacity. */
  private async handleOpenRun(github: Github, thread: number, run: WatchedRun): Promise<boolean> {
    if (run.isActive) return true;
    const { session, runBudget } = this.options;
    const document = await readDocumentToApprove(session.machine, run);
    const reply = await askMaintainers(github, thread, run, document);
    if (!reply) return true;

    const neededUsd = run.status.pause?.kind === 'budget' ? undefined : run.budget - run.spent;
    const availableUsd = reply.command === 'cancel' ? 0 : this.getAvailableUsd(github, neededUsd);
    if (availableUsd === undefined) return false;
    github.context.notify(`#${thread}: ${reply.command}, for ${run.githubRun.id}`);
    await applyReply(session, run, reply, Math.min(availableUsd, runBudget));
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

  /**
   * Starts the requested run, if any. Returns false, without a request to GitHub, if it must wait
   * for capacity.
   */
  private async startIfRequested(
    github: Github,
    readRequest: () => Promise<WatchedRequest | undefined>,
  ): Promise<boolean> {
    const availableUsd = this.getAvailableUsd(github);
    if (availableUsd === undefined) return false;
    const request = await readRequest();
    if (!request || this.runs.some(({ githubRun }) => githubRun.id === request.id)) return true;
    await this.options.start(github, request, availableUsd);
    this.runs = await this.watched.read();
    return true;
  }

  /** Returns the dollars available to one more active run, or undefined if it must wait. */
  private getAvailableUsd({ context }: Github, neededUsd?: number): number | undefined {
    const { runBudget, dailyBudget } = this.options;
    const { runs, usd } = getRemainingCapacity(this.runs, this.options);
    const isOutOfBudget = usd < (neededUsd ?? minShareOfBudget * Math.min(runBudget, dailyBudget));
    if (isOutOfBudget && !this.isOutOfBudget)
      context.notify(
        `The daily budget of $${dailyBudget} is spent or reserved, so new work has to wait.`,
      );
    this.isOutOfBudget = isOutOfBudget;
    return runs >= 1 && !isOutOfBudget ? usd : undefined;
  }

  /**
   * Checks one feedback source of one pull request, a different one at each poll. This is needed
   * because a failed check does not change a pull request's `updated_at`.
   */
  private async probeFeedback(github: Github): Promise<void> {
    const pulls = this.listOwnPulls().filter(({ number }) => this.feedbackSeen.has(number));
    const turn = this.pollCount++;
    const source = feedbackSources[turn % feedbackSources.length];
    const pull = pulls[Math.floor(turn / feedbackSources.length) % pulls.length];
    if (!source || !pull) return;

    const seen = this.feedbackSeen.get(pull.number);
    const firstPage = await source(github, pull, 1);
    if (firstPage.some(({ key }) => !seen?.has(key))) this.pulls.invalidate(pull.number);
  }

  /**
   * Returns the pull requests that troupe opened. The branch is checked too, because anyone can
   * copy a marker.
   */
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

/**
 * How long an item is checked again after it changed. GitHub's timestamps are in whole seconds, so
 * a second change in the same second does not alter `updated_at`.
 */
const timestampMarginMs = 2000;
const maxErrorDelayMs = 600_000;

/** The progress in handling one version of an issue or pull request. */
interface Visit {
  version: string;
  firstSeenAt: number;
  isHandled: boolean;
  /** When to retry after an error. The delay grows with the age of the change. */
  retryAt: number;
  error?: string;
}

/**
 * Caches the open issues or pull requests, and tracks which have been handled. A refresh costs one
 * request if nothing changed.
 */
class ThreadList<Item extends Thread> {
  private items = new Map<number, Item>();
  private readonly visits = new Map<number, Visit>();

  constructor(private readonly path: '/issues' | '/pulls') {}

  /** The items, lowest number first. */
  get all(): Item[] {
    return [...this.items.values()].sort((a, b) => a.number - b.number);
  }

  has(number: number): boolean {
    return this.items.has(number);
  }

  get errors(): string[] {
    return [...this.visits].flatMap(([number, { error }]) =>
      error && this.items.has(number) ? `#${number}: ${error}` : [],
    );
  }

  /** Reads pages, latest update first, until one ends with an unchanged item. */
  async refresh(github: Github): Promise<void> {
    const fetched = new Map<number, Item>();
    for await (const page of github.pages<Item>(this.path, {
      state: 'open',
      sort: 'updated',
      direction: 'desc',
    })) {
      for (const item of page) fetched.set(item.number, item);
      const last = page.at(-1);
      if (
        page.length >= pageSize &&
        last &&
        this.items.get(last.number)?.updated_at === last.updated_at
      ) {
        this.items = new Map([...this.items, ...fetched]);
        return;
      }
    }
    this.items = fetched;
  }

  /**
   * Calls `handle` unless this version of the item has been handled. A change in `dependencies`
   * counts as a new version. `handle` returns false to be called again at the next poll.
   */
  async visit(item: Item, dependencies: unknown, handle: () => Promise<boolean>): Promise<void> {
    const version = JSON.stringify([item.updated_at, item.comments, dependencies]);
    const earlier = this.visits.get(item.number);
    const current =
      earlier?.version === version
        ? earlier
        : { version, firstSeenAt: Date.now(), isHandled: false, retryAt: 0 };
    this.visits.set(item.number, current);
    if (current.isHandled || Date.now() < current.retryAt) return;
    const age = Date.now() - current.firstSeenAt;
    try {
      current.isHandled = (await handle()) && age >= timestampMarginMs;
      current.error = undefined;
    } catch (error) {
      current.error = getErrorMessage(error);
      current.retryAt = Date.now() + Math.min(age, maxErrorDelayMs);
      throw error;
    }
  }

  invalidate(number: number): void {
    this.visits.delete(number);
  }
}
