import { parsePackageJson } from './package-json.ts';

// The package scripts and make targets that a command leads to.

type Scripts = Record<string, string>;

/** Programs that run scripts, and make, each with its arguments. */
const scriptCall = /\b(npm|pnpm|yarn|bun|run-[sp]|turbo|concurrently)\b[^;&|\n]*/g;
const makeCall = /(\bmake\b|\$\(MAKE\))[^;&|\n]*/g;
const anyCall = RegExp(`${scriptCall.source}|${makeCall.source}`, 'g');
/** A target's name, its prerequisites and its recipe. */
const makeRule = /^([\w-]+) *:(?!=)(.*)((?:\n+\t.*)*)/gm;

/** The command lines, and all that they lead to through the root's scripts and make targets. */
export function expandCommands(
  commands: string[],
  manifest: string | undefined,
  makefile: string | undefined,
): string[] {
  const [scripts, targets] = [parseNpmScripts(manifest), parseMakeTargets(makefile)];
  const found = new Set<string>();
  const follow = (line: string): void => {
    for (const name of findScriptsNamed(line, scripts, scriptCall)) found.add(scripts[name] ?? '');
    for (const name of findScriptsNamed(line, targets, makeCall)) found.add(targets[name] ?? '');
  };
  commands.forEach(follow);
  // A set's loop continues into what is added to it, so this follows calls to any depth.
  found.forEach(follow);
  return [...commands, ...found];
}

/** The names of those of one file's scripts or targets that the commands lead to. */
export function findScriptsRun(commands: string[], scripts: Scripts): string[] {
  const names = new Set(commands.flatMap((command) => findScriptsNamed(command, scripts)));
  for (const name of names) {
    for (const inner of findScriptsNamed(scripts[name] ?? '', scripts)) names.add(inner);
  }
  return [...names];
}

/** A script runs with its `pre` and `post` scripts. */
function findScriptsNamed(command: string, scripts: Scripts, caller: RegExp = anyCall): string[] {
  const calls = command.match(caller) ?? [];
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
  const isNamed = (name: string): boolean =>
    words.includes(name) || prefixes.some((prefix) => name.startsWith(prefix));
  return Object.keys(scripts).filter(
    (name) => isNamed(name) || isNamed(name.replace(/^(pre|post)(?=.)/, '')),
  );
}

export function parseNpmScripts(text: string | undefined): Scripts {
  const scripts = Object.entries(parsePackageJson(text ?? '')?.scripts ?? {});
  return Object.fromEntries(scripts.map(([name, command]) => [name, String(command)]));
}

/** Each target as a script that first makes its prerequisites. */
export function parseMakeTargets(text: string | undefined): Scripts {
  const targets: Scripts = {};
  for (const [, name = '', needs, recipe] of (text ?? '').matchAll(makeRule)) {
    targets[name] = `${Object.hasOwn(targets, name) ? targets[name] : ''}make ${needs}${recipe}\n`;
  }
  return targets;
}
