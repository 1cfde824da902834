import type { Command } from 'commander';
import { examples } from './help.ts';
import { parseNumber, runArgument } from './options.ts';

/** The commands about runs that need no worker and no key. */
export function addInspectingCommands(program: Command): void {
  const inspect = (): Promise<typeof import('../runs/inspect.ts')> => import('../runs/inspect.ts');
  const command = (name: string, description: string, ...usage: string[]): Command =>
    program
      .command(name)
      .description(description)
      .addHelpText('after', examples(...usage));

  command('list', 'List the runs, newest first', 'list', 'list --json')
    .option('--json', 'print a JSON list')
    .action(async (options) => (await import('../runs/list.ts')).list(options));
  command('status', 'Show where a run stands', 'status', 'status todo-api --json')
    .argument('[run]', runArgument)
    .option('--json', 'print one JSON object')
    .action(async (id, options) => (await inspect()).status(id, options));
  command(
    'show',
    "Print a run's prd, design, test-plan, report or diff",
    'show report',
    'show todo-api diff',
  )
    .argument('[run]', runArgument)
    .argument('[what]', 'the document; the report by default')
    .action(async (id, what) => (await inspect()).show(id, what));
  command(
    'logs',
    "Show what a run's agents were told, said and ran",
    'logs --follow',
    'logs todo-api --stage reviewer',
  )
    .argument('[run]', runArgument)
    .option('--stage <name>', 'only this stage or key, in full')
    .option('--full', 'every prompt, reply and result in full')
    .option('-f, --follow', 'keep printing until the run ends or pauses')
    .action(async (id, options) => (await import('../runs/logs.ts')).logs(id, options));
  command(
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
    .action(async (ids, options) => (await import('../runs/delete.ts')).deleteRuns(ids, options));
}
