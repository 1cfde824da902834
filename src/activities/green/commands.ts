import type { CheckResult, SmokeResult } from '../../registry/context.ts';
import type { RunState } from '../../registry/state.ts';
import { fenced, headline } from '../../text.ts';
import type { Scope } from '../scope.ts';
import { commandsOn } from './clean-runs.ts';

export const passing: CheckResult = { passed: true, reasons: [], details: '' };

/** `label` names the command for people, as in "The check". */
export async function checkCommand(scope: Scope, commit: string, command: string, label: string): Promise<CheckResult> {
  const { setup, timeout } = scope.run.settings.tests;
  const { exitCode, timedOut, output } = await commandsOn(scope, commit, setup ? [setup, command] : [command]);
  if (exitCode === 0) return passing;
  const ending = timedOut ? `timed out after ${timeout} s` : `failed with exit code ${exitCode}`;
  return {
    passed: false,
    reasons: [`${label} \`${headline(command, 120)}\` ${ending}`],
    details: `${label} ${ending}:\n${fenced(command, 'sh')}\nIts output:\n${fenced(output)}`,
  };
}

export async function checkSmoke(scope: Scope, { smoke, commit }: RunState): Promise<SmokeResult> {
  if (!smoke) return { ...passing, vacuous: false };
  const [real, withoutProduct] = await Promise.all([
    checkCommand(scope, commit, smoke.command, 'The smoke check'),
    onlyFiles(scope, commit, smoke.files).then((bare) => commandsOn(scope, bare, [smoke.command])),
  ]);
  if (withoutProduct.exitCode !== 0) return { ...real, vacuous: false };
  const reason = `The smoke check \`${headline(smoke.command, 120)}\` passes with the product removed, so it proves nothing`;
  return { passed: false, vacuous: true, reasons: [reason], details: `${reason}. It must start the product and check a result.` };
}

async function onlyFiles({ store }: Scope, commit: string, paths: string[]): Promise<string> {
  const kept = (await store.entries(commit)).filter((entry) => paths.includes(entry.path));
  const empty = await store.git(['mktree']);
  return store.commit(kept.length > 0 ? await store.editTree(empty, [], kept) : empty, [], 'The smoke check alone');
}
