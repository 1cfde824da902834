import { InvalidArgumentError } from 'commander';

export function positiveNumber(text) {
  if (!(Number(text) > 0)) throw new InvalidArgumentError('Give a number above 0.');
  return Number(text);
}

/** A parser for a list of names with commas between them. */
export function someOf(known) {
  return (text) => {
    const names = [...new Set(text.split(',').map((name) => name.trim()))];
    if (!names.every((name) => known.includes(name)))
      throw new InvalidArgumentError(`Choose from ${known.join(', ')}.`);
    return names;
  };
}
