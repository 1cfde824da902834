import { Command } from 'commander';
import { createSandboxOption, formatExamples, modeList, parseNumber } from './common.ts';

// Declares the commands that set up the pipeline and the machine.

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
      formatExamples('validate', 'validate pipelines/hotfix.yaml', 'validate --mode tdd'),
    )
    .action(async (file, options) => (await import('../validate.ts')).validate(file, options));

  program
    .command('stages')
    .description('List the stages that a pipeline can use, your own among them')
    .option('--json', 'print a JSON list')
    .addHelpText('after', formatExamples('stages', "stages --json | jq -r '.[].name'"))
    .action(async (options) => (await import('../list-stages.ts')).listStages(options));

  program
    .command('init')
    .description('Write a commented pipeline.yaml and config.yaml that suit this repository')
    .option('--mode <name>', `the mode to start from, by default the one in effect: ${modeList}`)
    .addHelpText(
      'after',
      `\nIt never overwrites a file.\n${formatExamples('init', 'init --mode quick')}`,
    )
    .action(async (options) => (await import('../init.ts')).init(options));
}

export function addDashboardCommand(program: Command): void {
  program
    .command('dashboard')
    .description('Start, watch, review and merge runs in the browser')
    .option('--no-open', 'open no browser')
    .addHelpText('after', formatExamples('dashboard', 'dashboard --no-open'))
    .action(async (options) => (await import('../dashboard.ts')).serveDashboard(options));
}

interface BuilderFlags {
  open: boolean;
  pipeline?: string;
}

export function addBuilderCommand(program: Command): void {
  program.addCommand(createBuilderCommand('builder').copyInheritedSettings(program));
  // A default command from the start would swallow plain `troupe`, and every mistyped command.
  program.on('option:config-builder', () => {
    if (program.opts().configBuilder) return; // The flag was given twice.
    program.addCommand(createBuilderCommand('--config-builder').copyInheritedSettings(program), {
      isDefault: true,
      hidden: true,
    });
  });
  program.option('--config-builder', "the same as 'troupe builder'");
}

function createBuilderCommand(name: string): Command {
  return new Command(name)
    .description('Edit the pipeline by drag and drop, in the browser')
    .option('--pipeline <file>', 'the file to edit, instead of the one in effect')
    .option('--no-open', 'open no browser')
    .addHelpText(
      'after',
      formatExamples('builder', 'builder --pipeline pipelines/hotfix.yaml --no-open'),
    )
    .action(serveBuilder);
}

async function serveBuilder(flags: BuilderFlags): Promise<void> {
  const { startBuilder } = await import('../../web/builder/server.ts');
  const { url, file } = await startBuilder(process.cwd(), flags.pipeline);
  console.log(
    `Pipeline Builder running at: ${url}\nOpen in browser to edit ${file}\nPress Ctrl+C to stop.`,
  );
  if (flags.open) await (await import('../browser.ts')).openPrivateAddress(url);
}

export function addSetupCommands(program: Command): void {
  program
    .command('setup')
    .description('Install the repository in the sandbox, and run its tests and checks on HEAD')
    .option('--repo <dir>', 'the repository; by default the one around this folder')
    .option('--model <provider/model>', "the setup agent's model, where detection is not enough")
    .option('--budget <usd>', 'stop rather than spend more dollars than this', parseNumber)
    .option('--max-tokens <n>', 'stop rather than use more tokens than this', parseNumber)
    .addOption(createSandboxOption())
    .option('--json', 'print one JSON object')
    .addHelpText(
      'after',
      `\nIt exits with 0 if all pass, and else with 1.\n${formatExamples('setup', 'setup --repo ../shop --json')}`,
    )
    .action(async (options) => (await import('../setup.ts')).setUp(options));

  program
    .command('doctor')
    .description('Check that a run could start here, and name every fix')
    .option('--model <provider/model>', 'check this model, as `run --model` would use it')
    .option('--live', 'also call each model twice, and GitHub once')
    .option('--sandbox <mode>', '`none` checks for a run without the sandbox')
    .option('--json', 'print one JSON object')
    .addHelpText(
      'after',
      `\nIt exits with 2 if a run could not start.\n${formatExamples('doctor --model ollama/qwen3-coder')}`,
    )
    .action(async (options) => (await import('../doctor.ts')).doctor(options));

  program
    .command('ui')
    .description('Open the Temporal Web UI, which shows every run')
    .option('--no-open', 'only print the address')
    .option('--json', 'print the address as one JSON object')
    .addHelpText('after', formatExamples('ui', 'ui --no-open'))
    .action(async (options) => (await import('../server.ts')).openWebUi(options));

  program
    .command('server')
    .description('Manage the embedded Temporal server, which starts when a command needs it')
    .addHelpText('after', formatExamples('server stop'))
    .command('stop')
    .description('Stop the embedded server now, rather than after 15 idle minutes')
    .option('--json', 'print one JSON object')
    .addHelpText(
      'after',
      `\nNo run is lost: \`troupe resume\` continues one that was running.\n${formatExamples('server stop')}`,
    )
    .action(async (options) => (await import('../server.ts')).stopServer(options));
}
