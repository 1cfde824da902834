import { posix } from 'node:path';
import { runners } from '../adapters/index.ts';
import type { Suite } from '../report.ts';
import { optionValues, shellWord, splitCommands, unquote, withoutOptions } from '../words.ts';
import { readPackageJson, type Tree } from './tree.ts';

/** One plain command of a script, with the `export`s that came before it. */
interface Step {
  dir: string;
  exports: string[];
  words: string[];
}

const maxScriptDepth = 8;
const assignment = /^\w+=/;
/** These find a program among the project's dependencies, which in the sandbox are on PATH already. */
const launchers = [
  /^npx( -y| --yes| --no-install| --no)* /,
  /^(npm|pnpm|yarn) exec( --)? /,
  /^(uv|poetry|pipenv|pdm|hatch) run( --(frozen|locked|no-sync|all-extras|dev)| --(with|extra|group) \S+)* /,
];
const scriptCall = /^(npm|pnpm|yarn)( -s| --silent)?( run| run-script)?( -s| --silent)? ([\w:.-]+)( --silent)?( --)?(?= |$)/;
const delegation = /(^| )(--workspaces?|-ws?|--recursive|-r|--filter|--prefix|-C|--cwd|--dir)[ =]|(^| )(--workspaces|-ws|-r)$/;

/** The suites that a command line runs, with package scripts and make targets written out. Empty if it names no known runner. */
export async function suitesOfCommand(command: string, dir: string, tree: Tree): Promise<Suite[]> {
  const suites: Suite[] = [];
  let others: Step[] = [];
  for (const step of await stepsOf(command, { dir, exports: [], words: [] }, tree, 0)) {
    const start = runnerStart(step);
    if (start) {
      suites.push({ ...start, dir: step.dir, command: fromRoot(dir, command), ...(others.length > 0 && { before: asCommand(others) }) });
      others = [];
    } else others.push(step);
  }
  const last = suites.at(-1);
  if (last && others.length > 0) last.after = asCommand(others);
  return suites;
}

export function fromRoot(dir: string, command: string): string {
  return dir === '.' ? command : `cd ${shellWord(dir)} && ${command}`;
}

async function stepsOf(line: string, caller: Step, tree: Tree, depth: number): Promise<Step[]> {
  let { dir, exports } = caller;
  const steps: Step[] = [];
  for (const words of splitCommands(line)) {
    if (words[0] === 'cd' && words[1]) dir = posix.join(dir, unquote(words[1]), '.');
    else if (['export', 'set', 'unset', '.', 'source'].includes(words[0] ?? '')) exports = [...exports, words.join(' ')];
    else steps.push(...(await expand({ dir, exports, words }, tree, depth)));
  }
  return steps;
}

async function expand(step: Step, tree: Tree, depth: number): Promise<Step[]> {
  const variables = step.words.slice(0, Math.max(step.words.findIndex((word) => !assignment.test(word)), 0));
  const command = withoutLauncher(step.words.slice(variables.length).join(' '));
  const body = depth < maxScriptDepth ? await bodyOf(command, step.dir, tree) : undefined;
  if (body === undefined) return [{ ...step, words: [...variables, ...(splitCommands(command)[0] ?? [])] }];
  const exports = variables.length > 0 ? [...step.exports, `export ${variables.join(' ')}`] : step.exports;
  return stepsOf(body, { ...step, exports }, tree, depth + 1);
}

function withoutLauncher(command: string): string {
  // Maven's wrapper would want to download a Maven.
  return launchers.reduce((rest, launcher) => rest.replace(launcher, ''), command).replace(/^\.\/mvnw /, 'mvn ');
}

/** What a command stands for, if it only names something that the repository defines. */
async function bodyOf(command: string, dir: string, tree: Tree): Promise<string | undefined> {
  const target = /^make ([\w-]+)$/.exec(command)?.[1];
  if (target) return recipeOf(target, (await tree.read(posix.join(dir, 'Makefile'))) ?? '');
  const sequence = /^(?:run-s|run-p|npm-run-all)(?: -\S+)*((?: [\w:.-]+)+)$/.exec(command)?.[1];
  if (sequence) return sequence.trim().split(' ').map((name) => `npm run ${name}`).join(' && ');

  const call = scriptCall.exec(command);
  if (!call) return undefined;
  const name = call[5] === 't' ? 'test' : (call[5] ?? '');
  const rest = command.slice(call[0].length);
  if (!call[7] && delegation.test(rest)) return undefined;
  const { scripts } = await readPackageJson(tree, dir);
  if (typeof scripts?.[name] !== 'string') return ['jest', 'vitest', 'mocha'].includes(name) ? name + rest : undefined;
  return [scripts[`pre${name}`], scripts[name] + rest, scripts[`post${name}`]].filter((script) => typeof script === 'string').join(' && ');
}

/** Only a recipe without make's variables can be read without make. */
function recipeOf(target: string, makefile: string): string | undefined {
  const [, prerequisites = '', recipe] = new RegExp(`^${target}:(.*)\\r?\\n((?:\\t.*\\r?\\n?)+)`, 'm').exec(makefile) ?? [];
  if (!recipe || recipe.includes('$')) return undefined;
  const needs = prerequisites.replace(/#.*/, '').trim();
  return `${needs && `make ${needs}\n`}${recipe.replace(/^\t[@-]*/gm, '')}`;
}

function runnerStart({ words, exports }: Step): Pick<Suite, 'runner' | 'program' | 'args'> | undefined {
  // Variables and quoted text are blanked, so that `echo "run jest"` names no runner.
  const plain = words.map((word) => (assignment.test(word) || /\s/.test(word) ? '_' : unquote(word))).join(' ');
  if (/^(echo|rm|rimraf|mkdir|cp|pip3?|eslint|tsc|(npm|pnpm|yarn|uv) (i|install|add|pip)) /.test(plain)) return undefined;
  const withExports = (program: string[]): string => [...exports, program.join(' ')].join(' && ');

  const unittest = words.indexOf('unittest');
  if (words[unittest - 1] === '-m') {
    const program = withExports([...words.slice(0, unittest), 'pytest']);
    return { runner: 'pytest', program, args: asPytestArguments(words.slice(unittest + 1)) };
  }
  for (const [runner, { invocation }] of Object.entries(runners)) {
    const match = invocation?.exec(plain);
    if (!match) continue;
    const length = plain.slice(0, match.index + match[0].length).split(' ').length;
    return { runner, program: withExports(words.slice(0, length)), args: words.slice(length) };
  }
  return undefined;
}

/** unittest writes no report, so pytest runs its suites. */
function asPytestArguments(words: string[]): string[] {
  const pattern = optionValues(words, ['-p', '--pattern'])[0] ?? 'test*.py';
  const operands = withoutOptions(words, ['discover'], ['-p', '--pattern', '-t', '--top-level-directory', '-k']);
  const targets = operands.filter((word) => !word.startsWith('-'));
  const asPath = (target: string): string => (/^\w+(\.(?!py$)\w+)+$/.test(target) ? `${target.replaceAll('.', '/')}.py` : target);
  return ['-o', shellWord(`python_files=${pattern}`), ...targets.map(asPath)];
}

function asCommand(steps: Step[]): string {
  const commands = steps.map(({ dir, exports, words }) => fromRoot(dir, [...exports, words.join(' ')].join(' && ')));
  return commands.map((command) => (command.includes(' && ') ? `(${command})` : command)).join(' && ');
}
