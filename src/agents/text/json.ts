import { jsonrepair } from 'jsonrepair';
import { parseJson } from '../../core/json.ts';

export interface JsonValue {
  value: unknown;
  /** The value's text in the reply. */
  source: string;
}

const maxRepairLength = 100_000;

/**
 * Finds the objects and lists of objects in a reply, in order. Loose syntax is repaired, but a
 * truncated value is never completed.
 */
export function findJsonValues(text: string): JsonValue[] {
  const values: JsonValue[] = [];
  const opening = /(\[\s{0,99})?\{\{?\s{0,99}(["'“]|\w{1,99}:)/g;
  for (let start = opening.exec(text); start; start = opening.exec(text)) {
    const end = findValueEnd(text, start.index);
    if (end === undefined) break;
    const source = text.slice(start.index, end);
    const value = parseJson(source) ?? repairJson(source);
    if (value) values.push({ value, source });
    opening.lastIndex = end;
  }
  return values;
}

function findValueEnd(text: string, start: number): number | undefined {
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

function repairJson(source: string): unknown {
  if (source.length > maxRepairLength) return undefined;
  try {
    // Models copy the doubled braces of a prompt template.
    return JSON.parse(jsonrepair(source.startsWith('{{') ? source.slice(1, -1) : source));
  } catch {
    return undefined;
  }
}

/** The subset of JSON Schema that `submit` uses. */
export type Schema = {
  type?: string;
  properties?: Record<string, Schema>;
  required?: string[];
  items?: Schema;
  enum?: unknown[];
  pattern?: string;
};

/** Returns the schema of an object with only these fields, all required. */
export function pickFields(
  { properties = {} }: Schema,
  fields: string[],
): Schema & { additionalProperties: false } {
  const kept = Object.entries(properties).filter(([name]) => fields.includes(name));
  return {
    type: 'object',
    properties: Object.fromEntries(kept),
    required: fields,
    additionalProperties: false,
  };
}

/**
 * Writes a schema as a short example. A server enforces a schema without showing it to the model,
 * and a small model follows an example better.
 */
export function formatExample(schema: Schema): string {
  if (schema.enum) return schema.enum.map((value) => JSON.stringify(value)).join(' or ');
  if (schema.items) return `[${formatExample(schema.items)}]`;
  if (!schema.properties) return schema.type ?? 'string';
  return `{${Object.entries(schema.properties)
    .map(([name, field]) => `"${name}": ${formatExample(field)}`)
    .join(', ')}}`;
}
