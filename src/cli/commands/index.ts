import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Command } from 'commander';
import { packageRoot } from '../../core/paths.ts';
import { useEnvironmentProxy } from '../../core/proxy.ts';
import { getCommandName } from '../view/command-name.ts';
import { addBuilderCommand } from './builder.ts';
import { examples, helpLayout, pointErrorsToHelp } from './help.ts';
import { addInspectingCommands } from './inspecting.ts';
import { refuseEmptyValues } from './options.ts';
import { addPipelineCommands } from './pipeline.ts';
import { addServingCommands } from './serving.ts';
import { addSetupCommands } from './setup.ts';
import { addStartingCommands } from './starting.ts';
import { addSteeringCommands } from './steering.ts';

/** This folder only declares the commands. Each loads the code that does its work once it is chosen, for a quick start. */
export function createProgram(): Command {
  const { version } = JSON.parse(readFileSync(join(packageRoot, 'package.json'), 'utf8'));
  const program = new Command('troupe')
    .description('Turns a requirement into a tested git branch.')
    .version(version, '--version', 'print the version')
    .option('--debug', 'show stack traces')
    .configureHelp(helpLayout)
    .addHelpText('after', examples('demo', 'run "Add a --json flag to the export command"'))
    .hook('preAction', (_program, command) => refuseEmptyValues(command))
    .hook('preAction', useEnvironmentProxy)
    .exitOverride();

  addStartingCommands(program.commandsGroup('Start a run:'));
  addSteeringCommands(program.commandsGroup('Steer a run:'));
  addInspectingCommands(program.commandsGroup('Look after runs:'));
  addPipelineCommands(program.commandsGroup('Shape the pipeline:'));
  addBuilderCommand(program);
  addServingCommands(program.commandsGroup('Work unattended:'));
  addSetupCommands(program.commandsGroup('Set up:'));
  program.helpCommand('help [command]', 'Show how to use a command');
  pointErrorsToHelp(program, getCommandName());
  return program;
}
