import { posix } from 'node:path';
import type { Suite } from '../../../core/test-report.ts';
import { quoteShellWord } from '../../../environment/shell.ts';
import { assignment, bareCommand, splitCommands, unquote } from '../words.ts';
import { runnerStart } from './runner-start.ts';
import { readPackageJson, type Tree } from './tree.ts';

/** What earlier commands of the same shell have set up: its folder and its `export`s. */
interface Context {
  dir: string;
  exports: string[];
}

/** One plain command of a script. */
export interface Step extends Context {
  words: string[];
}

const maxScriptDepth = 8;
/** These find a program among the project's dependencies, which in the sandbox are on PATH already. */
const launchers = [
  /^npx( -y| --yes| --no-install| --no)* /,
  /^(npm|pnpm|yarn) exec( --)? /,
  /^(uv|poetry|pipenv|pdm|hatch) run( --(frozen|locked|no-sync|all-extras|dev)| --(with|extra|group) \S+)* /,
];
const scriptCall =
  /^(npm|pnpm|yarn)( -s| --silent)?( run| run-script)?( -s| --silent)? (?<name>[\w:.-]+)( --silent)?(?<end> --)?(?= |$)/;
const shellSettings = ['export', 'set', 'unset', '.', 'source'];
const delegation =
  /(^| )(--workspaces?|-ws?|--recursive|-r|--filter|--prefix|-C|--cwd|--dir)[ =]|(^| )(--workspaces|-ws|-r)$/;

/** The suites that a command line runs, with package scripts and make targets written out. Empty if it names no known runner. */
export async function suitesOfCommand(command: string, dir: string, tree: Tree): Promise<Suite[]> {
  const suites: Suite[] = [];
  let others: Step[] = [];
  for (const step of await stepsOf(command, { dir, exports: [] }, tree, 0)) {
    const start = runnerStart(step);
    if (start) {
      suites.push({
        ...start,
        dir: step.dir,
        command: fromRoot(dir, command),
        ...(others.length > 0 && { before: asCommand(others) }),
      });
      others = [];
    } else others.push(step);
  }
  const last = suites.at(-1);
  if (last && others.length > 0) last.after = asCommand(others);
  return suites;
}

export function fromRoot(dir: string, command: string): string {
  return dir === '.' ? command : `cd ${quoteShellWord(dir)} && ${command}`;
}

async function stepsOf(line: string, caller: Context, tree: Tree, depth: number): Promise<Step[]> {
  let { dir, exports } = caller;
  const steps: Step[] = [];
  for (const written of splitCommands(line)) {
    const words = bareCommand(written);
    const [first = '', operand] = words;
    if (first === 'cd' && operand) dir = posix.join(dir, unquote(operand), '.').replace(/\/$/, '');
    else if (shellSettings.includes(first)) exports = [...exports, words.join(' ')];
    else {
      const expanded = await expand({ dir, exports, words }, tree, depth);
      // Only a runner loses its pipes and its `|| true`: in `cat a b > c` or `test -d out || tsc`, they are the point.
      const staysAsWritten = words.length < written.length && !expanded.some(runnerStart);
      steps.push(...(staysAsWritten ? [{ dir, exports, words: written }] : expanded));
    }
  }
  return steps;
}

async function expand(step: Step, tree: Tree, depth: number): Promise<Step[]> {
  const variables = step.words.slice(
    0,
    Math.max(
      step.words.findIndex((word) => !assignment.test(word)),
      0,
    ),
  );
  const command = withoutLauncher(step.words.slice(variables.length).join(' '));
  const lines = depth < maxScriptDepth ? await linesOf(command, step.dir, tree) : undefined;
  if (!lines) return [{ ...step, words: [...variables, ...(splitCommands(command)[0] ?? [])] }];
  const exports =
    variables.length > 0 ? [...step.exports, `export ${variables.join(' ')}`] : step.exports;
  const steps = await Promise.all(
    lines.map((line) => stepsOf(line, { dir: step.dir, exports }, tree, depth + 1)),
  );
  return steps.flat();
}

function withoutLauncher(command: string): string {
  // Maven's wrapper would want to download a Maven.
  return launchers
    .reduce((rest, launcher) => rest.replace(launcher, ''), command)
    .replace(/^\.\/mvnw /, 'mvn ');
}

/** What a command stands for, if it is a subshell or names what the repository defines. Each line has a shell of its own. */
async function linesOf(command: string, dir: string, tree: Tree): Promise<string[] | undefined> {
  const subshell = /^\(([^()]*)\)$/.exec(command)?.[1];
  if (subshell) return [subshell];
  const target = /^make ([\w-]+)$/.exec(command)?.[1];
  if (target) return recipeOf(target, (await tree.read(posix.join(dir, 'Makefile'))) ?? '');
  const sequence = /^(?:run-s|run-p|npm-run-all)(?: -\S+)*((?: [\w:.-]+)+)$/.exec(command)?.[1];
  if (sequence)
    return sequence
      .trim()
      .split(' ')
      .map((name) => `npm run ${name}`);

  const call = scriptCall.exec(command);
  if (!call) return undefined;
  const { name: spelling = '', end: endOfOptions } = call.groups ?? {};
  const name = spelling === 't' ? 'test' : spelling;
  const rest = command.slice(call[0].length);
  if (!endOfOptions && delegation.test(rest)) return undefined;
  const { scripts } = await readPackageJson(tree, dir);
  if (typeof scripts?.[name] !== 'string')
    return ['jest', 'vitest', 'mocha'].includes(name) ? [name + rest] : undefined;
  return [scripts[`pre${name}`], scripts[name] + rest, scripts[`post${name}`]].filter(
    (script) => typeof script === 'string',
  );
}

/** Only a recipe without make's variables can be read without make. */
function recipeOf(target: string, makefile: string): string[] | undefined {
  const [, prerequisites = '', recipe] =
    new RegExp(`^${target}:(.*)\\r?\\n((?:\\t.*\\r?\\n?)+)`, 'm').exec(makefile) ?? [];
  if (!recipe || recipe.includes('$')) return undefined;
  const needs = prerequisites.replace(/#.*/, '').trim();
  const commands = recipe.replace(/\\\r?\n\t/g, ' ').replace(/^\t[@-]*/gm, '');
  const lines = /^\.ONESHELL:/m.test(makefile) ? [commands] : commands.split('\n');
  return needs ? [`make ${needs}`, ...lines] : lines;
}

function asCommand(steps: Step[]): string {
  const commands = steps.map(({ dir, exports, words }) =>
    fromRoot(dir, [...exports, words.join(' ')].join(' && ')),
  );
  return commands
    .map((command) => (/ (&&|\|\|) /.test(command) ? `(${command})` : command))
    .join(' && ');
}
