import type { Command } from 'commander';
import { examples } from './help.ts';
import { collect, modeList, runArgument, withFollowOptions, withSpendOptions } from './options.ts';

/** The commands that make a run go on, or end it. */
export function addSteeringCommands(program: Command): void {
  const steer = (): Promise<typeof import('../runs/steer.ts')> => import('../runs/steer.ts');
  const command = (name: string, description: string, ...usage: string[]): Command =>
    withFollowOptions(program.command(name))
      .description(description)
      .argument('[run]', runArgument)
      .addHelpText('after', examples(...usage));

  command(
    'resume',
    'Follow an interrupted run to its end',
    'resume',
    'resume todo-api --wait',
  ).action(async (id, options) => (await steer()).resume(id, options));
  const retry = command(
    'retry',
    'Go on from a failed stage or a spent budget',
    'retry --budget 40',
    'retry todo-api --from architect_3',
  )
    .option('--from <key>', 'go back to an earlier stage, also after the end')
    .action(async (id, options) => (await import('../runs/retry.ts')).retry(id, options));
  command('approve', 'Approve what a run is waiting on', 'approve todo-api').action(
    async (id, options) => (await steer()).approve(id, options),
  );
  command(
    'reject',
    'Send what a run is waiting on back to its author',
    'reject todo-api "Use SQLite, not a JSON file"',
  )
    .argument('[why]', 'what the author should change')
    .action(async (id, why, options) => (await steer()).reply('reject', id, why, options));
  command('answer', "Answer an agent's question", 'answer todo-api "Amounts are in euros"')
    .argument('[text]', 'the answer')
    .action(async (id, text, options) => (await steer()).reply('answer', id, text, options));
  program
    .command('cancel')
    .description('End a run and its commands; exits with 1, as for any cancelled run')
    .argument('[run]', runArgument)
    .option('--json', 'print the result as one JSON object')
    .addHelpText('after', examples('cancel todo-api'))
    .action(async (id, options) => (await steer()).cancel(id, options));
  const revise = command(
    'revise',
    'Follow a run up, from its branch and with its documents at hand',
    'revise todo-api "Add paging"',
  )
    .argument('[text]', 'what to change')
    .option('--pipeline <file>', 'the pipeline to follow; by default that of the earlier run')
    .option('--mode <name>', `a bundled pipeline: ${modeList}`)
    .option('--id <id>', 'name the new run')
    .option('--unlock <glob>', 'let the engineers change these tests (repeatable)', collect)
    .action(async (id, text, options) =>
      (await import('../runs/revise.ts')).revise(id, text, options),
    );
  [retry, revise].forEach(withSpendOptions);
}
