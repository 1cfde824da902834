import { posix } from 'node:path';
import type { Suite } from '../../../core/test-report.ts';
import type { CiStep, CommitFiles } from '../../../environment/ci.ts';
import { parseMakeRecipe } from '../../../environment/ci/make.ts';
import {
  assignment,
  splitCommands,
  stripRedirects,
  unquote,
  quote,
} from '../../../environment/shell-words.ts';
import { runners } from '../adapters/index.ts';
import { readPackageJson } from './tree.ts';

// A test command runs as written. It is read only to learn which runners it starts, and where.

/** A suite, with the words of its runner's call, which may name files that configure the run. */
export interface FoundSuite extends Suite {
  words?: string[];
}

/** One plain command of a script. */
interface Step {
  dir: string;
  words: string[];
}

/** Jobs that test against more than a checkout offers. */
const outerJob = /integration|e2e|end-to-end|acceptance|smoke|example|docs?\b/i;

const maxScriptDepth = 8;
const scriptCall =
  /^(\w+=\S* |cross-env |c8 |nyc )*(npm|pnpm|yarn|bun(?= run))( -s| --silent)?( run| run-script)?( -s| --silent)? (?<name>[\w:.-]+)( --silent)?(?<end> --)?(?= |$)/;
const delegation =
  /(^| )(--workspaces?|-ws?|--recursive|-r|--filter|--prefix|-C|--cwd|--dir)[ =]|(^| )(--workspaces|-ws|-r)$/;
/** Commands that may name a runner without starting it, as in `standard --env mocha`. */
const notALauncher =
  /^(npx )?(echo|rm|rimraf|mkdir|cp|export|pip3?|eslint|(semi)?standard|xo|prettier|tsc|(npm|pnpm|yarn|uv) (i|install|add|pip)) /;

/** Returns a suite for each known runner that a command line starts, through scripts and make targets. */
export async function findRunners(
  command: string,
  dir: string,
  source: string,
  tree: CommitFiles,
): Promise<FoundSuite[]> {
  return (await listSteps(command, dir, tree)).flatMap((step) => {
    const runner = findRunner(step.words);
    return runner ? { ...step, runner, source, command: toRootCommand(dir, command) } : [];
  });
}

/** Returns the suites of a command line, whether or not troupe knows its runner. */
export async function toSuites(
  command: string,
  dir: string,
  source: string,
  tree: CommitFiles,
): Promise<FoundSuite[]> {
  const known = await findRunners(command, dir, source, tree);
  return known.length > 0
    ? known
    : [{ runner: 'command', dir, source, command: toRootCommand(dir, command) }];
}

/** Returns a suite that uses its runner's usual command. */
export function createDefaultSuite(runner: string, dir: string, command?: string): Suite {
  return {
    runner,
    dir,
    source: 'default',
    command: toRootCommand(dir, command ?? runners[runner]?.command ?? ''),
  };
}

export function toRootCommand(dir: string, command: string): string {
  return dir === '.' ? command : `cd ${quote(dir)} && ${command}`;
}

/** Returns the plain commands that a line leads to. */
export async function listSteps(
  line: string,
  start: string,
  tree: CommitFiles,
  depth: number = 0,
): Promise<Step[]> {
  let dir = start;
  const steps: Step[] = [];
  for (const words of splitCommands(line).map(stripRedirects)) {
    if (words[0] === 'cd' && words[1]) {
      dir = posix.join(dir, unquote(words[1]), '.').replace(/\/$/, '');
      continue;
    }
    const lines =
      depth < maxScriptDepth ? await resolveCommand(words.join(' '), dir, tree) : undefined;
    if (!lines) steps.push({ dir, words });
    for (const inner of lines ?? []) steps.push(...(await listSteps(inner, dir, tree, depth + 1)));
  }
  return steps;
}

/**
 * Returns the lines behind a subshell, a make target or a package script, or undefined for any
 * other command. Each line runs in its own shell.
 */
async function resolveCommand(
  command: string,
  dir: string,
  tree: CommitFiles,
): Promise<string[] | undefined> {
  const subshell = /^\(([^()]*)\)$/.exec(command)?.[1];
  if (subshell) return [subshell];
  const targets = /^make ([\w -]+)$/.exec(command)?.[1]?.split(' ');
  if (targets) {
    const makefile = (await tree.read(posix.join(dir, 'Makefile'))) ?? '';
    return targets.flatMap((target) => parseMakeRecipe(target, makefile));
  }
  const sequence = /^(?:run-s|run-p|npm-run-all)(?: -\S+)*((?: [\w:.*"'-]+)+)$/.exec(command)?.[1];
  const call = scriptCall.exec(command);
  if (!sequence && !call) return undefined;

  const { scripts = {} } = await readPackageJson(tree, dir);
  if (sequence) {
    const matches = (name: string, word: string): boolean =>
      word.endsWith('*') ? name.startsWith(word.replace(/\*+$/, '')) : name === word;
    const words = sequence.trim().split(' ').map(unquote);
    const names = Object.keys(scripts).filter((name) => words.some((word) => matches(name, word)));
    return names.map((name) => `npm run ${name}`);
  }
  const { name: spelling = '', end: endOfOptions } = call?.groups ?? {};
  const name = spelling === 't' ? 'test' : spelling;
  const rest = command.slice(call?.[0].length);
  if (typeof scripts[name] !== 'string' || (!endOfOptions && delegation.test(rest)))
    return undefined;
  return [scripts[`pre${name}`], scripts[name] + rest, scripts[`post${name}`]].filter(
    (script) => typeof script === 'string',
  );
}

function findRunner(words: string[]): string | undefined {
  // Variables and quoted text are blanked, so that `echo "run jest"` names no runner.
  const plain = words
    .map((word) => (assignment.test(word) || /\s/.test(word) ? '_' : unquote(word)))
    .join(' ');
  if (notALauncher.test(plain)) return undefined;
  return Object.entries(runners).find(([, { invocation }]) => invocation?.test(plain))?.[0];
}

export function isInOuterJob({ source, job }: CiStep): boolean {
  return outerJob.test(`${source} ${job}`);
}
