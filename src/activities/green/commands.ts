import type { CheckResult, SmokeResult } from '../../registry/context.ts';
import type { RunState } from '../../registry/state.ts';
import { fenced, headline } from '../../text.ts';
import type { Scope } from '../scope.ts';
import { commandsOn, type TimedResult } from './clean-runs.ts';

export const passing: CheckResult = { passed: true, reasons: [], details: '' };

const spareSeconds = 10;

/** `label` names the command for people, as in "The check". */
export async function checkCommand(scope: Scope, commit: string, command: string, label: string): Promise<CheckResult> {
  return resultOf(scope, await afterSetup(scope, commit, command), command, label);
}

export async function checkSmoke(scope: Scope, { smoke, commit }: RunState): Promise<SmokeResult> {
  if (!smoke) return { ...passing, vacuous: false };
  const real = await afterSetup(scope, commit, smoke.command);
  // With no product, a check that polls for its server would otherwise wait out the whole time limit.
  const timeoutSeconds = Math.min(Math.ceil(2 * real.seconds) + spareSeconds, scope.run.settings.tests.timeout);
  const withoutProduct = await commandsOn(scope, await onlyFiles(scope, commit, smoke.files), [smoke.command], { timeoutSeconds });
  if (withoutProduct.exitCode !== 0) return { ...resultOf(scope, real, smoke.command, 'The smoke check'), vacuous: false };

  const reason = `The smoke check \`${headline(smoke.command, 120)}\` passes with the product removed, so it proves nothing`;
  return { passed: false, vacuous: true, reasons: [reason], details: `${reason}. It must start the product and check a result.` };
}

function afterSetup(scope: Scope, commit: string, command: string): Promise<TimedResult> {
  const { setup } = scope.run.settings.tests;
  return commandsOn(scope, commit, setup ? [setup, command] : [command]);
}

function resultOf({ run }: Scope, { exitCode, timedOut, output }: TimedResult, command: string, label: string): CheckResult {
  if (exitCode === 0) return passing;
  const ending = timedOut ? `timed out after ${run.settings.tests.timeout} s` : `failed with exit code ${exitCode}`;
  return {
    passed: false,
    reasons: [`${label} \`${headline(command, 120)}\` ${ending}`],
    details: `${label} ${ending}:\n${fenced(command, 'sh')}\nIts output:\n${fenced(output)}`,
  };
}

async function onlyFiles({ store }: Scope, commit: string, paths: string[]): Promise<string> {
  const kept = paths.length > 0 ? (await store.entries(commit)).filter((entry) => paths.includes(entry.path)) : [];
  const empty = await store.git(['mktree']);
  return store.commit(kept.length > 0 ? await store.editTree(empty, [], kept) : empty, [], 'The smoke check alone');
}
