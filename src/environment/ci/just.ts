import type { CiJob, CommitFiles } from './types.ts';

// Few machines have just, so the lines of a recipe are run in its place.

const names = ['test', 'tests', 'lint', 'typecheck'];
const maxDepth = 5;

export async function readJustfile(commit: CommitFiles): Promise<{ source: string; text: string }> {
  const source = commit.files.find((path) => /^\.?justfile$/i.test(path));
  return { source: source ?? '', text: (source && (await commit.read(source))) || '' };
}

/** Returns the justfile's usual recipes for tests and checks. */
export async function readJustRecipes(commit: CommitFiles): Promise<CiJob[]> {
  const { source, text } = await readJustfile(commit);
  return names
    .filter((name) => findRecipe(name, text))
    .map((job) => ({ source, job, scripts: [{ command: `just ${job}`, dir: '.', env: {} }] }));
}

/**
 * Returns the lines behind `just RECIPE`, those of its dependencies first. Any other command is
 * returned as it is. A recipe in another language gives no line, nor does a value from a function.
 */
export function expandJustCall(command: string, justfile: string, depth: number = 0): string[] {
  const [, name, given] = /^just ([\w-]+)(?: (.*))?$/.exec(command.trim()) ?? [];
  if (!name) return [command];
  const [, parameters = '', dependencies = '', body = ''] = findRecipe(name, justfile) ?? [];
  if (depth > maxDepth || /^\s*#!(?!.*\b(ba)?sh\b)/.test(body)) return [];

  const values = new Map<string, string>();
  for (const [, key = '', , value = ''] of justfile.matchAll(/^([\w-]+) *:= *(["'])(.*)\2\s*$/gm))
    values.set(key, value);
  const declared = [...parameters.matchAll(/([\w-]+)(?:=(["'])(.*?)\2)?/g)];
  if (given && declared.length !== 1) return [];
  for (const [, key = '', , value = ''] of declared) values.set(key, given ?? value);

  const lines = body
    .replaceAll(/\\\r?\n\s*/g, ' ')
    .replaceAll(
      /\{\{(.*?)\}\}(?!\})/g,
      (written, text: string) => evaluate(text, values) ?? written,
    )
    .split('\n')
    .map((line) => line.trim().replace(/^@/, ''))
    // A leading dash tells just to ignore the exit code.
    .filter((line) => !/^($|[#-])|\{\{/.test(line));
  const first = dependencies.replace(/(#|&&).*/, '').match(/\([^)]*\)|[\w-]+/g) ?? [];
  return [...first.map((call) => `just ${call.replaceAll(/[()]/g, '')}`), ...lines].flatMap(
    (line) => expandJustCall(line, justfile, depth + 1),
  );
}

/** Returns the value of a variable, a string, or a choice between those. */
function evaluate(written: string, values: Map<string, string>): string | undefined {
  const text = written.trim();
  const [, name, operator, other = '', chosen = '', block, rest = ''] =
    /^if +([\w-]+) *([!=])= *(\S+) *\{([^{}]*)\} *else *(?:\{([^{}]*)\}|(if .*))$/.exec(text) ?? [];
  if (!name) return /^(["'])([^"'\\]*)\1$/.exec(text)?.[2] ?? values.get(text);
  const [left, right] = [values.get(name), evaluate(other, values)];
  if (left === undefined || right === undefined) return undefined;
  return evaluate((left === right) === (operator === '=') ? chosen : (block ?? rest), values);
}

function findRecipe(name: string, justfile: string): RegExpExecArray | null {
  return new RegExp(
    String.raw`^@?${name}( (?:"[^"]*"|'[^']*'|[^:\n"'])*)?:(?!=)(.*)\r?\n((?:[ \t]+.*\r?\n?|\r?\n)*)`,
    'm',
  ).exec(justfile);
}
