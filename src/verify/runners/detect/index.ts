import { posix } from 'node:path';
import { UserError } from '../../../core/errors.ts';
import type { SuiteSettings, TestSettings } from '../../../core/settings.ts';
import type { Suite } from '../../../core/test-report.ts';
import { findExamplesFolder, isFixtureOrVendored, isInside, scriptFile } from '../layout.ts';
import { getOptionValues, splitCommands } from '../../../environment/shell-words.ts';
import { parseTestCommand, toRootCommand } from './command.ts';
import {
  createDefaultSuite,
  detectCargoSuites,
  detectGoSuites,
  detectJavaScriptSuites,
  detectMavenSuites,
  detectPythonSuites,
} from './projects.ts';
import { readPackageJson, type Tree } from './tree.ts';

/** Returns a commit's suites, from the settings or else detected. Empty if it has no tests. */
export async function detectSuites(tree: Tree, settings: TestSettings): Promise<Suite[]> {
  const detected = await detectAll(tree);
  const { runner, command, report } = settings;
  const configured = [
    ...(runner || command || report ? [{ runner, command, report }] : []),
    ...(settings.suites ?? []),
  ];
  const suites =
    configured.length > 0
      ? await Promise.all(configured.map((suite) => resolveConfiguredSuites(suite, detected, tree)))
      : [detected];
  return addSettingsFiles(suites.flat(), tree);
}

async function detectAll(tree: Tree): Promise<Suite[]> {
  const own = tree.files.filter((path) => !isFixtureOrVendored(path));
  // Examples count only in a repository that has no other tests.
  for (const files of [own.filter((path) => !findExamplesFolder(path)), own]) {
    const found = await Promise.all(
      [
        detectJavaScriptSuites,
        detectPythonSuites,
        detectGoSuites,
        detectCargoSuites,
        detectMavenSuites,
      ].map((find) => find(files, tree)),
    );
    if (found.flat().length > 0) return found.flat();
  }
  return [];
}

async function resolveConfiguredSuites(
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
        command: toRootCommand(dir, command),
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
  if (!command) return nearby.length > 0 || !runner ? nearby : [createDefaultSuite(runner, dir)];

  const named = await parseTestCommand(command, dir, tree);
  if (named.length > 0) return named;
  // The script delegates to the packages of a monorepo, or does not exist yet.
  if (/^(npm|pnpm|yarn|turbo|lerna|nx) /.test(command) && (nearby.length > 0 || !runner))
    return nearby;
  if (runner)
    return [{ runner, dir, command: toRootCommand(dir, command), program: command, args: [] }];
  throw new UserError(
    `troupe cannot tell which test runner \`${command}\` starts, and an exit code alone is never a pass. Under \`tests:\`, ` +
      'name the `runner` if the command passes its arguments to it, or set `report` to the JUnit XML that it writes.',
  );
}

const configOptions = ['-c', '--config'];
const setupOptions = [
  ...configOptions,
  '-r',
  '--require',
  '--import',
  '--loader',
  '--experimental-loader',
  '--env-file',
  '--test-global-setup',
  '--file',
  '--setupFiles',
  '--setupFilesAfterEnv',
  '--globalSetup',
  '-p',
];
const setupKeys = [
  'setupFiles',
  'setupFilesAfterEnv',
  'globalSetup',
  'globalTeardown',
  'testEnvironment',
  'testRunner',
  'testSequencer',
  'testResultsProcessor',
  'environment',
  'resolver',
  'runner',
  'preset',
  'snapshotSerializers',
  'require',
  'file',
];
/**
 * A key's value in JavaScript, JSON or YAML: a list in brackets, a list of dashes, or the rest of
 * the line.
 */
const setupValue = new RegExp(
  String.raw`\b(?:${setupKeys.join('|')})['"]?\s*:\s*(\[[^\]]*\]|(?:\s*- .*)+|.*)`,
  'g',
);
const configFile = /(^|\/)(jest\.config|vitest\.(config|workspace)|vite\.config|\.mocharc)\.\w+$/;
const suffixes = [
  '',
  '.js',
  '.cjs',
  '.mjs',
  '.ts',
  '.cts',
  '.mts',
  '.tsx',
  '/index.js',
  '/index.ts',
  '.py',
];

/**
 * Adds the setup files that each suite's command and settings name. They configure the runner, and
 * so are locked like its settings.
 */
async function addSettingsFiles(suites: Suite[], tree: Tree): Promise<Suite[]> {
  const existing = new Set(tree.files);
  const configs = tree.files.filter((path) => configFile.test(path));
  return Promise.all(
    suites.map(async (suite) => {
      const resolve = (name: string): string[] => {
        const path = posix.join(suite.dir, name.replace('<rootDir>', '.'));
        return suffixes
          .map((suffix) => path + suffix)
          .filter((candidate) => existing.has(candidate))
          .slice(0, 1);
      };
      const ownConfigs = [
        ...configs.filter((path) => posix.dirname(path) === suite.dir),
        ...getOptionValues(suite.args ?? [], configOptions).flatMap(resolve),
      ];
      const fromConfigs = (await findFilesInConfigs(suite, ownConfigs, tree))
        .flatMap(resolve)
        .filter((path) => scriptFile.test(path));
      const settingsFiles = [
        ...new Set([...findFilesInCommand(suite).flatMap(resolve), ...fromConfigs]),
      ];
      return settingsFiles.length > 0 ? { ...suite, settingsFiles } : suite;
    }),
  );
}

function findFilesInCommand({ program = '', args = [] }: Suite): string[] {
  const words = splitCommands(program.replace(/NODE_OPTIONS=|['"]/g, '')).flat();
  const launchers = words.filter((word) => /\.(sh|py|[cm]?js)$|^\.\//.test(word));
  return [...getOptionValues([...words, ...args], setupOptions), ...launchers];
}

async function findFilesInConfigs(
  { runner, dir }: Suite,
  configs: string[],
  tree: Tree,
): Promise<string[]> {
  if (!['jest', 'vitest', 'mocha'].includes(runner)) return [];
  const texts = await Promise.all(configs.map((path) => tree.read(path)));
  const inManifest = JSON.stringify((await readPackageJson(tree, dir))[runner], null, 1);
  const values = [...[...texts, inManifest].join('\n').matchAll(setupValue)];
  return values.flatMap(([, value]) => value?.match(/(<rootDir>)?[\w./@-]+/g) ?? []);
}
