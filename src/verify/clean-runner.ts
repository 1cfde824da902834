import { createHash } from 'node:crypto';
import type { Scope } from '../activities/scope.ts';
import { assertDiskSpace } from '../core/disk.ts';
import { mask } from '../core/secrets.ts';
import type { Suite, TestReport } from '../core/test-report.ts';
import { truncate } from '../core/text.ts';
import type { Checkout } from '../environment/checkout.ts';
import type { CommandResult } from '../environment/shell.ts';
import { getFileRole } from './locks/roles.ts';
import { detectSuites } from './runners/detect/index.ts';
import { readInside } from './runners/files.ts';
import { runSuites } from './runners/run.ts';

export interface CleanReport extends TestReport {
  /** Test files that no longer said the same when the run was over. */
  altered: string[];
}

export interface TimedResult extends CommandResult {
  seconds: number;
}

interface Manner {
  /** Sets aside an earlier result, for when the user may have fixed something outside the tree. */
  afresh?: boolean;
  /** The tree lacks the product, so whatever polls for its server would wait out the usual time limit. */
  withoutProduct?: { timeoutSeconds: number };
}

const outputKept = 6000;

export async function suitesIn({ store, run }: Scope, commit: string): Promise<Suite[]> {
  return detectSuites(
    { files: await store.listFiles(commit), read: (path) => store.readFile(commit, path) },
    run.settings.tests,
  );
}

export function reportOn(
  scope: Scope,
  commit: string,
  suites: Suite[],
  manner: Manner = {},
): Promise<CleanReport> {
  const { store, run, signal } = scope;
  const settings = { ...run.settings.tests, timeout: timeLimit(scope, manner) };
  return onCleanCheckout(scope, { commit, what: suites, ...manner }, async (checkout) => {
    const report = await runSuites(suites, checkout.shell, {
      settings,
      files: await store.listFiles(commit),
      signal,
    });
    return { ...report, altered: await alteredTests(scope, commit, suites, checkout) };
  });
}

export function saveReport({ store }: Scope, report: CleanReport): Promise<string> {
  return store.saveText(JSON.stringify(report));
}

export async function readReport({ store }: Scope, id: string | null): Promise<CleanReport | null> {
  return id ? JSON.parse(await store.readText(id)) : null;
}

/** Runs the commands one after another, up to the first that fails. */
export function commandsOn(
  scope: Scope,
  commit: string,
  commands: string[],
  manner: Manner = {},
): Promise<TimedResult> {
  const timeoutSeconds = timeLimit(scope, manner);
  return onCleanCheckout(scope, { commit, what: commands, ...manner }, async ({ shell }) => {
    const began = Date.now();
    let result: CommandResult = { exitCode: 0, timedOut: false, output: '' };
    for (const command of commands) {
      result = await shell.run(command, { timeoutSeconds, signal: scope.signal });
      if (result.exitCode !== 0) break;
    }
    return {
      ...result,
      output: truncate(result.output, outputKept),
      seconds: (Date.now() - began) / 1000,
    };
  });
}

/** A commit that holds just these of the files of `commit`. */
export async function commitWithOnly(
  { store }: Scope,
  commit: string,
  isKept: (path: string) => boolean,
): Promise<string> {
  const kept = (await store.listEntries(commit)).filter(({ path }) => isKept(path));
  const empty = await store.git(['mktree']);
  return store.commit(
    kept.length > 0 ? await store.editTree(empty, [], kept) : empty,
    [],
    'Without the product',
  );
}

function timeLimit({ run }: Scope, { withoutProduct }: Manner): number {
  return Math.min(run.settings.tests.timeout, withoutProduct?.timeoutSeconds ?? Infinity);
}

/** A build script, or the product itself, could rewrite a locked test just before it runs. */
async function alteredTests(
  { store }: Scope,
  commit: string,
  suites: Suite[],
  { worktree }: Checkout,
): Promise<string[]> {
  // A formatter may move everything but the words.
  const wordsOf = (text: string = ''): string => text.replaceAll(/[^\p{L}\p{N}!<]/gu, '');
  const altered: string[] = [];
  for (const path of (await worktree.listModified()).filter(
    (file) => getFileRole(file, suites) === 'test',
  )) {
    const [committed, found] = await Promise.all([
      store.readFile(commit, path),
      readInside(worktree.dir, path),
    ]);
    if (wordsOf(found) !== wordsOf(committed)) altered.push(path);
  }
  return altered;
}

interface Question extends Manner {
  commit: string;
  /** The suites or the commands. */
  what: unknown;
}

/** Results are filed by tree, so nothing runs twice on one, not even after a crash. */
async function onCleanCheckout<Result>(
  scope: Scope,
  question: Question,
  work: (checkout: Checkout) => Promise<Result>,
): Promise<Result> {
  const { commit, what, afresh, withoutProduct } = question;
  const { store, results, run, signal } = scope;
  const key = JSON.stringify([
    await store.getTree(commit),
    what,
    run.settings.tests,
    run.generation,
  ]);
  const ref = `results/${createHash('sha1').update(key).digest('hex')}`;

  async function obtain(): Promise<Result> {
    const filed = afresh ? undefined : await store.refs.get(ref);
    if (filed) return JSON.parse(await store.readText(filed));
    const checkout = await scope.benches.open(
      commit,
      scope.notify,
      withoutProduct ? 'aside' : 'check',
    );
    try {
      const result = mask(JSON.stringify(await work(checkout)));
      signal.throwIfAborted();
      await assertDiskSpace(store.dir);
      await store.refs.set(ref, await store.writeBlob(result));
      return JSON.parse(result);
    } finally {
      await checkout.release();
    }
  }

  const result = (!afresh && results.get(ref)) || obtain();
  results.set(ref, result);
  result.catch(() => results.delete(ref));
  return result as Promise<Result>;
}
