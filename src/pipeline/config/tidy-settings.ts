import { findName } from '../names.ts';
import type { YamlPath } from '../problem.ts';
import { isMapping } from '../yaml-source.ts';
import { asShape, keysOf, type Shape, shapeUnder } from './setting-shapes.ts';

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

/** `5_000_000` and `5,000,000`. A lone `1,500` might be one and a half, so it is not among them. */
const groupedDigits = /^\d+(_\d+)+$|^\d{1,3}(,\d{3}){2,}$/;

/** Where a whole number is wanted, `500.000` might be five hundred, or half a million. */
const dotAfterThousands = /^\d{1,3}\.\d{3}$/;

/**
 * Gives the value that a person meant: "5" for 5, `yes` for true, `TDD` for tdd, one item for a list of one, and
 * nothing for a key left blank. Keys that `shape` does not have are taken out and added to `unknown`.
 */
export function tidy(
  value: unknown,
  shape: Shape | undefined,
  path: YamlPath,
  unknown: UnknownKey[],
): unknown {
  const wanted = shape?.anyOf ? alternativeFor(value, shape.anyOf) : shape;
  if (!wanted) return value;
  if (wanted.type === 'object')
    return isMapping(value) ? tidyMapping(value, wanted, path, unknown) : value;
  if (wanted.type === 'array' && !isMapping(value)) {
    return [value]
      .flat()
      .map((item, index) => tidy(item, asShape(wanted.items), [...path, index], unknown));
  }
  return tidyScalar(value, wanted);
}

function alternativeFor(value: unknown, alternatives: Shape[]): Shape | undefined {
  const type = Array.isArray(value) ? 'array' : typeof value;
  const fitting = alternatives.filter((shape) => shape.type === type);
  return fitting.length === 1 ? fitting[0] : undefined;
}

function tidyMapping(
  mapping: Record<string, unknown>,
  shape: Shape,
  path: YamlPath,
  unknown: UnknownKey[],
): Record<string, unknown> {
  const validKeys = keysOf(shape);
  const entries: [string, unknown][] = [];
  for (const [key, value] of Object.entries(mapping)) {
    const inner = shapeUnder(shape, key);
    if (!inner && validKeys.length > 0) unknown.push({ path: [...path, key], key, validKeys });
    else if (value !== null && value !== undefined)
      entries.push([key, tidy(value, inner, [...path, key], unknown)]);
  }
  return Object.fromEntries(entries);
}

function tidyScalar(value: unknown, shape: Shape): unknown {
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
