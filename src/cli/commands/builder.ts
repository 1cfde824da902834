import { Command } from 'commander';
import { examples } from './help.ts';

interface BuilderFlags {
  open: boolean;
  pipeline?: string;
}

export function addBuilderCommand(program: Command): void {
  program.addCommand(builderCommand('builder').copyInheritedSettings(program));
  // A default command from the start would swallow plain `troupe`, and every mistyped command.
  program.on('option:config-builder', () => {
    if (program.opts().configBuilder) return; // The flag was given twice.
    program.addCommand(builderCommand('--config-builder').copyInheritedSettings(program), {
      isDefault: true,
      hidden: true,
    });
  });
  program.option('--config-builder', "the same as 'troupe builder'");
}

function builderCommand(name: string): Command {
  return new Command(name)
    .description('Edit the pipeline by drag and drop, in the browser')
    .option('--pipeline <file>', 'the file to edit, instead of the one in effect')
    .option('--no-open', 'open no browser')
    .addHelpText('after', examples('builder', 'builder --pipeline pipelines/hotfix.yaml --no-open'))
    .action(serve);
}

async function serve(flags: BuilderFlags): Promise<void> {
  const { startBuilder } = await import('../../web/builder/server.ts');
  const { url, file } = await startBuilder(process.cwd(), flags.pipeline);
  console.log(
    `Pipeline Builder running at: ${url}\nOpen in browser to edit ${file}\nPress Ctrl+C to stop.`,
  );
  if (flags.open) await (await import('../browser.ts')).openBrowser(url);
}
