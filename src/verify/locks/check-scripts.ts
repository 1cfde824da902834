import { basename, posix } from 'node:path';
import { parsePackageJson } from '../../environment/package-json.ts';
import { findScriptsRun, parseMakeTargets, parseNpmScripts } from '../../environment/scripts.ts';

// A check is only as strict as what stands behind its command: scripts, make targets, programs and a linter's settings.

export interface CheckCommands {
  checks: string[];
  smoke: string[];
  /** The suites' commands, whose scripts are locked like those of the smoke check. */
  tests?: string[];
}

const interpreter = /^(sh|bash|zsh|node|tsx|python[\d.]*|ruby|perl)$/;
const sourcePath =
  /^(src|lib|bin|app|cmd|dist|build)\/|(^|\/)(_*main_*|index|cli|app|server|manage)\.\w+$/;
const settingsName =
  /^\.[\w-]+(rc|ignore)(?<!gitignore)$|(lint|check|format|style|types|rules|ruff|mypy|flake8|prettier)[\w.-]*\.(json[c5]?|ya?ml|toml|ini|cfg|conf|config\.\w+)$/i;
const checkingName = /smoke|check|verify|health|e2e/i;
const linterSettings: [tool: RegExp, file: RegExp][] = [
  [/\beslint\b/, /^(\.eslint(rc.*|ignore)|eslint\.config\..*)$/],
  [/\bprettier\b/, /^(\.prettier(rc.*|ignore)|prettier\.config\..*)$/],
  [/\b(stylelint|oxlint|xo)\b/, /^(\.(stylelint|oxlint)(rc.*|ignore)|(stylelint|xo)\.config\..*)$/],
  [/\b(isort|staticcheck|shellcheck)\b/, /^(\.isort\.cfg|staticcheck\.conf|\.shellcheckrc)$/],
  [/\bbiome\b/, /^biome\.jsonc?$/],
  [/\bruff\b/, /^\.?ruff\.toml$/],
  [/\b(mypy|pyright)\b/, /^(\.?mypy\.ini|pyrightconfig\.json)$/],
  [/\b(flake8|pylint)\b/, /^\.?(flake8|pylintrc)$/],
  [/\bgolangci-lint\b/, /^\.golangci\.\w+$/],
  [/\bcargo (clippy|fmt)\b/, /^\.?(clippy|rustfmt)\.toml$/],
];

/** Whether `keepCheckScripts` has anything to say about this file. */
export function holdsScripts(path: string): boolean {
  return /^(package\.json|(GNUm|[Mm])akefile)$/.test(basename(path));
}

/** The content that may stand when such a file changes. A script that did not exist yet may be written. */
export function keepCheckScripts(
  path: string,
  before: string | undefined,
  after: string | undefined,
  commands: CheckCommands,
): string | undefined {
  const isManifest = basename(path) === 'package.json';
  const [old = {}, current = {}] = [before, after].map(
    isManifest ? parseNpmScripts : parseMakeTargets,
  );
  // The engineers decide how the program is built and started, even where a smoke check does both.
  const ofSmoke = findScriptsRun([...commands.smoke, ...(commands.tests ?? [])], old).filter(
    (name) => !/^(pre|post)?(start|build)$/.test(name),
  );
  const locked = [...findScriptsRun(commands.checks, old), ...ofSmoke].flatMap((name) => [
    `pre${name}`,
    name,
    `post${name}`,
  ]);
  if (locked.every((name) => current[name] === old[name])) return after;

  const manifest = isManifest ? parsePackageJson(after ?? '') : undefined;
  if (!manifest) return before;
  const scripts = { ...current, ...Object.fromEntries(locked.map((name) => [name, old[name]])) };
  const indent = /^[ \t]+/m.exec(after ?? '')?.[0] ?? '  ';
  return `${JSON.stringify({ ...manifest, scripts }, null, indent)}\n`;
}

/** The files that these lines run as programs, as opposed to those that they examine, and less the source code itself. */
export function findCheckPrograms({ checks, smoke }: CheckCommands): string[] {
  return [
    ...checks
      .flatMap(parsePrograms)
      .filter((path) => !sourcePath.test(path) || /lint|check/.test(basename(path))),
    ...smoke
      .flatMap(parsePrograms)
      .filter((path) => checkingName.test(path) && !sourcePath.test(path)),
  ];
}

/** The files that these lines name, and whose own names say that they hold a check's settings. */
export function findNamedSettings(lines: string[], files: string[]): string[] {
  const words = new Set(lines.flatMap((line) => line.match(/[\w.-]+/g) ?? []));
  return files.filter(
    (path) =>
      settingsName.test(basename(path)) && words.has(basename(path)) && !sourcePath.test(path),
  );
}

/** A check may run a linter without naming it, as `next lint` does, so settings that `exist` always count. */
export function isLinterSettings(path: string, lines: string[], exists: boolean): boolean {
  return linterSettings.some(
    ([tool, file]) =>
      file.test(basename(path)) && (exists || lines.some((line) => tool.test(line))),
  );
}

function parsePrograms(line: string): string[] {
  return line.split(/[;&|\n()]+/).flatMap((step) => {
    const words = step.trim().replaceAll(/["'@]/g, '').split(/\s+/);
    const [first = '', ...rest] = words.filter((word) => !/^\w+=|^(!|env|exec|npx)$/.test(word));
    if (!interpreter.test(first)) return first.includes('/') ? [posix.normalize(first)] : [];
    const program = rest.findIndex((word) => !word.startsWith('-'));
    const onlyExamines = rest
      .slice(0, program)
      .some((option) => /^(-[cmnep]|--check|--eval)$/.test(option));
    return program < 0 || onlyExamines ? [] : [posix.normalize(rest[program] ?? '')];
  });
}
