import {
  type Command,
  Help,
  type HelpConfiguration,
  InvalidArgumentError,
  Option,
} from 'commander';
import { UserError } from '../../core/errors.ts';
import { modeNames } from '../../core/plan.ts';

// What the commands' declarations have in common: options, their parsers, and the help's layout.

export const runArgument = "its id, or the start of it; by default this repository's latest run";

export const modeList: string = modeNames.join(', ');

export function withFollowOptions(command: Command): Command {
  return command
    .addOption(createSandboxOption())
    .addOption(
      new Option('--detach', 'return at once, and continue in the background').conflicts('wait'),
    )
    .option('--wait', 'stay through pauses, so that they can be answered from the Web UI')
    .option('--json', 'print the result as one JSON object');
}

export function withSpendOptions(command: Command): Command {
  return command
    .option('--model <provider/model>', 'the model for every stage')
    .option('--model-override <stage=model>', 'another model for one stage (repeatable)', collect)
    .option('--budget <usd>', 'pause rather than spend more dollars than this', parseNumber)
    .option('--max-tokens <n>', 'pause rather than use more tokens than this', parseNumber)
    .addOption(
      new Option('--fix-failing', 'have the agents fix tests that already fail').conflicts(
        'allowFailing',
      ),
    )
    .option('--allow-failing', 'allow tests that already fail to keep failing');
}

export function createSandboxOption(): Option {
  return new Option('--sandbox <mode>', '`none` runs generated code without the sandbox').choices([
    'auto',
    'none',
  ]);
}

export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function parseNumber(text: string): number {
  if (!/^\$?\d*\.?\d+(e\d+)?$/.test(text))
    throw new InvalidArgumentError('It must be a number, such as 20.');
  return Number(text.replace('$', ''));
}

export function createMinimumParser(min: number): (text: string) => number {
  return (text) => {
    const value = parseNumber(text);
    if (value < min) throw new InvalidArgumentError(`It must be at least ${min}.`);
    return value;
  };
}

export function parseWholeNumber(text: string): number {
  if (!/^[1-9]\d{0,3}$/.test(text))
    throw new InvalidArgumentError('It must be a whole number from 1 to 9999.');
  return Number(text);
}

/**
 * Throws for an empty value, as from a script's unset variable. It would mean the latest run, or
 * the current folder.
 */
export function refuseEmptyValues(command: Command): void {
  const isEmpty = (value: unknown): boolean => [value].flat().includes('');
  const option = command.options.find((candidate) =>
    isEmpty(command.getOptionValue(candidate.attributeName())),
  );
  if (option)
    throw new UserError(`${option.long} was given an empty value. Give it one, or leave it out.`);
  const takesRun = ['run', 'runs'].includes(command.registeredArguments[0]?.name() ?? '');
  if (takesRun && isEmpty(command.processedArgs[0]))
    throw new UserError("The run's id is empty. `troupe list` shows the runs.");
}

const minDescriptionWidth = 28;

export const helpLayout: HelpConfiguration = {
  showGlobalOptions: true,
  minWidthToWrap: 0,
  /** On a narrow terminal, each description goes under its term. */
  formatItem(term, termWidth, description, help) {
    const isNarrow = (help.helpWidth ?? Infinity) - termWidth < minDescriptionWidth;
    if (!isNarrow) return Help.prototype.formatItem.call(help, term, termWidth, description, help);
    return `  ${term}\n${Help.prototype.formatItem.call(help, '', 0, description, help)}`;
  },
};

export function formatExamples(...commands: string[]): string {
  return `\nExample${commands.length > 1 ? 's' : ''}:\n${commands.map((command) => `  troupe ${command}`).join('\n')}`;
}

/**
 * Makes each usage error of this command, and of those under it, end by naming the help that
 * applies.
 */
export function pointErrorsToHelp(command: Command, typed: string): void {
  command.showHelpAfterError(`\`${typed} --help\` shows how to use it, with examples.`);
  for (const child of command.commands) pointErrorsToHelp(child, `${typed} ${child.name()}`);
}
