import { createHash } from 'node:crypto';
import { assertDiskSpace, type RetryContext } from '../core/disk.ts';
import type { RunSpec } from '../core/run.ts';
import { mask } from '../core/secrets.ts';
import type { TestSettings } from '../core/settings.ts';
import type { Suite, TestReport } from '../core/test-report.ts';
import { truncate } from '../core/text.ts';
import type { Checkout, CheckoutPool } from '../environment/checkout.ts';
import { InstallError } from '../environment/install/installs.ts';
import type { CommandResult } from '../environment/shell.ts';
import type { Store } from '../git/store.ts';
import { getFileRole } from './locks/roles.ts';
import { detectSuites } from './runners/detect/index.ts';
import { readInside } from './runners/files.ts';
import { type RunOptions as SuiteOptions, runSuites } from './runners/run.ts';
import type { Shortcuts } from './runners/runner.ts';

/** The results that one process has obtained or is obtaining for a run, by ref. */
export type ResultCache = Map<string, Promise<unknown>>;

interface RunOptions extends Shortcuts {
  /** Ignores a cached result, for when the user may have fixed something outside the tree. */
  skipCache?: boolean;
  /** The tree lacks the source code, so whatever polls for its server would wait out the usual limit. */
  withoutSource?: { timeoutSeconds: number };
  /** Numbers a further run on the same tree, which has a cached result of its own. */
  rerun?: number;
  /** A shorter limit than that of the settings. */
  timeoutSeconds?: number;
  /** Adds to the report the tracked files that the run changed. */
  listsModified?: true;
  /** Keeps all that a command printed. */
  isVerbose?: boolean;
}

const maxOutputLength = 6000;

/**
 * Runs tests and commands on clean checkouts of a run's commits. Results are cached in the store by
 * git tree id, so nothing runs twice on one tree, not even after a crash.
 */
export class CleanRunner {
  constructor(
    readonly store: Store,
    readonly run: RunSpec,
    private readonly checkouts: CheckoutPool,
    private readonly cache: ResultCache,
    private readonly caller: RetryContext,
  ) {}

  get takesTurns(): boolean {
    return this.checkouts.takesTurns;
  }

  /** Returns a silent runner with the same results, for work that may outlast this one's step. */
  inBackground(signal: AbortSignal): CleanRunner {
    const { store, run, checkouts, cache } = this;
    return new CleanRunner(store, run, checkouts, cache, { signal, notify: () => undefined });
  }

  /** The suites that the repository would have with no settings. */
  detectOwnSuites(commit: string): Promise<Suite[]> {
    return this.detectSuites(commit, { timeout: this.run.settings.tests.timeout });
  }

  async detectSuites(
    commit: string,
    settings: TestSettings = this.run.settings.tests,
  ): Promise<Suite[]> {
    const { store } = this;
    const files = await store.listFiles(commit);
    return detectSuites({ files, read: (path) => store.readFile(commit, path) }, settings);
  }

  async runTests(commit: string, suites: Suite[], options: RunOptions = {}): Promise<TestReport> {
    const { only, names, ...forAll } = options;
    if (!only?.length) return this.runChosen(commit, suites, forAll);
    const report = await this.runChosen(commit, suites, {
      ...forAll,
      only: only.toSorted(),
      names,
      skipsLinters: true,
    });
    const gaveNoResult = ['no-tests', 'could-not-start'].includes(report.status);
    return gaveNoResult ? this.runChosen(commit, suites, forAll) : report;
  }

  /** Installs what the commands use. A failure here is met again, and reported, by the run that needs it. */
  async prepare(commit: string, commands: string[]): Promise<void> {
    const { notify, warn, signal } = this.caller;
    const { shell, release } = await this.checkouts.open(commit, notify, 'check', warn);
    for (const command of commands) await shell.install(command, signal).catch(() => undefined);
    await release();
  }

