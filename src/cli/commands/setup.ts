import type { Command } from 'commander';
import { examples } from './help.ts';

export function addSetupCommands(program: Command): void {
  program
    .command('doctor')
    .description('Check that a run could start here, and name every fix')
    .option('--model <provider/model>', 'check this model, as `run --model` would use it')
    .option('--sandbox <mode>', '`none` checks for a run without the sandbox')
    .option('--json', 'print one JSON object')
    .addHelpText(
      'after',
      `\nIt exits with 2 if a run could not start.\n${examples('doctor --model ollama/qwen3-coder')}`,
    )
    .action(async (options) => (await import('../doctor.ts')).doctor(options));

  program
    .command('ui')
    .description('Open the Temporal Web UI, which shows every run')
    .option('--no-open', 'only print the address')
    .option('--json', 'print the address as one JSON object')
    .addHelpText('after', examples('ui', 'ui --no-open'))
    .action(async (options) => (await import('../web-ui.ts')).openWebUi(options));

  program
    .command('server')
    .description('Manage the embedded Temporal server, which starts when a command needs it')
    .addHelpText('after', examples('server stop'))
    .command('stop')
    .description('Stop the embedded server now, rather than after 15 idle minutes')
    .option('--json', 'print one JSON object')
    .addHelpText(
      'after',
      `\nNo run is lost: \`troupe resume\` goes on with one that was under way.\n${examples('server stop')}`,
    )
    .action(async (options) => (await import('../stop-server.ts')).stopServer(options));
}
