import { execa } from 'execa';
import { classifyCommand } from './ci/classify.ts';
import { expandJustCall, readJustfile, readJustRecipes } from './ci/just.ts';
import { readLinterSteps } from './ci/linters.ts';
import { listRecipeLines, readMakeTargets } from './ci/make.ts';
import { readNoxSessions } from './ci/nox.ts';
import { readOtherServiceJobs } from './ci/other-services.ts';
import { readPythonTasks } from './ci/python-tasks.ts';
import { readToxEnvironments } from './ci/tox.ts';
import type { CiStep, CommitFiles, Machine } from './ci/types.ts';
import { readWorkflowJobs } from './ci/workflows.ts';
import { assignment, splitCommands, unquote } from './shell-words.ts';
import { posix } from 'node:path';

export type { CiStep, CommitFiles, Machine };

const controlFlow = /^\s*(if|for|while|until|case|function)\s|<<|\(\)\s*\{/m;
/** Variables that describe the CI's own machine, or that would change how troupe's sandbox works. */
const machineVariable =
  /^(PATH|HOME|CI|TMPDIR|LD_\w+|DYLD_\w+|GITHUB_\w+|RUNNER_\w+|\w*_PROXY|\w*(INDEX|REGISTRY)\w*|GOPROXY|\w+_(HOME|CACHE|CACHE_DIR))$/i;

const languages = [
  /\b(p?npm|npx|yarn|bun|node|jest|vitest|mocha)\b/,
  /\b(python[\d.]*|py\.?test|django-admin|coverage run)\b/,
  /\bgo test\b/,
  /\bcargo\s/,
];

const pythonFile = /\.py$|^(tox\.ini|setup\.cfg|pyproject\.toml)$/;

let pythonVersion: Promise<string | undefined> | undefined;

/**
 * Returns the steps that install, test and check a commit, in the order in which they run: those of
 * its GitHub workflows, then of tox, nox, the Makefile, the justfile, Python's task runners, other
 * CI services and pre-commit. Several jobs often do the same thing, so a caller chooses among them.
 * A workflow's call of tox or nox is left out, since their own steps stand for it.
 */
export async function readCiSteps(commit: CommitFiles, machine?: Machine): Promise<CiStep[]> {
  const own = machine ?? (await describeMachine(commit));
  const jobs = await Promise.all(
    [
      readWorkflowJobs,
      readToxEnvironments,
      readNoxSessions,
      readMakeTargets,
      readJustRecipes,
      readPythonTasks,
      readOtherServiceJobs,
    ].map((read) => read(commit, own)),
  );
  const justfile = (await readJustfile(commit)).text;
  const expand = (step: Command): Command[] =>
    step.dir === '.' && step.command.startsWith('just ')
      ? expandJustCall(step.command, justfile).flatMap((command) =>
          splitScript({ ...step, command }),
        )
      : [step];
  const steps = jobs.flat().flatMap(({ scripts, hasOnlyChecks, ...job }) =>
    scripts.flatMap((script) =>
      splitScript(script)
        .flatMap(expand)
        .flatMap((step) => {
          const kind = classifyCommand(step.command, script.title ?? job.job);
          const counts = kind === 'check' || !hasOnlyChecks;
          return kind && counts ? [{ ...job, ...step, kind }] : [];
        }),
    ),
  );
  const all = await Promise.all(
    steps.map(async (step) => [...(await findInstallsInRecipes(step, commit)), step]),
  );
  return [...all.flat(), ...(await readLinterSteps(commit))];
}

/** Returns the installs that a test's make target runs by itself. They must come first, since tests have no network. */
async function findInstallsInRecipes(step: CiStep, commit: CommitFiles): Promise<CiStep[]> {
  if (step.kind !== 'test' || !step.command.startsWith('make ')) return [];
  const makefile = (await commit.read(posix.join(step.dir, 'Makefile'))) ?? '';
  return listRecipeLines(step.command, makefile)
    .flatMap((command) => splitScript({ ...step, command }))
    .filter(({ command }) => !/^make |\$/.test(command) && classifyCommand(command) === 'install')
    .map((install) => ({ ...step, ...install, kind: 'install' }));
}

/** Returns the variables with which CI runs the tests: those of its first such step, and of each other language's. */
export function findTestVariables(steps: CiStep[]): Record<string, string> {
  const tests = steps.filter(({ kind }) => kind === 'test');
  const first = tests[0] ?? steps.find(({ kind }) => kind === 'all');
  // A script or a make target may run the tests of any language.
  const isOfOneLanguage = languages.some((words) => words.test(first?.command ?? ''));
  const others = (isOfOneLanguage ? languages : []).map((words) =>
    tests.find(({ command }) => words.test(command)),
  );
  return Object.assign({}, ...[...others, first].map((step) => step?.env));
}

/** Returns the steps of each job, in order. */
export function groupByJob(steps: CiStep[]): CiStep[][] {
  const jobs = new Map<string, CiStep[]>();
  for (const step of steps) {
    const key = `${step.source} ${step.job}`;
    jobs.set(key, [...(jobs.get(key) ?? []), step]);
  }
  return [...jobs.values()];
}

type Command = Pick<CiStep, 'command' | 'dir' | 'env'>;

/** Splits a script into commands, following its `cd` and `export`. One with branches gives none. */
function splitScript(script: Command): Command[] {
  if (controlFlow.test(script.command)) return [];
  let { dir, env } = script;
  const commands: Command[] = [];
  for (const words of splitCommands(script.command)) {
    const [first, ...rest] = words;
    if (first === 'cd') dir = posix.join(dir, unquote(rest[0] ?? '.'));
    else if (first === 'export') {
      const pairs = rest
        .filter((word) => assignment.test(word))
        .map((word) => word.split(/=(.*)/s));
      env = {
        ...env,
        ...Object.fromEntries(pairs.map(([name, value]) => [name, unquote(value ?? '')])),
      };
    } else {
      const folder = posix.join(dir, '.').replace(/\/$/, '');
      if (!/^(\/|\.\.(\/|$))|[$`~]/.test(folder))
        commands.push({ command: words.join(' '), dir: folder, env: keepPlainVariables(env) });
    }
  }
  return commands;
}

function keepPlainVariables(env: Record<string, string>): Record<string, string> {
  return Object.fromEntries(
    Object.entries(env).filter(
      ([name, value]) =>
        /^[a-z_]\w*$/i.test(name) && !machineVariable.test(name) && !/[$`\0]/.test(value),
    ),
  );
}

/** Python is asked only where it matters, since a version manager's shim is slow to answer. */
async function describeMachine({ files }: CommitFiles): Promise<Machine> {
  const hasPython = files.some((path) => pythonFile.test(path));
  return {
    os: process.platform === 'darwin' ? 'macos' : 'linux',
    node: process.versions.node,
    python: hasPython ? await (pythonVersion ??= readPythonVersion()) : undefined,
  };
}

async function readPythonVersion(): Promise<string | undefined> {
  const { stdout } = await execa('python3', ['--version'], { reject: false, cwd: '/' });
  return /\d+\.\d+/.exec(stdout ?? '')?.[0];
}