  private runChosen(commit: string, suites: Suite[], options: RunOptions): Promise<TestReport> {
    const { store, run } = this;
    const settings = { ...run.settings.tests, timeout: this.getTimeout(options) };
    return this.runCached(commit, suites, options, async (checkout) => {
      return {
        ...(await this.runInTurn(commit, suites, checkout, { ...options, settings })),
        ...(options.listsModified && { modified: await checkout.worktree.listModified() }),
        altered: options.isMutant ? [] : await findAlteredTests(store, commit, suites, checkout),
      };
    });
  }

  private async runInTurn(
    commit: string,
    suites: Suite[],
    { shell }: Checkout,
    options: Omit<SuiteOptions, 'files'>,
  ): Promise<TestReport> {
    const { signal } = this.caller;
    const files = await this.store.listFiles(commit);
    const release = await this.checkouts.waitForTurn(signal);
    const began = Date.now();
    const report = await runSuites(suites, shell, { ...options, files, signal }).finally(release);
    return { ...report, seconds: (Date.now() - began) / 1000 };
  }

  /** Runs the commands one after another, up to the first that fails. */
  runCommands(
    commit: string,
    commands: string[],
    options: RunOptions = {},
  ): Promise<CommandResult & { seconds: number }> {
    const limits = { timeoutSeconds: this.getTimeout(options), signal: this.caller.signal };
    return this.runCached(commit, commands, options, async ({ shell }) => {
      const began = Date.now();
      let result: CommandResult = { exitCode: 0, timedOut: false, output: '' };
      for (const command of commands) {
        result = await shell.run(command, limits);
        if (result.exitCode !== 0) break;
      }
      const output = truncate(result.output, options.isVerbose ? Infinity : maxOutputLength);
      return { ...result, output, seconds: (Date.now() - began) / 1000 };
    });
  }

  /** Lends a clean checkout to another check. `subject` is all that its result depends on, beside the tree. */
  runCheck<Result>(
    commit: string,
    subject: string[],
    work: (checkout: Checkout, signal: AbortSignal) => Promise<Result>,
  ): Promise<Result> {
    return this.runCached(commit, subject, {}, (checkout) => work(checkout, this.caller.signal));
  }

  /** Runs the tests and checks, and lists the files that they create, change or remove. */
  listWrittenPaths(commit: string, known: Suite[], checks: string[]): Promise<string[]> {
    const { store, run, caller } = this;
    const { tests: settings } = run.settings;
    const { signal } = caller;
    return this.runCached(commit, ['written paths', ...checks], {}, async (checkout) => {
      const suites = known.length > 0 ? known : await this.detectSuites(commit);
      if (suites.length > 0) await this.runInTurn(commit, suites, checkout, { settings });
      for (const check of checks)
        await checkout.shell.run(check, { timeoutSeconds: settings.timeout, signal });
      const changes = await store.listChanges(commit, await checkout.snapshot());
      return changes.map(({ path }) => path);
    });
  }

  /** Lists the commands that install what these commands use. */
  async listInstallCommands(commit: string, commands: string[]): Promise<string[]> {
    const { notify, warn } = this.caller;
    const checkout = await this.checkouts.open(commit, notify, 'check', warn);
    return checkout.shell.listInstallCommands(commands).finally(() => checkout.release());
  }

  /** Returns a lockfile of the commit as its package manager updates it, or warns if that fails. */
  async resolveLockfile(commit: string, path: string): Promise<Buffer | undefined> {
    const { notify, warn, signal } = this.caller;
    const checkout = await this.checkouts.open(commit, notify, 'check', warn);
    try {
      return await checkout.shell.updateLockfile(path, signal);
    } catch (error) {
      if (!(error instanceof InstallError)) throw error;
      warn?.(
        `${path} could not be brought up to date after a change to its manifest. ${error.message.slice(-400)}`,
      );
      return undefined;
    } finally {
      await checkout.release();
    }
  }

  /** Runs every command, and returns the path and the new content's id of each file that they change. */
  readWrittenFiles(commit: string, commands: string[]): Promise<[string, string][]> {
    const limits = { timeoutSeconds: this.getTimeout({}), signal: this.caller.signal };
    return this.runCached(commit, ['written files', ...commands], {}, async (checkout) => {
      for (const command of commands)
        if ((await checkout.shell.run(command, limits)).exitCode === null) return [];
      const tree = await checkout.snapshot();
      await this.store.refs.keep(tree);
      return (await this.store.listChanges(commit, tree)).flatMap(
        ({ path, before, after }): [string, string][] =>
          after && before?.mode === after.mode ? [[path, after.id]] : [],
      );
    });
  }

