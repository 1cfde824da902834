import { type Command, Option } from 'commander';
import {
  createMinimumParser,
  collect,
  formatExamples,
  modeList,
  parseNumber,
  parseWholeNumber,
  runArgument,
  createSandboxOption,
  withFollowOptions,
  withSpendOptions,
} from './common.ts';

// Declares the commands that start, control, inspect and serve runs.

export function addStartingCommands(program: Command): void {
  const run = program
    .command('run')
    .description('Turn a requirement into a tested branch')
    .argument('[requirement...]', 'what to build or change')
    .option('--file <file>', 'read the requirement from a file; - is standard input')
    .addOption(
      new Option(
        '--repo <repo>',
        'a path, or OWNER/NAME on GitHub; by default the one around this folder',
      ).conflicts('new'),
    )
    .option('--new <dir>', 'work in a new repository there')
    .option('--pipeline <file>', 'the pipeline to follow')
    .option('--mode <name>', `a bundled pipeline: ${modeList}`)
    .option('--plan', 'wait for your approval after the design')
    .option('--engineers <n>', 'how many engineers may work in parallel', parseNumber)
    .option('--id <id>', 'name the run, and so its branch')
    .option('--include <path>', 'take uncommitted work along (repeatable)', collect)
    .addOption(
      new Option(
        '--after <run>',
        'wait for that run to end green, and start from its branch',
      ).conflicts(['issue', 'pr']),
    )
    .option('--from-head', 'leave uncommitted work out')
    .option('--attach <file>', 'give the agents an image or a document (repeatable)', collect)
    .option('--unlock <glob>', 'let the engineers change these tests (repeatable)', collect)
    .option('--queue <name>', 'leave the work to `troupe worker --queue NAME`')
    .addOption(
      new Option(
        '--issue <n>',
        'take the requirement from this GitHub issue, and open a pull request',
      ).conflicts('pr'),
    )
    .option('--pr <n>', 'work on the feedback on this GitHub pull request')
    .addHelpText(
      'after',
      formatExamples(
        'run "Add a --json flag to the export command"',
        'run --mode tdd --new todo --file requirement.md',
        'run --repo octo/shop --issue 12',
      ),
    )
    .action(async (words, options) => (await import('../runs/start.ts')).run(words, options));
  withFollowOptions(withSpendOptions(run));

  const demo = program
    .command('demo')
    .description('Watch a whole run on replayed model replies; needs no key')
    .option('--new <dir>', 'where to make the repository')
    .option('--id <id>', 'name the run, and so its branch')
    .addHelpText('after', formatExamples('demo'))
    .action(async (options) => (await import('../runs/start.ts')).demo(options));
  withFollowOptions(demo);
}

/** The options of `run` that mean the same for `revise`. */
const followUpOptions = ['--file', '--plan', '--engineers', '--queue', '--from-head'];

/** Adds the commands that continue a run, follow it up, or end it. */
export function addControlCommands(program: Command): void {
  const loadControl = (): Promise<typeof import('../runs/control.ts')> =>
    import('../runs/control.ts');
  const addCommand = (name: string, description: string, ...usage: string[]): Command =>
    withFollowOptions(program.command(name))
      .description(description)
      .argument('[run]', runArgument)
      .addHelpText('after', formatExamples(...usage));

  addCommand(
    'resume',
    'Continue a run that was interrupted, detached or paused with `pause`',
    'resume',
    'resume todo-api --wait',
  ).action(async (id, options) => (await loadControl()).resume(id, options));
  const retry = addCommand(
    'retry',
    'Continue after a failed stage or a spent budget',
    'retry --budget 40',
    'retry todo-api --from architect_3',
  )
    .option('--from <step>', 'run again from an earlier step, also after the end')
    .action(async (id, options) => (await loadControl()).retry(id, options));
  addCommand('approve', 'Approve what a run is waiting on', 'approve todo-api').action(
    async (id, options) => (await loadControl()).approve(id, options),
  );
  addCommand(
    'reject',
    'Reject what a run is waiting on, and have its author revise it',
    'reject todo-api "Use SQLite, not a JSON file"',
  )
    .argument('[why]', 'what the author should change')
    .action(async (id, why, options) => (await loadControl()).reply('reject', id, why, options));
  addCommand('answer', "Answer an agent's question", 'answer todo-api "Amounts are in euros"')
    .argument('[text]', 'the answer')
    .action(async (id, text, options) => (await loadControl()).reply('answer', id, text, options));
  program
    .command('tell')
    .description('Add to the requirement of a run that is working or paused')
    .argument('[run]', runArgument)
    .argument('[text]', 'what the agents should know')
    .option('--json', 'print the status as one JSON object')
    .addHelpText('after', formatExamples('tell todo-api "Keep the old route working too"'))
    .action(async (id, text, options) => (await loadControl()).tell(id, text, options));
  program
    .command('pause')
    .description('Pause a run after the model calls in flight; `resume` continues it')
    .argument('[run]', runArgument)
    .option('--json', 'print the status as one JSON object')
    .addHelpText('after', formatExamples('pause todo-api'))
    .action(async (id, options) => (await loadControl()).pause(id, options));
  program
    .command('background', { hidden: true })
    .description('Work on a run in this process, as `--detach` does in a new one')
    .argument('<id>')
    .addOption(createSandboxOption())
    .option('--now', 'skip the queue')
    .addHelpText('after', formatExamples('background todo-api'))
    .action(async (id, options) => (await import('../runs/background.ts')).work(id, options));
  program
    .command('cancel')
    .description('End a run and keep its work so far; exits with 1, as for any cancelled run')
    .argument('[run]', runArgument)
    .option('--json', 'print the result as one JSON object')
    .addHelpText('after', formatExamples('cancel todo-api'))
    .action(async (id, options) => (await loadControl()).cancel(id, options));
  const revise = addCommand(
    'revise',
    "Start a follow-up from a run's branch, with its documents",
    'revise todo-api "Add paging"',
  )
    .argument('[text]', 'what to change')
    .option('--pipeline <file>', 'the pipeline to follow; by default that of the earlier run')
    .option('--mode <name>', `a bundled pipeline: ${modeList}`)
    .option('--id <id>', 'name the new run')
    .option('--attach <file>', 'give the agents an image or a document (repeatable)', collect)
    .option('--unlock <glob>', 'let the engineers change these tests (repeatable)', collect)
    .action(async (id, text, options) => (await loadControl()).revise(id, text, options));
  [retry, revise].forEach(withSpendOptions);
  const run = program.commands.find((command) => command.name() === 'run') as Command;
  for (const option of run.options.filter(({ long = '' }) => followUpOptions.includes(long)))
    revise.addOption(option);
  addCommand(
    'sync',
    "Bring a run's work up to date with its base branch, and verify it again",
    'sync todo-api',
  ).action(async (id, options) => (await loadControl()).sync(id, options));
  addCommand(
    'merge',
    'Sync a run if needed, and take a green result into its base branch',
    'merge todo-api',
  ).action(async (id, options) => (await loadControl()).merge(id, options));
}

