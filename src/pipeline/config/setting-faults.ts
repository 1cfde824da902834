import type { z } from 'zod';
import { formatCount } from '../../core/text.ts';
import { offerNames } from '../names.ts';
import { quote, type YamlPath } from '../problem.ts';
import { isMapping } from '../yaml-source.ts';

export interface SettingFault {
  path: YamlPath;
  /** Follows the setting's name, as in "must be a number, but is 'many'." */
  complaint: string;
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

/** What is wrong with `data`, in plain words. A schema's own messages are kept. */
export function faultsOf(schema: z.ZodType, data: unknown): SettingFault[] {
  const issues = schema.safeParse(data, { error: describe }).error?.issues ?? [];
  return issues.map((issue) => {
    const message =
      issue.code === 'invalid_key' ? (issue.issues[0]?.message ?? issue.message) : issue.message;
    const complaint = /[.?]$|\n/.test(message) ? message : `${message}.`;
    return { path: issue.path.filter((segment) => typeof segment !== 'symbol'), complaint };
  });
}

/** A setting as messages name it, such as `tests.suites[0].runner`. */
export function nameOf(path: YamlPath): string {
  return path
    .map((segment) => (typeof segment === 'number' ? `[${segment}]` : `.${segment}`))
    .join('')
    .slice(1);
}

function describe(issue: z.core.$ZodRawIssue): string | undefined {
  const butIs = `but is ${issue.input === undefined ? 'missing' : quote(issue.input)}.`;
  switch (issue.code) {
    case 'invalid_type':
      if (issue.expected === 'string' && isMapping(issue.input))
        return `must be text, ${butIs} Text that holds ': ' needs quotes.`;
      return `must be ${typeNames[issue.expected] ?? issue.expected}, ${butIs}`;
    case 'invalid_value':
      return `cannot be ${quote(issue.input)}.${offerNames(String(issue.input), issue.values.map(String), 'values')}`;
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
