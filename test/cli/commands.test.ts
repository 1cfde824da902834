import { createProgram } from '../../src/cli/commands/index.ts';

const listCommands = (parent) =>
  parent.commands.flatMap((command) => [command, ...listCommands(command)]);

/** Every command as it is declared, with its work taken out. */
function createIdleProgram() {
  const program = createProgram();
  for (const command of listCommands(program)) command.action(() => undefined);
  return program;
}

const parse = (args) => createIdleProgram().parseAsync(args, { from: 'user' });

test.each(listCommands(createIdleProgram()).map((command) => [command.name(), command]))(
  '%s --help has an example',
  (name, command) => {
    let help = '';
    command.configureOutput({ writeOut: (text) => (help += text) }).outputHelp();
    expect(help).toMatch(new RegExp(`Examples?:\\n  troupe (server )?${name}`));
  },
);

test.each([
  [['delete', ''], /id is empty/],
  [['cancel', ''], /id is empty/],
  [['reject', '', 'Too slow'], /id is empty/],
  [['run', 'Add paging', '--new', ''], /--new was given an empty value/],
  [
    ['run', 'Add paging', '--include', 'src', '--include', ''],
    /--include was given an empty value/,
  ],
])('%j, as from an unset variable, is refused', async (args, message) => {
  await expect(parse(args)).rejects.toThrow(message);
});

test.each([[['cancel']], [['run', '', '--issue', '3']]])('%j is not', async (args) => {
  await expect(parse(args)).resolves.toBeDefined();
});

test('--version prints the version', async () => {
  const program = createIdleProgram().configureOutput({ writeOut: () => undefined });
  await expect(program.parseAsync(['--version'], { from: 'user' })).rejects.toThrow(
    /^\d+\.\d+\.\d+$/,
  );
});

test('the help fits 40 columns, but for its usage line and examples', () => {
  const run = createIdleProgram().commands.find((command) => command.name() === 'run');
  const [, ...lines] = run
    .configureOutput({ getOutHelpWidth: () => 40 })
    .helpInformation()
    .split('\n');
  expect(lines.filter((line) => line.length > 40)).toEqual([]);
});

test('a usage error names the help that applies', async () => {
  const program = createIdleProgram();
  let said = '';
  for (const command of listCommands(program))
    command.configureOutput({ writeErr: (text) => (said += text) });
  await expect(program.parseAsync(['server', 'stop', '--now'], { from: 'user' })).rejects.toThrow(
    "unknown option '--now'",
  );
  expect(said).toContain('`troupe server stop --help`');
});
