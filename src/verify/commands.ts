import type { RunState } from '../core/state.ts';
import { formatCodeBlock, getFirstLine } from '../core/text.ts';
import { withoutFiles } from '../environment/ci/linters.ts';
import type { CommandResult } from '../environment/shell.ts';
import { type CleanRunner, commitOnly } from './clean-runner.ts';
import { checkPages } from './pages.ts';
import { type CheckResult, passing, type SmokeResult } from './results.ts';

const spareSeconds = 10;

/** Runs one command as a check. `label` names it for people, as in "The check". */
export async function checkCommand(
  runner: CleanRunner,
  commit: string,
  command: string,
  label: string,
): Promise<CheckResult> {
  const result = await runner.runCommands(commit, addSetup(runner, command));
  return toCheckResult(runner, command, label, result);
}

export function toCheckResult(
  runner: CleanRunner,
  command: string,
  label: string,
  { exitCode, timedOut, output }: CommandResult,
): CheckResult {
  if (exitCode === 0) return passing;
  const ending = timedOut
    ? `timed out after ${runner.run.settings.tests.timeout} s`
    : `failed with exit code ${exitCode}`;
  return {
    passed: false,
    reasons: [`${label} \`${getFirstLine(withoutFiles(command), 120)}\` ${ending}`],
    details: `${label} ${ending}:\n${formatCodeBlock(command, 'sh')}\nIts output:\n${formatCodeBlock(output)}`,
  };
}

/** The smoke check must pass on the commit, fail with the source code removed, and find no error in a page. */
export async function checkSmoke(runner: CleanRunner, state: RunState): Promise<SmokeResult> {
  const { smoke, commit } = state;
  if (!smoke) return passing;
  const { command, files } = smoke;
  const { seconds } = await runner.runCommands(commit, addSetup(runner, command));
  const timeoutSeconds = Math.ceil(2 * seconds) + spareSeconds;
  const checkAlone = await commitOnly(runner.store, commit, (path) => files.includes(path));
  const alone = await runner.runCommands(checkAlone, [command], {
    withoutSource: { timeoutSeconds },
  });
  if (alone.exitCode !== 0) {
    const result = await checkCommand(runner, commit, command, 'The smoke check');
    return result.passed ? checkPages(runner, state) : result;
  }

  const reason = `The smoke check \`${getFirstLine(command, 120)}\` passes with the source code removed, so it proves nothing`;
  return {
    passed: false,
    alwaysPasses: true,
    reasons: [reason],
    details: `${reason}. It must start the program and check a result.`,
  };
}

/** Puts the command that prepares a checkout first, if the settings have one. */
export function addSetup({ run }: CleanRunner, ...commands: string[]): string[] {
  const { setup } = run.settings.tests;
  return setup ? [setup, ...commands] : commands;
}
