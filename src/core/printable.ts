import { stripVTControlCharacters } from 'node:util';

const controlButNewlineAndTab = /[^\P{Cc}\n\t]/gu;
const directionOverrides = /[\u202a-\u202e\u2066-\u2069]/g;

/** Text from a model, a test or a user, with nothing left in it that a terminal would obey. Lines and tabs stay. */
export function toPrintable(text: string): string {
  return stripVTControlCharacters(text)
    .replace(/\r\n?/g, '\n')
    .replace(controlButNewlineAndTab, '')
    .replace(directionOverrides, '');
}

export function toPrintableLine(text: string): string {
  return toPrintable(text).replace(/\s+/g, ' ').trim();
}
