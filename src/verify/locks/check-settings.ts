import { basename } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { jsonrepair } from 'jsonrepair';
import { isObject } from '../../core/json.ts';
import { parsePackageJson } from '../../environment/package-json.ts';
import { keepSections, keepToml } from './toml.ts';
import { getValueAt, restoreValues } from './values.ts';

// A linter's settings in a file that also holds other things, of which the rest may change.

const pythonTools =
  'ruff mypy pyright basedpyright ty black isort flake8 pylint pycodestyle pydocstyle bandit'.split(
    ' ',
  );
const manifestKeys: [tool: string, key: string][] = [
  ['eslint', 'eslintConfig'],
  ['eslint', 'eslintIgnore'],
  ['prettier', 'prettier'],
  ['xo', 'xo'],
  ['standard', 'standard'],
  ['stylelint', 'stylelint'],
];
/** TypeScript's options that check more when they are on, and those that check less. */
const stricterOption =
  /^(strict\w*|alwaysStrict|no(Implicit|Unused|Unchecked|Fallthrough|PropertyAccess)\w*|exactOptionalPropertyTypes|useUnknownInCatchVariables|checkJs|allowJs|isolated\w+|erasableSyntaxOnly|verbatimModuleSyntax|forceConsistentCasingInFileNames)$/;
const looserOption =
  /^(noCheck|skipLibCheck|allowUn\w+|suppress\w+|noStrictGenericChecks|noResolve)$/;

export function holdsCheckSettings(path: string): boolean {
  return /^(package\.json|(pyproject|Cargo)\.toml|setup\.cfg|tox\.ini|[tj]sconfig.*\.json)$/.test(
    basename(path),
  );
}

/** The content that may stand when such a file changes. `lines` are all that the checks run. */
export function keepCheckSettings(
  path: string,
  before: string | undefined,
  after: string | undefined,
  lines: string[],
): string | undefined {
  const uses = (tool: string): boolean => new RegExp(`\\b${tool}\\b`).test(lines.join('\n'));
  const kept = keepParts(basename(path), before ?? '', after ?? '', uses);
  if (kept === (after ?? '')) return after;
  return after === undefined || kept === '' ? before : kept;
}

function keepParts(
  name: string,
  before: string,
  after: string,
  uses: (tool: string) => boolean,
): string {
  if (name === 'package.json') {
    const current = after === '' ? {} : parsePackageJson(after);
    const keys = manifestKeys.filter(([tool]) => uses(tool)).map(([, key]) => [key]);
    return current && restoreValues(parsePackageJson(before) ?? {}, current, keys)
      ? `${JSON.stringify(current, null, /^[ \t]+/m.exec(after)?.[0] ?? 2)}\n`
      : after;
  }
  // Many tools read a tsconfig without naming it.
  if (name.endsWith('.json')) return before && checksLess(before, after) ? before : after;
  if (name === 'Cargo.toml') {
    const tables = before && uses('cargo') ? [['lints'], ['workspace', 'lints']] : [];
    return keepToml(before, after, /^\[(workspace\.)?lints\b/, () => tables);
  }
  const tools = pythonTools.filter(uses);
  if (tools.length === 0) return after;
  const header = new RegExp(String.raw`^\[+(tool[.:])?(${tools.join('|')})\b`);
  return name === 'pyproject.toml'
    ? keepToml(before, after, header, () => tools.map((tool) => ['tool', tool]))
    : keepSections(before, after, header);
}

/** Whether a tsconfig now checks fewer files, or checks them less strictly. */
function checksLess(beforeText: string, afterText: string): boolean {
  const [before, after] = [parseWithComments(beforeText), parseWithComments(afterText)];
  if (!before) return false;
  if (!after || !isDeepStrictEqual(before.extends, after.extends)) return true;
  const toList = (value: unknown): string[] =>
    Array.isArray(value) ? value.map((item) => JSON.stringify(item)) : [];
  const loses = (key: string): boolean =>
    toList(before[key]).some((item) => !toList(after[key]).includes(item));
  const limits = (config: Record<string, unknown>): boolean =>
    'include' in config || 'files' in config;
  const excludesMore = toList(after.exclude).some(
    (item) => !toList(before.exclude).includes(item) && !/^"(dist|build|node_modules)"$/.test(item),
  );
  if (['include', 'files', 'references'].some(loses) || excludesMore) return true;
  if (limits(after) && !limits(before)) return true;

  const [old, current] = [before, after].map(({ compilerOptions }) => compilerOptions);
  return [old, current]
    .flatMap((options) => Object.keys(isObject(options) ? options : {}))
    .some((name) => {
      const [was, is] = [getValueAt(old, [name]), getValueAt(current, [name])];
      if (was === is) return false;
      return stricterOption.test(name) ? is !== true : looserOption.test(name) && is === true;
    });
}

function parseWithComments(text: string): Record<string, unknown> | undefined {
  try {
    return parsePackageJson(jsonrepair(text));
  } catch {
    return undefined;
  }
}
