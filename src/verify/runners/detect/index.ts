import { posix } from 'node:path';
import { UserError } from '../../../core/errors.ts';
import type { SuiteSettings, TestSettings } from '../../../core/settings.ts';
import type { Suite } from '../../../core/test-report.ts';
import { isInert, isInside, showcaseOf } from '../layout.ts';
import { fromRoot, suitesOfCommand } from './command.ts';
import { cargoSuites, goSuites, mavenSuites, pythonSuites, usualSuite } from './projects.ts';
import { scriptSuites } from './scripts.ts';
import { withSettingsFiles } from './settings-files.ts';
import type { Tree } from './tree.ts';

/** The suites of a commit: those that the settings name, or else those that it can be seen to have. Empty if it has no tests. */
export async function detectSuites(tree: Tree, settings: TestSettings): Promise<Suite[]> {
  const detected = await detectAll(tree);
  const { runner, command, report } = settings;
  const configured = [
    ...(runner || command || report ? [{ runner, command, report }] : []),
    ...(settings.suites ?? []),
  ];
  const suites =
    configured.length > 0
      ? await Promise.all(configured.map((suite) => configuredSuites(suite, detected, tree)))
      : [detected];
  return withSettingsFiles(suites.flat(), tree);
}

async function detectAll(tree: Tree): Promise<Suite[]> {
  const own = tree.files.filter((path) => !isInert(path));
  // Examples count only in a repository that has no other tests.
  for (const files of [own.filter((path) => !showcaseOf(path)), own]) {
    const found = await Promise.all(
      [scriptSuites, pythonSuites, goSuites, cargoSuites, mavenSuites].map((find) =>
        find(files, tree),
      ),
    );
    if (found.flat().length > 0) return found.flat();
  }
  return [];
}

async function configuredSuites(
  settings: SuiteSettings,
  detected: Suite[],
  tree: Tree,
): Promise<Suite[]> {
  const { runner, command, report } = settings;
  const dir = posix.join(settings.dir ?? '.', '.').replace(/\/$/, '');
  if (report || runner === 'junit') {
    if (!command || !report)
      throw new UserError(
        'To read JUnit XML, `tests:` needs both `command` and `report`, the file that it writes.',
      );
    return [
      {
        runner: 'junit',
        dir,
        command: fromRoot(dir, command),
        program: command,
        report: posix.join(dir, report),
      },
    ];
  }
  const nearby = detected.filter(
    (suite) => isInside(suite.dir, dir) && (!runner || suite.runner === runner),
  );
  const hasTests =
    detected.length > 0 ||
    tree.files.some((path) => isInside(path, dir) && /(^|[/._-])(tests?|specs?)[/._-]/i.test(path));
  if (!hasTests) return [];
  if (!command) return nearby.length > 0 || !runner ? nearby : [usualSuite(runner, dir)];

  const named = await suitesOfCommand(command, dir, tree);
  if (named.length > 0) return named;
  // A script that hands over to the packages of a monorepo, or that is yet to be written.
  if (/^(npm|pnpm|yarn|turbo|lerna|nx) /.test(command) && (nearby.length > 0 || !runner))
    return nearby;
  if (runner) return [{ runner, dir, command: fromRoot(dir, command), program: command, args: [] }];
  throw new UserError(
    `troupe cannot tell which test runner \`${command}\` starts, and an exit code alone is never a pass. Under \`tests:\`, ` +
      'name the `runner` if the command hands its arguments on to it, or set `report` to the JUnit XML that it writes.',
  );
}
