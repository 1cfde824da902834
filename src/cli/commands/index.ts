import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Command } from 'commander';
import { packageRoot } from '../../paths.ts';
import { addBuilderCommand } from './builder.ts';
import { addGithubCommands } from './github.ts';
import { addInspectingCommands } from './inspecting.ts';
import { examples, refuseEmptyValues } from './options.ts';
import { addPipelineCommands } from './pipeline.ts';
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
    .configureHelp({ showGlobalOptions: true })
    .addHelpText('after', examples('demo', 'run "Add a --json flag to the export command"'))
    .hook('preAction', (_program, command) => refuseEmptyValues(command))
    .exitOverride();

  addStartingCommands(program);
  addSteeringCommands(program);
  addInspectingCommands(program);
  addGithubCommands(program);
  addPipelineCommands(program);
  addBuilderCommand(program);
  addSetupCommands(program);
  return program;
}
