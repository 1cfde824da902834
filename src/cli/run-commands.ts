import { type Command, InvalidArgumentError, Option } from 'commander';

const runArgument = 'its id, or the start of it; the latest run by default';

export function addRunCommands(program: Command): void {
  const run = program
    .command('run')
    .description('Turn a requirement into a tested branch')
    .argument('[requirement...]', 'what to build or change')
    .option('--file <file>', 'read the requirement from a file; - is standard input')
    .addOption(new Option('--repo <path>', 'the repository to work on; by default the one around this folder').conflicts('new'))
    .option('--new <dir>', 'work in a new repository there')
    .option('--pipeline <file>', 'the pipeline to follow')
    .option('--mode <name>', 'a bundled pipeline: standard, tdd, quick or edit')
    .option('--plan', 'wait for your approval after the design')
    .option('--engineers <n>', 'how many engineers may work side by side', number)
    .option('--id <id>', 'name the run, and so its branch')
    .option('--include <path>', 'take uncommitted work along (repeatable)', collect)
    .option('--from-head', 'leave uncommitted work out')
    .option('--unlock <glob>', 'let the engineers change these tests (repeatable)', collect)
    .option('--queue <name>', 'leave the work to `troupe worker --queue NAME`')
    .addHelpText('after', examples('run "Add a --json flag to the export command"', 'run --mode tdd --new todo --file requirement.md'))
    .action(async (words, options) => (await import('./runs/run.ts')).run(words, options));
  following(spending(run));

  const demo = program
    .command('demo')
    .description('Watch a whole TDD run on replayed model replies; needs no key')
    .option('--new <dir>', 'where to make the repository')
    .option('--id <id>', 'name the run, and so its branch')
    .addHelpText('after', examples('demo'))
    .action(async (options) => (await import('./runs/demo.ts')).demo(options));
  following(demo);

  addSteeringCommands(program);
  addInspectingCommands(program);

  program
    .command('worker')
    .description('Serve the runs that are started with --queue')
    .requiredOption('--queue <name>', 'the task queue')
    .option('--concurrency <n>', 'how many stages may run at once', wholeNumber, 8)
    .addOption(sandboxOption())
    .addHelpText('after', `\nSIGTERM lets the stages under way finish; a second signal ends it at once.\n${examples('worker --queue team')}`)
    .action(async (options) => (await import('./runs/serve.ts')).serve(options));
}

function addSteeringCommands(program: Command): void {
  const steer = (): Promise<typeof import('./runs/steer.ts')> => import('./runs/steer.ts');
  const command = (name: string, description: string, ...usage: string[]): Command =>
    following(program.command(name).description(description).argument('[run]', runArgument).addHelpText('after', examples(...usage)));

  command('resume', 'Follow an interrupted run to its end', 'resume', 'resume todo-api --wait')
    .action(async (id, options) => (await steer()).resume(id, options));
  spending(command('retry', 'Go on from a failed stage or a spent budget', 'retry --budget 40', 'retry todo-api --from architect_3'))
    .option('--from <key>', 'go back to an earlier stage, also after the end')
    .action(async (id, options) => (await import('./runs/retry.ts')).retry(id, options));
  command('approve', 'Approve what a run is waiting on', 'approve todo-api')
    .action(async (id, options) => (await steer()).approve(id, options));
  command('reject', 'Send what a run is waiting on back to its author', 'reject todo-api "Use SQLite, not a JSON file"')
    .argument('[why]', 'what the author should change')
    .action(async (id, why, options) => (await steer()).reply('reject', id, why, options));
  command('answer', 'Answer an agent\'s question', 'answer todo-api "Amounts are in euros"')
    .argument('[text]', 'the answer')
    .action(async (id, text, options) => (await steer()).reply('answer', id, text, options));
  program
    .command('cancel')
    .description('End a run and its commands; exits with 1, as for any cancelled run')
    .argument('[run]', runArgument)
    .option('--json', 'print the result as one JSON object')
    .addHelpText('after', examples('cancel todo-api'))
    .action(async (id, options) => (await steer()).cancel(id, options));
  spending(command('revise', 'Start a follow-up run from a branch\'s tip, with the earlier documents at hand', 'revise todo-api "Add paging"'))
    .argument('[text]', 'what to change')
    .option('--pipeline <file>', 'the pipeline to follow; by default that of the earlier run')
    .option('--mode <name>', 'a bundled pipeline: standard, tdd, quick or edit')
    .option('--id <id>', 'name the new run')
    .option('--unlock <glob>', 'let the engineers change these tests (repeatable)', collect)
    .action(async (id, text, options) => (await import('./runs/revise.ts')).revise(id, text, options));
}

