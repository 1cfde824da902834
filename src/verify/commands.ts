import type { Scope } from '../activities/scope.ts';
import type { CommandStage, RunSpec } from '../core/run.ts';
import { engineChecks, type RunState } from '../core/state.ts';
import { formatCodeBlock, getFirstLine } from '../core/text.ts';
import type { CheckResult, SmokeResult } from '../engine/stage.ts';
import { commandsOn, commitWithOnly, type TimedResult } from './clean-runner.ts';

export const passing: CheckResult = { passed: true, reasons: [], details: '' };

const spareSeconds = 10;

/** `label` names the command for people, as in "The check". */
export async function checkCommand(
  scope: Scope,
  commit: string,
  command: string,
  label: string,
): Promise<CheckResult> {
  return resultOf(scope, await afterSetup(scope, commit, command), command, label);
}

export function checkCommandStages(
  scope: Scope,
  commit: string,
): Promise<(CommandStage & CheckResult)[]> {
  return Promise.all(
    (scope.run.commandStages ?? []).map(async (stage) => {
      const result = await checkCommand(
        scope,
        commit,
        stage.command,
        `The ${stage.name} stage's command`,
      );
      return { ...stage, ...result };
    }),
  );
}

/** True of a check that is run again on the final commit, so that its earlier word no longer counts. */
export function isRunAtTheEnd({ commandStages = [] }: RunSpec, check: string): boolean {
  return engineChecks.includes(check) || commandStages.some(({ name }) => name === check);
}

export async function checkSmoke(scope: Scope, { smoke, commit }: RunState): Promise<SmokeResult> {
  if (!smoke) return { ...passing, vacuous: false };
  const real = await afterSetup(scope, commit, smoke.command);
  const timeoutSeconds = Math.ceil(2 * real.seconds) + spareSeconds;
  const checkAlone = await commitWithOnly(scope, commit, (path) => smoke.files.includes(path));
  const alone = await commandsOn(scope, checkAlone, [smoke.command], {
    withoutProduct: { timeoutSeconds },
  });
  if (alone.exitCode !== 0)
    return { ...resultOf(scope, real, smoke.command, 'The smoke check'), vacuous: false };

  const reason = `The smoke check \`${getFirstLine(smoke.command, 120)}\` passes with the product removed, so it proves nothing`;
  return {
    passed: false,
    vacuous: true,
    reasons: [reason],
    details: `${reason}. It must start the product and check a result.`,
  };
}

function afterSetup(scope: Scope, commit: string, command: string): Promise<TimedResult> {
  const { setup } = scope.run.settings.tests;
  return commandsOn(scope, commit, setup ? [setup, command] : [command]);
}

function resultOf(
  { run }: Scope,
  { exitCode, timedOut, output }: TimedResult,
  command: string,
  label: string,
): CheckResult {
  if (exitCode === 0) return passing;
  const ending = timedOut
    ? `timed out after ${run.settings.tests.timeout} s`
    : `failed with exit code ${exitCode}`;
  return {
    passed: false,
    reasons: [`${label} \`${getFirstLine(command, 120)}\` ${ending}`],
    details: `${label} ${ending}:\n${formatCodeBlock(command, 'sh')}\nIts output:\n${formatCodeBlock(output)}`,
  };
}
