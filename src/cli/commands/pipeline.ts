import type { Command } from 'commander';
import { examples } from './help.ts';
import { modeList } from './options.ts';

export function addPipelineCommands(program: Command): void {
  program
    .command('validate')
    .description('Check the settings and the pipeline, and print the plan')
    .argument('[file]', 'a pipeline file to check in place of the one in effect')
    .option('--pipeline <file>', 'the same as naming the file')
    .option('--mode <name>', `check a bundled pipeline: ${modeList}`)
    .option('--plan', 'show the approval that `run --plan` adds')
    .option('--json', 'print one JSON object')
    .addHelpText(
      'after',
      examples('validate', 'validate pipelines/hotfix.yaml', 'validate --mode tdd'),
    )
    .action(async (file, options) => (await import('../validate.ts')).validate(file, options));

  program
    .command('stages')
    .description('List the stages that a pipeline can use, your own among them')
    .option('--json', 'print a JSON list')
    .addHelpText('after', examples('stages', "stages --json | jq -r '.[].name'"))
    .action(async (options) => (await import('../list-stages.ts')).listStages(options));

  program
    .command('init')
    .description('Write a commented pipeline.yaml and config.yaml that suit this repository')
    .option('--mode <name>', `the mode to start from, by default the one in effect: ${modeList}`)
    .addHelpText('after', `\nIt never overwrites a file.\n${examples('init', 'init --mode quick')}`)
    .action(async (options) => (await import('../init.ts')).init(options));
}