/** Adds the commands that need no worker and no key. */
export function addInspectingCommands(program: Command): void {
  const loadInspect = (): Promise<typeof import('../runs/inspect.ts')> =>
    import('../runs/inspect.ts');
  const addCommand = (name: string, description: string, ...usage: string[]): Command =>
    program
      .command(name)
      .description(description)
      .addHelpText('after', formatExamples(...usage));

  addCommand('list', 'List the runs, newest first', 'list', 'list --json')
    .option('--json', 'print a JSON list')
    .action(async (options) => (await loadInspect()).list(options));
  addCommand('status', 'Show where a run stands', 'status', 'status todo-api --json')
    .argument('[run]', runArgument)
    .option('--json', 'print one JSON object')
    .action(async (id, options) => (await loadInspect()).showStatus(id, options));
  addCommand(
    'show',
    "Print a run's brief, prd, design, test-plan, report or diff",
    'show report',
    'show todo-api diff',
  )
    .argument('[run]', runArgument)
    .argument('[what]', 'the document; the report by default')
    .action(async (id, what) => (await loadInspect()).showDocument(id, what));
  addCommand(
    'logs',
    "Show what a run's agents were told, said and ran",
    'logs --follow',
    'logs todo-api --stage reviewer',
  )
    .argument('[run]', runArgument)
    .option('--stage <name>', 'only this stage or step, in full')
    .option('--full', 'every prompt, reply and result in full')
    .option('-f, --follow', 'keep printing until the run ends or pauses')
    .action(async (id, options) => (await import('../runs/logs.ts')).showLogs(id, options));
  addCommand(
    'delete',
    'Delete finished runs, but not their branches',
    'delete todo-api',
    'delete --older-than 30',
  )
    .argument('[runs...]', 'their ids')
    .option(
      '--older-than <days>',
      'every finished run that started more days ago than this',
      parseNumber,
    )
    .action(async (ids, options) => (await loadInspect()).remove(ids, options));
  addCommand('recover', 'Put the work of runs that Temporal has lost on branches', 'recover')
    .option('--json', 'print a JSON list')
    .action(async (options) => (await import('../runs/recover.ts')).recover(options));
}

/** The options of `run` that `watch` applies to each run that it starts. */
const sharedOptions = [
  '--pipeline',
  '--mode',
  '--plan',
  '--engineers',
  '--model',
  '--model-override',
  '--budget',
  '--max-tokens',
  '--sandbox',
];

export function addServingCommands(program: Command): void {
  program
    .command('worker')
    .description('Serve the runs that are started with --queue')
    .requiredOption('--queue <name>', 'the task queue')
    .option('--concurrency <n>', 'how many stages may run at once', parseWholeNumber, 8)
    .addOption(createSandboxOption())
    .addHelpText(
      'after',
      '\nSIGTERM lets the running stages finish; a second signal ends it at once.',
    )
    .addHelpText('after', formatExamples('worker --queue team'))
    .action(async (options) => (await import('../runs/worker.ts')).serve(options));

  const watch = program
    .command('watch')
    .description('Turn labelled GitHub issues into pull requests, and follow up their feedback')
    .option(
      '--repo <owner/name>',
      "the repository; by default github.repo, or this folder's origin",
    )
    .option('--label <name>', 'the label that asks for a run; by default github.label, or troupe')
    .option('--max-runs <n>', 'how many runs may work at once', createMinimumParser(1), 2)
    .option(
      '--daily-budget <usd>',
      'the most that all runs together may spend in 24 hours',
      createMinimumParser(0.01),
      50,
    )
    .option('--interval <seconds>', 'the time between polls', createMinimumParser(1), 15)
    .option('--once', 'exit when there is nothing left to do')
    .addHelpText(
      'after',
      formatExamples('watch --repo octo/shop', 'watch --repo octo/shop --once --daily-budget 10'),
    )
    .action(async (options) => (await import('../runs/watch.ts')).watchRepository(options));
  const run = program.commands.find((command) => command.name() === 'run') as Command;
  for (const option of run.options.filter(({ long = '' }) => sharedOptions.includes(long)))
    watch.addOption(option);
}
