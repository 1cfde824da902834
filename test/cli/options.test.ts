import { Command } from 'commander';
import { addBuilderCommand } from '../../src/cli/builder-command.ts';
import { addGithubCommands } from '../../src/cli/github-commands.ts';
import { addPipelineCommands } from '../../src/cli/pipeline-commands.ts';
import { addRunCommands } from '../../src/cli/run-commands.ts';
import { addSetupCommands } from '../../src/cli/setup-commands.ts';

const commandsUnder = (parent) => parent.commands.flatMap((command) => [command, ...commandsUnder(command)]);

/** Every command as it is declared, with its work taken out. */
function idleProgram() {
  const program = new Command('troupe').exitOverride();
  for (const add of [addRunCommands, addGithubCommands, addPipelineCommands, addBuilderCommand, addSetupCommands]) add(program);
  for (const command of commandsUnder(program)) command.action(() => undefined);
  return program;
}

const parse = (args) => idleProgram().parseAsync(args, { from: 'user' });

test.each(commandsUnder(idleProgram()).map((command) => [command.name(), command]))('%s --help has an example', (name, command) => {
  let help = '';
  command.configureOutput({ writeOut: (text) => (help += text) }).outputHelp();
  expect(help).toMatch(new RegExp(`Examples?:\\n  troupe (server )?${name}`));
});

test.each([
  [['delete', ''], /id is empty/],
  [['cancel', ''], /id is empty/],
  [['reject', '', 'Too slow'], /id is empty/],
  [['run', 'Add paging', '--new', ''], /--new was given an empty value/],
  [['run', 'Add paging', '--include', 'src', '--include', ''], /--include was given an empty value/],
])('%j, as from an unset variable, is refused', async (args, message) => {
  await expect(parse(args)).rejects.toThrow(message);
});

test.each([[['cancel']], [['run', '', '--issue', '3']]])('%j is not', async (args) => {
  await expect(parse(args)).resolves.toBeDefined();
});
