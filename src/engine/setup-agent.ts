import { z } from 'zod';
import { PauseError, UserError } from '../core/errors.ts';
import { isObject } from '../core/json.ts';
import { mask } from '../core/secrets.ts';
import { hasOwnCommands, type SetupCommands } from '../core/setup.ts';
import { createInitialState } from '../core/state.ts';
import type { Suite } from '../core/test-report.ts';
import { formatCodeBlock, getFirstLine, joinParagraphs, truncate } from '../core/text.ts';
import { classifyCommand } from '../environment/ci/classify.ts';
import { guideFile, removeLogPath } from '../verify/baseline.ts';
import { type CleanRunner, readReport } from '../verify/clean-runner.ts';
import { type Judgement, judgeSetup } from '../verify/setup/acceptance.ts';
import { rememberSetup } from '../verify/setup/memory.ts';
import type { AgentRunner } from './agent-runner.ts';
import type { Attempt, SetupInput, SetupProblem, StageResult } from './contract.ts';
import { blocked } from './output-schemas.ts';
import { toRetryContext } from './progress.ts';
import type { Role } from './stage.ts';
import type { WithSetup } from './start.ts';

// The setup step: where detection is not enough, an agent finds the commands that install and test.

const role: Role = {
  summary:
    "You are a build engineer. You find the commands that install a repository and run its tests, where troupe's own guess has failed.",
  instructions: `Read the error and what the repository says of its development, try commands with \`run\`, and submit the fewest that work. Prefer the repository's own scripts.
The engine then tries them on a clean checkout, so nothing that you did in your shell is there:
- \`install\` runs first, from the root, with the package registries and no other network. It replaces troupe's install, so give all of it, with any step that builds or generates files: those run again when the sources change. A Python environment is made and activated for you, and node_modules/.bin is on PATH. What it leaves in those, in HOME and in untracked files is there for the tests. No command has privileges, even if its user id is 0, so sudo, apt and Docker do not work.
- \`test\` runs next, with no network. It must run every test file, and exit with 0. What the tests need running, such as a local server, starts in the same command.
- \`env\` holds variables for both. Use harmless values, never a real secret.
The commands may make scratch files, such as a database file or a copy of \`.env.example\`, but may not change a tracked file. They may point the tests at a substitute service, such as SQLite for PostgreSQL, through the repository's own settings or variables, if every test still runs. They may use a version of the language that the repository's CI uses. troupe finds the linters itself, so \`checks\` may stay empty.
Do not make failing tests pass: leave none out, hide no exit code, and write or edit no code. If the tests really fail, or need what the sandbox lacks, submit \`blocked\` with the reason and what the user could do.`,
};

const commandList = z.preprocess(
  (value) => (typeof value === 'string' ? [value] : (value ?? [])),
  z.array(z.string().trim().min(1).max(2000)).max(20),
);
/** Asked for as a list, since some servers refuse a schema with free keys. A table is taken too. */
const variables = z.preprocess(
  (value) =>
    isObject(value) ? Object.entries(value).map((entry) => entry.join('=')) : (value ?? []),
  z
    .array(
      z
        .string()
        .max(2000)
        .refine((line) => /^(?!TROUPE_)[A-Za-z_]\w*=/.test(line), 'Give each as NAME=value'),
    )
    .max(40),
);

const outputSchema = z
  .object({
    install: commandList.describe("Shell commands, in order. Empty to keep troupe's install"),
    test: commandList.describe('The shell command of each test suite, from the root'),
    checks: commandList.optional().describe('Linters and type checkers that pass now'),
    env: variables.optional().describe('Variables, each as NAME=value'),
    blocked: blocked.optional(),
  })
  .refine((given) => given.test.length > 0 || given.blocked, 'Give a command in `test`');
type Output = z.infer<typeof outputSchema>;

const maxGuides = 6;
const setupFile =
  /^(Makefile|justfile|\.env\.example|\.github\/workflows\/(ci|tests?|main|build)\.ya?ml)$/;

