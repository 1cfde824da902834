import { stripVTControlCharacters } from 'node:util';

const CONTROL_BUT_NEWLINE_AND_TAB = /[^\P{Cc}\n\t]/gu;
const DIRECTION_OVERRIDES = /[\u202a-\u202e\u2066-\u2069]/g;

/** Text from a model, a test or a user, with nothing left in it that a terminal would obey. Lines and tabs stay. */
export function printable(text: string): string {
  return stripVTControlCharacters(text)
    .replace(/\r\n?/g, '\n')
    .replace(CONTROL_BUT_NEWLINE_AND_TAB, '')
    .replace(DIRECTION_OVERRIDES, '');
}

export function printableLine(text: string): string {
  return printable(text).replace(/\s+/g, ' ').trim();
}
