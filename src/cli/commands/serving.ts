import type { Command } from 'commander';
import { examples } from './help.ts';
import { atLeast, parseWholeNumber, sandboxOption } from './options.ts';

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
    .addOption(sandboxOption())
    .addHelpText(
      'after',
      '\nSIGTERM lets the stages under way finish; a second signal ends it at once.',
    )
    .addHelpText('after', examples('worker --queue team'))
    .action(async (options) => (await import('../runs/serve.ts')).serve(options));

  const watch = program
    .command('watch')
    .description('Turn labelled GitHub issues into pull requests, and follow up their feedback')
    .option(
      '--repo <owner/name>',
      "the repository; by default github.repo, or this folder's origin",
    )
    .option('--label <name>', 'the label that asks for a run; by default github.label, or troupe')
    .option('--max-runs <n>', 'how many runs may work at once', atLeast(1), 2)
    .option(
      '--daily-budget <usd>',
      'the most that all runs together may spend in 24 hours',
      atLeast(0.01),
      50,
    )
    .option('--interval <seconds>', 'the time between polls', atLeast(1), 15)
    .option('--once', 'do what there is to do, and leave')
    .addHelpText(
      'after',
      examples('watch --repo octo/shop', 'watch --repo octo/shop --once --daily-budget 10'),
    )
    .action(async (options) => (await import('../github/watch.ts')).watch(options));
  const run = program.commands.find((command) => command.name() === 'run') as Command;
  for (const option of run.options.filter(({ long = '' }) => sharedOptions.includes(long)))
    watch.addOption(option);
}