  private getTimeout({
    withoutSource,
    timeoutSeconds = withoutSource?.timeoutSeconds,
  }: RunOptions): number {
    return Math.min(this.run.settings.tests.timeout, timeoutSeconds ?? Infinity);
  }

  private async runCached<Result>(
    commit: string,
    subject: Suite[] | string[],
    options: RunOptions,
    work: (checkout: Checkout) => Promise<Result>,
  ): Promise<Result> {
    const { store, run, checkouts, cache, caller } = this;
    const { skipCache, withoutSource, only, rerun, timeoutSeconds, listsModified } = options;
    const { install, env } = run.settings;
    const key = JSON.stringify([
      await store.getTree(commit),
      subject,
      run.settings.tests,
      run.generation,
      ...(only ?? []),
      ...(rerun || timeoutSeconds ? [{ rerun, timeoutSeconds }] : []),
      ...(install || env || listsModified ? [{ install, env, listsModified }] : []),
      ...(options.names ? [options.names] : []),
      ...(options.stopsAtFailure ? ['stops at a failure'] : []),
      ...(options.skipsLinters ? [{ skipsLinters: true }] : []),
    ]);
    const ref = `results/${createHash('sha1').update(key).digest('hex')}`;

    async function obtain(): Promise<Result> {
      const cached = skipCache ? undefined : await store.refs.get(ref);
      if (cached) return JSON.parse(await store.readText(cached));
      const checkout = await checkouts.open(
        commit,
        caller.notify,
        withoutSource ? 'aside' : 'check',
        caller.warn,
      );
      try {
        const result = mask(JSON.stringify(await work(checkout)));
        caller.signal.throwIfAborted();
        await assertDiskSpace(store.dir);
        await store.refs.set(ref, await store.writeBlob(result));
        return JSON.parse(result);
      } finally {
        await checkout.release();
      }
    }

    const shared = skipCache ? undefined : cache.get(ref);
    if (shared)
      return (shared as Promise<Result>).catch((error: Error) => {
        // Whoever began it in the background has stopped it.
        if (error.name !== 'AbortError' || caller.signal.aborted) throw error;
        return this.runCached(commit, subject, options, work);
      });
    const result = obtain();
    cache.set(ref, result);
    result.catch(() => cache.delete(ref));
    return result;
  }
}

export function saveReport(store: Store, report: TestReport): Promise<string> {
  return store.saveText(JSON.stringify(report));
}

export async function readReport(store: Store, id: string | null): Promise<TestReport | null> {
  return id ? JSON.parse(await store.readText(id)) : null;
}

/** Makes a commit that holds only some of the files of `commit`. */
export async function commitOnly(
  store: Store,
  commit: string,
  isKept: (path: string) => boolean,
): Promise<string> {
  const kept = (await store.listEntries(commit)).filter(({ path }) => isKept(path));
  const empty = await store.git(['mktree']);
  const tree = kept.length > 0 ? await store.editTree(empty, [], kept) : empty;
  return store.commit(tree, [], 'Without the source code');
}

/** Test files that a run changed. A build script could rewrite a locked test just before it runs. */
async function findAlteredTests(
  store: Store,
  commit: string,
  suites: Suite[],
  { worktree }: Checkout,
): Promise<string[]> {
  // A formatter may move everything but the words.
  const keepWords = (text: string = ''): string => text.replaceAll(/[^\p{L}\p{N}!<]/gu, '');
  const modified = await worktree.listModified();
  const altered: string[] = [];
  for (const path of modified.filter((file) => getFileRole(file, suites) === 'test')) {
    const [committed, found] = await Promise.all([
      store.readFile(commit, path),
      readInside(worktree.dir, path),
    ]);
    if (keepWords(found) !== keepWords(committed)) altered.push(path);
  }
  return altered;
}
