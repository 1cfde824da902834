import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Command } from 'commander';
import { packageRoot } from '../../core/paths.ts';
import { useEnvironmentProxy } from '../../core/proxy.ts';
import { getCommandName } from '../view/command-name.ts';
import { formatExamples, helpLayout, pointErrorsToHelp, refuseEmptyValues } from './common.ts';
import {
  addControlCommands,
  addInspectingCommands,
  addServingCommands,
  addStartingCommands,
} from './runs.ts';
import {
  addBuilderCommand,
  addDashboardCommand,
  addPipelineCommands,
  addSetupCommands,
} from './setup.ts';

/**
 * Declares the commands. Each loads its code only when it is chosen, so that troupe starts quickly.
 */
export function createProgram(): Command {
  const { version } = JSON.parse(readFileSync(join(packageRoot, 'package.json'), 'utf8'));
  const program = new Command('troupe')
    .description('Turns a requirement into a tested git branch.')
    .version(version, '--version', 'print the version')
    .option('--debug', 'show stack traces')
    .configureHelp(helpLayout)
    .addHelpText('after', formatExamples('demo', 'run "Add a --json flag to the export command"'))
    .hook('preAction', (_program, command) => hideTextArguments(command))
    .hook('preAction', (_program, command) => refuseEmptyValues(command))
    .hook('preAction', useEnvironmentProxy)
    .exitOverride();

  addStartingCommands(program.commandsGroup('Start a run:'));
  addControlCommands(program.commandsGroup('Control a run:'));
  addInspectingCommands(program.commandsGroup('Inspect and delete runs:'));
  addDashboardCommand(program);
  addPipelineCommands(program.commandsGroup('Configure the pipeline:'));
  addBuilderCommand(program);
  addServingCommands(program.commandsGroup('Work unattended:'));
  addSetupCommands(program.commandsGroup('Set up:'));
  program.helpCommand('help [command]', 'Show how to use a command');
  pointErrorsToHelp(program, getCommandName());
  return program;
}

/** Takes a requirement or a reply out of the command line, which other users can read in `ps`. */
function hideTextArguments(command: Command): void {
  const names = command.registeredArguments.map((argument) => argument.name());
  if (names.some((name) => ['requirement', 'text', 'why'].includes(name)))
    process.title = `troupe ${command.name()}`;
}
