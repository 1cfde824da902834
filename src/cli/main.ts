#!/usr/bin/env node
import { CommanderError } from 'commander';
import { getErrorMessage, UserError } from '../core/errors.ts';
import { getHomeFolder } from '../core/paths.ts';
import { toPrintable } from '../core/printable.ts';
import { mask } from '../core/secrets.ts';
import { createProgram } from './commands/index.ts';
import { exit, exitCodes } from './output.ts';
import { insertCommandName } from './view/command-name.ts';

const program = createProgram();
process.on('uncaughtException', exitWithError);
await program.parseAsync().catch(exitWithError);

async function exitWithError(thrown: unknown): Promise<never> {
  // Whoever was reading, such as `head`, has seen enough.
  if ((thrown as NodeJS.ErrnoException).code === 'EPIPE') process.exit(exitCodes.brokenPipe);
  const error = await nameCause(thrown).catch(() => thrown);
  if (error instanceof CommanderError)
    return exit(error.exitCode === 0 ? exitCodes.success : exitCodes.refused);
  const hint =
    error instanceof UserError ? '' : '\nRun the command with --debug to see where this came from.';
  const message = program.opts().debug
    ? String((error as Error).stack)
    : getErrorMessage(error) + hint;
  console.error(insertCommandName(toPrintable(mask(message))));
  return exit(exitCodes.refused);
}

/** Replaces an unexpected error with its cause, if that is a full disk or Temporal's database. */
async function nameCause(error: unknown): Promise<unknown> {
  if (error instanceof CommanderError || error instanceof UserError || program.opts().debug)
    return error;
  const [{ describeFullDiskError }, { toDatabaseError }] = await Promise.all([
    import('../core/disk.ts'),
    import('../temporal/embedded-server.ts'),
  ]);
  const { cause = '', path } = error as NodeJS.ErrnoException;
  const message = getErrorMessage(error);
  const fullDisk = await describeFullDiskError(
    `${message} ${getErrorMessage(cause)}`,
    path ?? getHomeFolder(),
  );
  return fullDisk ? new UserError(`${message}\n${fullDisk}`) : (toDatabaseError(error) ?? error);
}
