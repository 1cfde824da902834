import { type Command, Option } from 'commander';
import { examples } from './help.ts';
import { collect, modeList, parseNumber, withFollowOptions, withSpendOptions } from './options.ts';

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
    .option('--engineers <n>', 'how many engineers may work side by side', parseNumber)
    .option('--id <id>', 'name the run, and so its branch')
    .option('--include <path>', 'take uncommitted work along (repeatable)', collect)
    .option('--from-head', 'leave uncommitted work out')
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
      examples(
        'run "Add a --json flag to the export command"',
        'run --mode tdd --new todo --file requirement.md',
        'run --repo octo/shop --issue 12',
      ),
    )
    .action(async (words, options) => (await import('../runs/run.ts')).run(words, options));
  withFollowOptions(withSpendOptions(run));

  const demo = program
    .command('demo')
    .description('Watch a whole TDD run on replayed model replies; needs no key')
    .option('--new <dir>', 'where to make the repository')
    .option('--id <id>', 'name the run, and so its branch')
    .addHelpText('after', examples('demo'))
    .action(async (options) => (await import('../runs/demo.ts')).demo(options));
  withFollowOptions(demo);
}
