#!/usr/bin/env node
import { CommanderError } from 'commander';
import { getErrorMessage, UserError } from '../core/errors.ts';
import { toPrintable } from '../core/printable.ts';
import { mask } from '../core/secrets.ts';
import { createProgram } from './commands/index.ts';
import { exit, exitCodes } from './output.ts';
import { insertCommandName } from './view/command-name.ts';

const program = createProgram();
process.on('uncaughtException', exitWithError);
await program.parseAsync().catch(exitWithError);

function exitWithError(error: unknown): Promise<never> {
  if (error instanceof CommanderError)
    return exit(error.exitCode === 0 ? exitCodes.success : exitCodes.refused);
  // Whoever was reading, such as `head`, has seen enough.
  if ((error as NodeJS.ErrnoException).code === 'EPIPE') process.exit(exitCodes.brokenPipe);
  const hint =
    error instanceof UserError ? '' : '\nRun the command with --debug to see where this came from.';
  const message = program.opts().debug
    ? String((error as Error).stack)
    : getErrorMessage(error) + hint;
  console.error(insertCommandName(toPrintable(mask(message))));
  return exit(exitCodes.refused);
}
