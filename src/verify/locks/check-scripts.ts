import { basename, posix } from 'node:path';
import { parsePackageJson } from '../runners/detect/tree.ts';

// A check is only as strict as what stands behind its command: scripts, make targets, programs and a linter's settings.

type Scripts = Record<string, string>;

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
/** A program that runs scripts or targets, with its arguments. */
const scriptCall = /(\b(npm|pnpm|yarn|make|run-[sp]|turbo|concurrently)\b|\$\(MAKE\))[^;&|\n]*/g;
/** A target's name, its prerequisites and its recipe. */
const makeRule = /^([\w-]+) *:(?!=)(.*)((?:\n+\t.*)*)/gm;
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
    (name) => name !== 'start' && name !== 'build',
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

/** The command lines, and all that they lead to through the root's scripts and make targets. */
export function expandCommands(
  commands: string[],
  manifest: string | undefined,
  makefile: string | undefined,
): string[] {
  const tables = [parseNpmScripts(manifest), parseMakeTargets(makefile)];
  return [
    ...commands,
    ...tables.flatMap((scripts) =>
      findScriptsRun(commands, scripts).map((name) => scripts[name] ?? ''),
    ),
  ];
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

function findScriptsRun(commands: string[], scripts: Scripts): string[] {
  const names = new Set(commands.flatMap((command) => findScriptsNamed(command, scripts)));
  // A set's loop continues into what is added to it, so this follows calls to any depth.
  for (const name of names) {
    for (const inner of findScriptsNamed(scripts[name] ?? '', scripts)) names.add(inner);
  }
  return [...names];
}

function findScriptsNamed(command: string, scripts: Scripts): string[] {
  const calls = command.match(scriptCall) ?? [];
  const words = calls.flatMap(
    (call) =>
      call
        .split(' -- ')[0]
        ?.replaceAll(/["']|\bnpm:/g, '')
        .split(/\s+/) ?? [],
  );
  const prefixes = words
    .filter((word) => word.endsWith('*'))
    .map((word) => word.replace(/\*+$/, ''));
  return Object.keys(scripts).filter(
    (name) => words.includes(name) || prefixes.some((prefix) => name.startsWith(prefix)),
  );
}

function parseNpmScripts(text: string | undefined): Scripts {
  const scripts = Object.entries(parsePackageJson(text ?? '')?.scripts ?? {});
  return Object.fromEntries(scripts.map(([name, command]) => [name, String(command)]));
}

/** Each target as a script that first makes its prerequisites. */
function parseMakeTargets(text: string | undefined): Scripts {
  const targets: Scripts = {};
  for (const [, name = '', needs, recipe] of (text ?? '').matchAll(makeRule)) {
    targets[name] = `${Object.hasOwn(targets, name) ? targets[name] : ''}make ${needs}${recipe}\n`;
  }
  return targets;
}
