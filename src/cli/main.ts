#!/usr/bin/env node
import { CommanderError } from 'commander';
import { messageOf, UserError } from '../errors.ts';
import { mask } from '../secrets.ts';
import { createProgram } from './commands/index.ts';
import { exit, exitCodes } from './exit.ts';
import { withCommandName } from './view/command-name.ts';
import { printable } from './view/printable.ts';

const program = createProgram();
process.on('uncaughtException', fail);
await program.parseAsync().catch(fail);

function fail(error: unknown): Promise<never> {
  if (error instanceof CommanderError)
    return exit(error.exitCode === 0 ? exitCodes.success : exitCodes.refused);
  // Whoever was reading, such as `head`, has seen enough.
  if ((error as NodeJS.ErrnoException).code === 'EPIPE') process.exit(exitCodes.brokenPipe);
  const hint =
    error instanceof UserError ? '' : '\nRun the command with --debug to see where this came from.';
  const message = program.opts().debug ? String((error as Error).stack) : messageOf(error) + hint;
  console.error(withCommandName(printable(mask(message))));
  return exit(exitCodes.refused);
}
