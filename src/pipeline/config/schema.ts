import { z } from 'zod';
import { settingsSchema } from '../../core/settings.ts';
import { formatCount } from '../../core/text.ts';
import { findName, suggestNames } from '../names.ts';
import { quote, type YamlPath } from '../problem.ts';
import { isMapping } from '../yaml-source.ts';

/** A setting as JSON Schema, which is easier to walk than zod's own objects. */
export type Shape = z.core.JSONSchema.JSONSchema;

export const settingsShape: Shape = toShape(settingsSchema);

export function toShape(schema: z.ZodType): Shape {
  return z.toJSONSchema(schema, { io: 'input', target: 'draft-7', unrepresentable: 'any' });
}

/** Lists the keys that a mapping may hold. Empty if any key is allowed, as in `llm.overrides`. */
export function listKeys(shape: Shape | undefined): string[] {
  return Object.keys(shape?.properties ?? {});
}

export function getChildShape(shape: Shape | undefined, key: string): Shape | undefined {
  return asShape(
    listKeys(shape).includes(key) ? shape?.properties?.[key] : shape?.additionalProperties,
  );
}

export function asShape(shape: unknown): Shape | undefined {
  return typeof shape === 'object' && shape !== null ? (shape as Shape) : undefined;
}

/** Finds the first section that has a key of this name. */
export function findSectionWithKey(key: string): string | undefined {
  return listKeys(settingsShape).find((section) => listSectionKeys(section).includes(key));
}

export function listSectionKeys(section: string): string[] {
  return listKeys(getChildShape(settingsShape, section));
}

export interface UnknownKey {
  path: YamlPath;
  key: string;
  validKeys: string[];
}

const booleans = new Map([
  ['true', true],
  ['yes', true],
  ['on', true],
  ['false', false],
  ['no', false],
  ['off', false],
]);

/** Matches `5_000_000` and `5,000,000`, but not `1,500`, which might be one and a half. */
const groupedDigits = /^\d+(_\d+)+$|^\d{1,3}(,\d{3}){2,}$/;

/** Matches `500.000`, which as a whole number might be five hundred or half a million. */
const dotAfterThousands = /^\d{1,3}\.\d{3}$/;

/**
 * Converts a value to the type that `shape` expects: "5" to 5, `yes` to true, `TDD` to tdd, and one
 * item to a list of one. Blank keys are dropped. Keys that `shape` does not have are removed and
 * added to `unknown`.
 */
export function coerce(
  value: unknown,
  shape: Shape | undefined,
  path: YamlPath,
  unknown: UnknownKey[],
): unknown {
  const wanted = shape?.anyOf ? pickAlternative(value, shape.anyOf) : shape;
  if (!wanted) return value;
  if (wanted.type === 'object')
    return isMapping(value) ? coerceMapping(value, wanted, path, unknown) : value;
  if (wanted.type === 'array' && !isMapping(value)) {
    return [value]
      .flat()
      .map((item, index) => coerce(item, asShape(wanted.items), [...path, index], unknown));
  }
  return coerceScalar(value, wanted);
}

function pickAlternative(value: unknown, alternatives: Shape[]): Shape | undefined {
  const type = Array.isArray(value) ? 'array' : typeof value;
  const fitting = alternatives.filter((shape) => shape.type === type);
  return fitting.length === 1 ? fitting[0] : undefined;
}

function coerceMapping(
  mapping: Record<string, unknown>,
  shape: Shape,
  path: YamlPath,
  unknown: UnknownKey[],
): Record<string, unknown> {
  const validKeys = listKeys(shape);
  const entries: [string, unknown][] = [];
  for (const [key, value] of Object.entries(mapping)) {
    const inner = getChildShape(shape, key);
    if (!inner && validKeys.length > 0) unknown.push({ path: [...path, key], key, validKeys });
    else if (value !== null && value !== undefined)
      entries.push([key, coerce(value, inner, [...path, key], unknown)]);
  }
  return Object.fromEntries(entries);
}

function coerceScalar(value: unknown, shape: Shape): unknown {
  if (shape.type === 'string' && (typeof value === 'number' || typeof value === 'boolean'))
    return String(value);
  if (typeof value !== 'string') return value;

  const text = value.trim();
  if (shape.type === 'boolean') return booleans.get(text.toLowerCase()) ?? value;
  if (shape.type === 'integer' && dotAfterThousands.test(text)) return value;
  if (shape.type === 'number' || shape.type === 'integer') {
    const number = Number(groupedDigits.test(text) ? text.replace(/[_,]/g, '') : text);
    return text === '' || Number.isNaN(number) ? value : number;
  }
  const choices = (shape.enum ?? [shape.const]).filter((choice) => typeof choice === 'string');
  return findName(text, choices) ?? value;
}

export interface SchemaError {
  path: YamlPath;
  /** The text after the setting's name, as in "must be a number, but is 'many'." */
  message: string;
}

const typeNames: Record<string, string> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  object: 'a group of keys',
  record: 'a group of keys',
};

/** Validates `data` and describes each error in plain words. A schema's own messages are kept. */
export function findSchemaErrors(schema: z.ZodType, data: unknown): SchemaError[] {
  const issues = schema.safeParse(data, { error: describeIssue }).error?.issues ?? [];
  return issues.map((issue) => {
    const text =
      issue.code === 'invalid_key' ? (issue.issues[0]?.message ?? issue.message) : issue.message;
    const message = /[.?]$|\n/.test(text) ? text : `${text}.`;
    return { path: issue.path.filter((segment) => typeof segment !== 'symbol'), message };
  });
}

/** Formats a setting's path for messages, as in `tests.suites[0].runner`. */
export function formatPath(path: YamlPath): string {
  return path
    .map((segment) => (typeof segment === 'number' ? `[${segment}]` : `.${segment}`))
    .join('')
    .slice(1);
}

function describeIssue(issue: z.core.$ZodRawIssue): string | undefined {
  const butIs = `but is ${issue.input === undefined ? 'missing' : quote(issue.input)}.`;
  switch (issue.code) {
    case 'invalid_type':
      if (issue.expected === 'string' && isMapping(issue.input))
        return `must be text, ${butIs} Text that holds ': ' needs quotes.`;
      return `must be ${typeNames[issue.expected] ?? issue.expected}, ${butIs}`;
    case 'invalid_value':
      return `cannot be ${quote(issue.input)}.${suggestNames(String(issue.input), issue.values.map(String), 'values')}`;
    case 'too_small':
      if (typeof issue.input !== 'number') return 'must not be empty.';
      return `must be ${issue.inclusive ? 'at least' : 'more than'} ${issue.minimum}, ${butIs}`;
    case 'too_big':
      return typeof issue.input === 'number'
        ? `must be at most ${formatCount(Number(issue.maximum))}, ${butIs}`
        : undefined;
    default:
      return undefined;
  }
}
