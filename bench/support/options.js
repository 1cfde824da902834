import { InvalidArgumentError } from 'commander';

export function parsePositiveNumber(text) {
  if (!(Number(text) > 0)) throw new InvalidArgumentError('Give a number above 0.');
  return Number(text);
}

/** Creates a parser for a comma-separated list of names from `known`. */
export function createListParser(known) {
  return (text) => {
    const names = [...new Set(text.split(',').map((name) => name.trim()))];
    if (!names.every((name) => known.includes(name)))
      throw new InvalidArgumentError(`Choose from ${known.join(', ')}.`);
    return names;
  };
}