function addInspectingCommands(program: Command): void {
  const inspect = (): Promise<typeof import('./runs/inspect.ts')> => import('./runs/inspect.ts');
  const command = (name: string, description: string, ...usage: string[]): Command =>
    program.command(name).description(description).addHelpText('after', examples(...usage));

  command('list', 'List the runs, newest first', 'list', 'list --json')
    .option('--json', 'print a JSON list')
    .action(async (options) => (await inspect()).list(options));
  command('status', 'Show where a run stands', 'status', 'status todo-api --json')
    .argument('[run]', runArgument)
    .option('--json', 'print one JSON object')
    .action(async (id, options) => (await inspect()).status(id, options));
  command('show', 'Print a run\'s prd, design, test-plan, report or diff', 'show report', 'show todo-api diff')
    .argument('[run]', runArgument)
    .argument('[what]', 'the document; the report by default')
    .action(async (id, what) => (await inspect()).show(id, what));
  command('logs', 'Show what a run\'s agents were told, said and ran', 'logs --follow', 'logs todo-api --stage reviewer')
    .argument('[run]', runArgument)
    .option('--stage <name>', 'only this stage or key, in full')
    .option('--full', 'every prompt, reply and result in full')
    .option('-f, --follow', 'keep printing until the run ends or pauses')
    .action(async (id, options) => (await import('./runs/logs.ts')).logs(id, options));
  command('delete', 'Delete finished runs with their histories and stores; their branches stay', 'delete todo-api', 'delete --older-than 30')
    .argument('[runs...]', 'their ids')
    .option('--older-than <days>', 'every finished run that started more days ago than this', number)
    .action(async (ids, options) => (await import('./runs/delete.ts')).deleteRuns(ids, options));
}

function following(command: Command): Command {
  return command
    .addOption(sandboxOption())
    .option('--wait', 'stay through pauses, so that they can be answered from the Web UI')
    .option('--json', 'print the result as one JSON object');
}

function spending(command: Command): Command {
  return command
    .option('--model <provider/model>', 'the model for every stage')
    .option('--model-override <stage=model>', 'another model for one stage (repeatable)', collect)
    .option('--budget <usd>', 'pause rather than spend more dollars than this', number)
    .option('--max-tokens <n>', 'pause rather than use more tokens than this', number)
    .addOption(new Option('--fix-failing', 'make tests that already fail part of the job').conflicts('allowFailing'))
    .option('--allow-failing', 'excuse tests that already fail');
}

function sandboxOption(): Option {
  return new Option('--sandbox <mode>', '`none` runs generated code unconfined').choices(['auto', 'none']);
}

function examples(...commands: string[]): string {
  return `\nExample${commands.length > 1 ? 's' : ''}:\n${commands.map((command) => `  troupe ${command}`).join('\n')}`;
}

function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

function number(text: string): number {
  if (!/^\$?\d*\.?\d+(e\d+)?$/.test(text)) throw new InvalidArgumentError('It must be a number, such as 20.');
  return Number(text.replace('$', ''));
}

function wholeNumber(text: string): number {
  if (!/^[1-9]\d{0,3}$/.test(text)) throw new InvalidArgumentError('It must be a whole number from 1 to 9999.');
  return Number(text);
}
