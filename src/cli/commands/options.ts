import { type Command, InvalidArgumentError, Option } from 'commander';
import { UserError } from '../../core/errors.ts';
import { modeNames } from '../../core/settings.ts';

// What the commands' declarations have in common.

export const runArgument = "its id, or the start of it; by default this repository's latest run";

export const modeList: string = modeNames.join(', ');

export function withFollowOptions(command: Command): Command {
  return command
    .addOption(sandboxOption())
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
      new Option('--fix-failing', 'make tests that already fail part of the job').conflicts(
        'allowFailing',
      ),
    )
    .option('--allow-failing', 'excuse tests that already fail');
}

export function sandboxOption(): Option {
  return new Option('--sandbox <mode>', '`none` runs generated code unconfined').choices([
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

export function atLeast(least: number): (text: string) => number {
  return (text) => {
    const value = parseNumber(text);
    if (value < least) throw new InvalidArgumentError(`It must be at least ${least}.`);
    return value;
  };
}

export function parseWholeNumber(text: string): number {
  if (!/^[1-9]\d{0,3}$/.test(text))
    throw new InvalidArgumentError('It must be a whole number from 1 to 9999.');
  return Number(text);
}

/** A script's unset variable gives an empty text, which would be taken for the latest run or for the current folder. */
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
