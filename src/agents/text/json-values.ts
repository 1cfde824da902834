import { jsonrepair } from 'jsonrepair';
import { parseJson } from '../../core/json.ts';

export interface JsonValue {
  value: unknown;
  /** As it stands in the reply. */
  source: string;
}

const longestRepair = 100_000;

/** The objects and lists of objects in a reply, in order. Loose syntax is repaired, but a value that breaks off is never completed. */
export function jsonValuesIn(text: string): JsonValue[] {
  const values: JsonValue[] = [];
  const opening = /(\[\s{0,99})?\{\{?\s{0,99}(["'“]|\w{1,99}:)/g;
  for (let start = opening.exec(text); start; start = opening.exec(text)) {
    const end = endOfValue(text, start.index);
    if (end === undefined) break;
    const source = text.slice(start.index, end);
    const value = parseJson(source) ?? repaired(source);
    if (value) values.push({ value, source });
    opening.lastIndex = end;
  }
  return values;
}

function endOfValue(text: string, start: number): number | undefined {
  let depth = 0;
  let quote: string | undefined;
  for (let at = start; at < text.length; at++) {
    const character = text.charAt(at);
    if (quote) {
      if (character === '\\') at++;
      else if (character === quote) quote = undefined;
    } else if (character === '"' || (character === "'" && /\W/.test(text.charAt(at - 1)))) {
      quote = character;
    } else if ('{['.includes(character)) {
      depth++;
    } else if ('}]'.includes(character) && --depth === 0) {
      return at + 1;
    }
  }
  return undefined;
}

function repaired(source: string): unknown {
  if (source.length > longestRepair) return undefined;
  try {
    // Models copy the doubled braces of a prompt template.
    return JSON.parse(jsonrepair(source.startsWith('{{') ? source.slice(1, -1) : source));
  } catch {
    return undefined;
  }
}
