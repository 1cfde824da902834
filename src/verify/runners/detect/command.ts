import { posix } from 'node:path';
import type { Suite } from '../../../core/test-report.ts';
import { quoteShellWord } from '../../../environment/shell.ts';
import { runners } from '../adapters/index.ts';
import {
  assignment,
  getOptionValues,
  removeOptions,
  splitCommands,
  stripRedirects,
  unquote,
} from '../../../environment/shell-words.ts';
import { readPackageJson, type Tree } from './tree.ts';

/** What earlier commands of the same shell have set up: its folder and its `export`s. */
interface ShellState {
  dir: string;
  exports: string[];
}

/** One plain command of a script. */
export interface Step extends ShellState {
  words: string[];
}

const maxScriptDepth = 8;
/** Prefixes that run a program from the dependencies, which the sandbox already has on PATH. */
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

/**
 * Returns the suites that a command line runs, with package scripts and make targets expanded.
 * Empty if it starts no known runner.
 */
export async function parseTestCommand(command: string, dir: string, tree: Tree): Promise<Suite[]> {
  const suites: Suite[] = [];
  let others: Step[] = [];
  for (const step of await parseSteps(command, { dir, exports: [] }, tree, 0)) {
    const start = findRunnerCall(step);
    if (start) {
      suites.push({
        ...start,
        dir: step.dir,
        command: toRootCommand(dir, command),
        ...(others.length > 0 && { before: joinSteps(others) }),
      });
      others = [];
    } else others.push(step);
  }
  const last = suites.at(-1);
  if (last && others.length > 0) last.after = joinSteps(others);
  return suites;
}

export function toRootCommand(dir: string, command: string): string {
  return dir === '.' ? command : `cd ${quoteShellWord(dir)} && ${command}`;
}

async function parseSteps(
  line: string,
  caller: ShellState,
  tree: Tree,
  depth: number,
): Promise<Step[]> {
  let { dir, exports } = caller;
  const steps: Step[] = [];
  for (const written of splitCommands(line)) {
    const words = stripRedirects(written);
    const [first = '', operand] = words;
    if (first === 'cd' && operand) dir = posix.join(dir, unquote(operand), '.').replace(/\/$/, '');
    else if (shellSettings.includes(first)) exports = [...exports, words.join(' ')];
    else {
      const expanded = await expandStep({ dir, exports, words }, tree, depth);
      // Only a runner loses its pipes and `|| true`. Other steps need theirs, as in `cat a b > c`.
      const staysAsWritten = words.length < written.length && !expanded.some(findRunnerCall);
      steps.push(...(staysAsWritten ? [{ dir, exports, words: written }] : expanded));
    }
  }
  return steps;
}

async function expandStep(step: Step, tree: Tree, depth: number): Promise<Step[]> {
  const variables = step.words.slice(
    0,
    Math.max(
      step.words.findIndex((word) => !assignment.test(word)),
      0,
    ),
  );
  const command = stripLauncher(step.words.slice(variables.length).join(' '));
  const lines = depth < maxScriptDepth ? await resolveCommand(command, step.dir, tree) : undefined;
  if (!lines) return [{ ...step, words: [...variables, ...(splitCommands(command)[0] ?? [])] }];
  const exports =
    variables.length > 0 ? [...step.exports, `export ${variables.join(' ')}`] : step.exports;
  const steps = await Promise.all(
    lines.map((line) => parseSteps(line, { dir: step.dir, exports }, tree, depth + 1)),
  );
  return steps.flat();
}

function stripLauncher(command: string): string {
  // Maven's wrapper would try to download Maven.
  return launchers
    .reduce((rest, launcher) => rest.replace(launcher, ''), command)
    .replace(/^\.\/mvnw /, 'mvn ');
}

/**
 * Returns the lines behind a subshell, a make target or a package script, or undefined for any
 * other command. Each line runs in its own shell.
 */
async function resolveCommand(
  command: string,
  dir: string,
  tree: Tree,
): Promise<string[] | undefined> {
  const subshell = /^\(([^()]*)\)$/.exec(command)?.[1];
  if (subshell) return [subshell];
  const target = /^make ([\w-]+)$/.exec(command)?.[1];
  if (target) return parseMakeRecipe(target, (await tree.read(posix.join(dir, 'Makefile'))) ?? '');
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

/** Returns the lines of a make target, or undefined if they use make's variables. */
function parseMakeRecipe(target: string, makefile: string): string[] | undefined {
  const [, prerequisites = '', recipe] =
    new RegExp(`^${target}:(.*)\\r?\\n((?:\\t.*\\r?\\n?)+)`, 'm').exec(makefile) ?? [];
  if (!recipe || recipe.includes('$')) return undefined;
  const prerequisiteNames = prerequisites.replace(/#.*/, '').trim();
  const commands = recipe.replace(/\\\r?\n\t/g, ' ').replace(/^\t[@-]*/gm, '');
  const lines = /^\.ONESHELL:/m.test(makefile) ? [commands] : commands.split('\n');
  return prerequisiteNames ? [`make ${prerequisiteNames}`, ...lines] : lines;
}

function joinSteps(steps: Step[]): string {
  const commands = steps.map(({ dir, exports, words }) =>
    toRootCommand(dir, [...exports, words.join(' ')].join(' && ')),
  );
  return commands
    .map((command) => (/ (&&|\|\|) /.test(command) ? `(${command})` : command))
    .join(' && ');
}

/** Commands that may name a runner without starting it, as in `standard --env mocha`. */
const notALauncher =
  /^(echo|rm|rimraf|mkdir|cp|pip3?|eslint|(semi)?standard|xo|prettier|tsc|(npm|pnpm|yarn|uv) (i|install|add|pip)) /;

/** The runner that a step starts, if any, with the words before and after its name. */
function findRunnerCall({
  words: written,
  exports,
}: Step): Pick<Suite, 'runner' | 'program' | 'args'> | undefined {
  const words = stripRedirects(written);
  // Variables and quoted text are blanked, so that `echo "run jest"` names no runner.
  const plain = words
    .map((word) => (assignment.test(word) || /\s/.test(word) ? '_' : unquote(word)))
    .join(' ');
  if (notALauncher.test(plain)) return undefined;
  const prependExports = (program: string[]): string =>
    [...exports, program.join(' ')].join(' && ');

  const unittest = words.indexOf('unittest');
  if (words[unittest - 1] === '-m') {
    const program = prependExports([...words.slice(0, unittest), 'pytest']);
    return { runner: 'pytest', program, args: toPytestArguments(words.slice(unittest + 1)) };
  }
  for (const [runner, { invocation }] of Object.entries(runners)) {
    const match = invocation?.exec(plain);
    if (!match) continue;
    const length = plain.slice(0, match.index + match[0].length).split(' ').length;
    return { runner, program: prependExports(words.slice(0, length)), args: words.slice(length) };
  }
  return undefined;
}

/** Converts unittest's arguments to pytest's, which runs its suites: unittest writes no report. */
function toPytestArguments(words: string[]): string[] {
  const pattern = getOptionValues(words, ['-p', '--pattern'])[0] ?? 'test*.py';
  const operands = removeOptions(
    words,
    ['discover'],
    ['-p', '--pattern', '-t', '--top-level-directory', '-k'],
  );
  const targets = operands.filter((word) => !word.startsWith('-'));
  const toPath = (target: string): string =>
    /^\w+(\.(?!py$)\w+)+$/.test(target) ? `${target.replaceAll('.', '/')}.py` : target;
  return ['-o', quoteShellWord(`python_files=${pattern}`), ...targets.map(toPath)];
}
