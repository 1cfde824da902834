import { posix } from 'node:path';
import { UserError } from '../core/errors.ts';
import type { Suite, TestReport } from '../core/test-report.ts';
import { pluralize } from '../core/text.ts';
import { splitCommands, unquote } from '../environment/shell-words.ts';
import type { CleanRunner } from './clean-runner.ts';
import { getFileRole } from './locks/roles.ts';
import { choosesTests, readTestFiles } from './test-files.ts';

const maxNamed = 3;
const plainTest =
  /^\s*((async )?def test|func Test(?!Main\b)|#\[test\]|@Test\b|(it|test|describe)\s*\()/m;

/**
 * Looks for test files that gave no result in the repository's first run, and returns a warning of
 * them. Throws if a command of the settings misses them unasked, where the repository's own runs them.
 */
export async function checkUnseenTests(
  runner: CleanRunner,
  commit: string,
  suites: Suite[],
  report: TestReport,
): Promise<string | undefined> {
  if (report.cases.some(({ file }) => file === null)) return undefined;
  const shown = new Set([...report.cases, ...report.loadErrors].map(({ file }) => file));
  const isUnseen = (path: string): boolean =>
    !shown.has(path) && (getFileRole(path, suites) === 'test' || /(^|\/)test\w*\.py$/.test(path));
  const unseen = (await readTestFiles(runner.store, commit, suites, isUnseen))
    .filter(({ text }) => plainTest.test(text))
    .map(({ path }) => path);
  if (unseen.length === 0) return undefined;

  const { command } = runner.run.settings.tests;
  if (
    command &&
    !makesChoice(
      command,
      [...shown].flatMap((path) => path ?? []),
      unseen,
    )
  ) {
    const own = (await runner.detectOwnSuites(commit)).filter((suite) => suite.command !== command);
    const theirs = own.length > 0 ? await runner.runTests(commit, own) : undefined;
    const missed = unseen.filter((path) => theirs?.cases.some(({ file }) => file === path));
    const isSameRunner = (path: string): boolean =>
      [...shown].some((file) => posix.extname(file ?? '') === posix.extname(path));
    if (missed.some(isSameRunner))
      throw new UserError(
        `\`${command}\` gives no result for ${describeFiles(missed)}, which the repository's own \`${own[0]?.command}\` runs.\n` +
          'Remove `tests.command` from config.yaml or correct it. To leave tests out on purpose, name those to run in the command.',
      );
  }
  return `The test command gives no result for ${describeFiles(unseen)}.`;
}

/** Whether the command picks its tests: by a filter, a script of its own, or a path that holds only some. */
function makesChoice(command: string, shown: string[], unseen: string[]): boolean {
  if (command.match(choosesTests) || /^(npm|pnpm|yarn|bun|make|(ba)?sh|cd) |^\.\//.test(command))
    return true;
  const words = splitCommands(command).flat().slice(1);
  const paths = words.map((word) => unquote(word).replace(/^\.\/|\/?(\.\.\.)?$/g, ''));
  return paths.some(
    (path) =>
      path.includes('*') ||
      (shown.some((file) => `${file}/`.startsWith(`${path}/`)) &&
        !unseen.some((file) => file.startsWith(`${path}/`))),
  );
}

function describeFiles(paths: string[]): string {
  const more = paths.length > maxNamed ? ', …' : '';
  return `${pluralize(paths.length, 'test file')} (${paths.slice(0, maxNamed).join(', ')}${more})`;
}
