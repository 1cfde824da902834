import { createHash } from 'node:crypto';
import { detectSuites, runSuites } from '../../runners/index.ts';
import type { Suite, TestReport } from '../../runners/report.ts';
import { mask } from '../../secrets.ts';
import { clipped } from '../../text.ts';
import type { CommandResult, Shell } from '../../workspace/shell.ts';
import type { Scope } from '../scope.ts';

const outputKept = 6000;

export async function suitesIn({ store, run }: Scope, commit: string): Promise<Suite[]> {
  return detectSuites({ files: await store.files(commit), read: (path) => store.readFile(commit, path) }, run.settings.tests);
}

/** `afresh` sets aside an earlier result, for when the user may have mended something outside the tree. */
export function reportOn(scope: Scope, commit: string, suites: Suite[], afresh = false): Promise<TestReport> {
  const { store, run, signal } = scope;
  return onCleanCheckout(scope, { commit, what: suites, afresh }, async (shell) =>
    runSuites(suites, shell, { settings: run.settings.tests, files: await store.files(commit), signal }));
}

/** Runs the commands one after another, up to the first that fails. */
export function commandsOn(scope: Scope, commit: string, commands: string[]): Promise<CommandResult> {
  return onCleanCheckout(scope, { commit, what: commands, afresh: false }, async (shell) => {
    let result: CommandResult = { exitCode: 0, timedOut: false, output: '' };
    for (const command of commands) {
      result = await shell.run(command, { timeoutSeconds: scope.run.settings.tests.timeout, signal: scope.signal });
      if (result.exitCode !== 0) break;
    }
    return { ...result, output: clipped(result.output, outputKept) };
  });
}

interface Question {
  commit: string;
  what: unknown;
  afresh: boolean;
}

/** Results are filed by tree, so nothing runs twice on one, not even after a crash. */
async function onCleanCheckout<Result>(scope: Scope, { commit, what, afresh }: Question, work: (shell: Shell) => Promise<Result>): Promise<Result> {
  const { store, results, run, signal } = scope;
  const question = JSON.stringify([await store.treeOf(commit), what, run.generation]);
  const ref = `results/${createHash('sha1').update(question).digest('hex')}`;

  async function obtain(): Promise<Result> {
    const filed = afresh ? undefined : await store.refs.get(ref);
    if (filed) return JSON.parse(await store.readText(filed));
    const bench = await scope.benches.open(commit, scope.notify);
    const result = mask(JSON.stringify(await work(bench.shell).finally(bench.release)));
    signal.throwIfAborted();
    await store.refs.set(ref, await store.writeBlob(result));
    return JSON.parse(result);
  }

  const result = (!afresh && results.get(ref)) || obtain();
  results.set(ref, result);
  result.catch(() => results.delete(ref));
  return result as Promise<Result>;
}