/** Has an agent find the commands, and remembers them once they are accepted. */
export async function findSetup(
  agents: AgentRunner,
  runner: CleanRunner,
  withSetup: WithSetup,
  { state, problem }: SetupInput,
  attempt: Attempt,
): Promise<StageResult> {
  const { store, run } = runner;
  const { base } = state;
  const finish = (status: StageResult['status'], note: string): StageResult => ({
    status,
    note: getFirstLine(note, 160),
    usage: agents.usage,
    changes: {},
  });
  const fail = (reason: string): StageResult => ({
    ...finish('failed', 'found no commands that pass'),
    failure: truncate(mask(reason), 2000),
  });
  if (hasOwnCommands(run.settings)) return finish('skipped', 'the settings give the commands');

  const [detected, first] = await Promise.all([
    runner.detectSuites(base),
    readReport(store, problem.report),
  ]);
  const toCommands = (output: Output): SetupCommands =>
    toSetupCommands(output, first?.detail.includes('did not install') ?? false);
  const judge = (commands: SetupCommands, skipCache = false): Promise<Judgement> =>
    withSetup(commands, (own) =>
      judgeSetup({ runner: own, commit: base, commands, detected, skipCache }, first),
    ).catch((error: unknown) => {
      // A program that the commands need is missing, which other commands may do without.
      if (error instanceof UserError && !(error instanceof PauseError))
        return { error: error.message };
      throw error;
    });

  // The commands outlast the run, so its requirement, which may be a stranger's issue, has no say.
  const requirement = await store.saveText('Find how this repository is installed and tested.');
  let output: Output;
  try {
    ({ output } = await agents.run({
      task: {
        role,
        reads: ['map', 'sources'],
        assignment: await writeAssignment(runner, base, problem, detected),
      },
      state: createInitialState(base, base, { requirement }),
      outputSchema,
      findBlocker: (given) => given.blocked,
      async validate(given) {
        toRetryContext(attempt).notify('Trying the commands on a clean checkout');
        const judgement = await judge(toCommands(given), true);
        return 'error' in judgement ? { text: judgement.error, fatal: true } : undefined;
      },
    }));
  } catch (error) {
    // The user needs the first error more than this one, so the run pauses on that.
    if (!(error instanceof UserError) || error instanceof PauseError) throw error;
    return fail(error.message);
  }

  // Its results are cached. This also holds for a backend that did not ask, and after a crash.
  const commands = toCommands(output);
  const judgement = await judge(commands);
  if ('error' in judgement)
    return fail(`The setup agent's commands were refused. ${judgement.error}`);
  for (const text of judgement.warnings) attempt.emit({ kind: 'warning', text });
  await rememberSetup(run.id, { commands, files: judgement.files });
  return { ...finish('done', commands.test.join('; ')), changes: { setup: commands } };
}

/** An empty install keeps the detected one, unless that is what failed. */
function toSetupCommands(output: Output, hasInstallFailed: boolean): SetupCommands {
  const test: string[] = [];
  let steps: string[] = [];
  // A step that only prepares the next would count as a suite that never fails.
  for (const [index, command] of output.test.entries()) {
    steps.push(command);
    const isSuite = classifyCommand(command) === 'test' || /test|spec|check/i.test(command);
    if (!isSuite && index < output.test.length - 1) continue;
    test.push(steps.join(' && '));
    steps = [];
  }
  return {
    install: output.install.length > 0 || hasInstallFailed ? output.install : undefined,
    test,
    checks: output.checks ?? [],
    env: Object.fromEntries((output.env ?? []).map((line) => line.split(/=(.*)/s, 2))),
  };
}

async function writeAssignment(
  runner: CleanRunner,
  commit: string,
  { message, setup }: SetupProblem,
  detected: Suite[],
): Promise<string> {
  const tests = [...new Set(detected.map(({ command }) => command))];
  const install = await runner.listInstallCommands(commit, tests);
  const guides = (await runner.store.listFiles(commit))
    .filter((path) => guideFile.test(path) || setupFile.test(path))
    .slice(0, maxGuides);
  const quoteCommands = (commands: object): string =>
    formatCodeBlock(JSON.stringify(commands), 'json');
  return joinParagraphs(
    tests.length > 0 && `troupe's guess was:\n${quoteCommands({ install, test: tests })}`,
    setup && `These commands used to work, and were tried first:\n${quoteCommands(setup)}`,
    // The whole output is on the user's machine, out of the agent's reach.
    `The result:\n${formatCodeBlock(truncate(removeLogPath(message), 6000))}`,
    `Advice in it about config.yaml or flags is for the user. One run of the tests may take ${runner.run.settings.tests.timeout} seconds, on a checkout that holds only what the install left.`,
    guides.length > 0 && `Start from: ${guides.join(', ')}`,
    'Find the commands, and submit them.',
  );
}
