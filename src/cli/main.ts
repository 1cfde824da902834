#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { messageOf, UserError } from '../errors.ts';
import { mask } from '../secrets.ts';
import { addBuilderCommand } from './builder-command.ts';
import { exit } from './exit.ts';
import { addGithubCommands } from './github-commands.ts';
import { addPipelineCommands } from './pipeline-commands.ts';
import { addRunCommands } from './run-commands.ts';
import { addSetupCommands } from './setup-commands.ts';
import { withCommandName } from './view/command-name.ts';
import { printable } from './view/printable.ts';

const program = new Command('troupe')
  .description('Turns a requirement into a tested git branch.')
  .option('--debug', 'show stack traces')
  .configureHelp({ showGlobalOptions: true })
  .addHelpText('after', '\nExamples:\n  troupe demo\n  troupe run "Add a --json flag to the export command"')
  .exitOverride();

addRunCommands(program);
addGithubCommands(program);
addPipelineCommands(program);
addBuilderCommand(program);
addSetupCommands(program);

process.on('uncaughtException', fail);
await program.parseAsync().catch(fail);

function fail(error: unknown): Promise<never> {
  if (error instanceof CommanderError) return exit(error.exitCode === 0 ? 0 : 2);
  // Whoever was reading, such as `head`, has seen enough.
  if ((error as NodeJS.ErrnoException).code === 'EPIPE') process.exit(141);
  const hint = error instanceof UserError ? '' : '\nRun the command with --debug to see where this came from.';
  console.error(withCommandName(printable(mask(program.opts().debug ? String((error as Error).stack) : messageOf(error) + hint))));
  return exit(2);
}
