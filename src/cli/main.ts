#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { messageOf, UserError } from '../errors.ts';
import { addPipelineCommands } from './pipeline-commands.ts';
import { addBuilderCommand } from './builder-command.ts';
import { addSetupCommands } from './setup-commands.ts';

const program = new Command('troupe')
  .description('Turns a requirement into a tested git branch.')
  .option('--debug', 'show stack traces')
  .configureHelp({ showGlobalOptions: true })
  .exitOverride();

addPipelineCommands(program);
addBuilderCommand(program);
addSetupCommands(program);

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exit(error.exitCode === 0 ? 0 : 2);
  console.error(program.opts().debug ? error : messageOf(error));
  process.exit(error instanceof UserError ? 2 : 1);
}
