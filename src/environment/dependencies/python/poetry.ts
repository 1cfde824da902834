import { isObject } from '../../../core/json.ts';
import { omit, stringsOf, type Table, tableAt } from '../data.ts';
import { refuseRemoteSources } from './requirements.ts';

/** A table of Poetry's dependencies, as standard requirements. */
export function poetryRequirements(table: unknown, manifest: string): string[] {
  return Object.entries(omit(tableAt(table), ['python'])).flatMap(([name, value]) => {
    // A list gives a version for each Python or platform.
    const variants = [value]
      .flat()
      .map((variant) => (isObject(variant) ? variant : { version: variant }));
    refuseRemoteSources(variants, manifest);
    return variants
      .filter(({ optional, path }) => !optional && !path)
      .map((variant) => requirementOf(name, variant));
  });
}

function requirementOf(
  name: string,
  { version, extras, python, platform, markers }: Table,
): string {
  const conditions = [
    ...boundsOf(python).map(([operator, bound]) => `python_version ${operator} "${bound}"`),
    ...stringsOf(platform).map((system) => `sys_platform == "${system}"`),
    ...stringsOf(markers).map((marker) => `(${marker})`),
  ];
  const withExtras = extras ? `${name}[${stringsOf(extras).join(',')}]` : name;
  const requirement =
    withExtras +
    boundsOf(version)
      .map((bound) => bound.join(''))
      .join(',');
  return conditions.length > 0 ? `${requirement}; ${conditions.join(' and ')}` : requirement;
}

/** A range such as `^1.2` or `>=1 <3`. One with alternatives has no standard form, and is left open. */
function boundsOf(range: unknown): [operator: string, version: string][] {
  if (typeof range !== 'string' || range.includes('|')) return [];
  return [...range.matchAll(/([\^~<>=!]*)\s*(\d[^\s,]*)/g)].flatMap(
    ([, operator = '', version = '']): [string, string][] => {
      if (operator === '' || operator === '=') return [['==', version]];
      if (operator !== '^' && operator !== '~') return [[operator, version]];
      return [
        ['>=', version],
        ['==', `${fixedPart(operator, version)}.*`],
      ];
    },
  );
}

/** `~` holds the first two numbers, and `^` those up to the first that is not 0. */
function fixedPart(operator: '^' | '~', version: string): string {
  const numbers = version.match(/^\d+(\.\d+)*/)?.[0].split('.') ?? [];
  const firstAboveZero = numbers.findIndex((number) => number !== '0');
  const heldByCaret = firstAboveZero < 0 ? numbers.length : firstAboveZero + 1;
  return numbers.slice(0, operator === '~' ? 2 : heldByCaret).join('.');
}
