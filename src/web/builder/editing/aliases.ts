import { type Alias, parseDocument, visit } from 'yaml';
import { replace } from './lines.ts';
import { inline } from './syntax.ts';

/** An alias, and the value that could stand in its place. */
export interface WrittenOut {
  start: number;
  end: number;
  value: string;
}

export function aliasesIn(text: string): WrittenOut[] {
  const document = parseDocument(text, { merge: true });
  const aliases: WrittenOut[] = [];
  visit(document, {
    Alias(_key, alias) {
      const [start, end] = (alias as Alias.Parsed).range;
      aliases.push({ start, end, value: inline(alias.toJS(document, { maxAliasCount: -1 })) });
    },
  });
  return aliases;
}

export function writeOut(text: string, aliases: WrittenOut[]): string {
  return aliases.reduceRight(
    (result, { start, end, value }) => replace(result, start, end, value),
    text,
  );
}
