import { posix } from 'node:path';
import { UserError } from '../../../core/errors.ts';
import type { SuiteSettings, TestSettings } from '../../../core/settings.ts';
import type { Suite } from '../../../core/test-report.ts';
import { readCiSteps, type CommitFiles } from '../../../environment/ci.ts';
import { getOptionValues, splitCommands } from '../../../environment/shell-words.ts';
import { findExamplesFolder, isFixtureOrVendored, isInside, scriptFile } from '../layout.ts';
import { createDefaultSuite, findRunners, type FoundSuite, toRootCommand } from './command.ts';
import { detectJavaScriptSuites } from './javascript.ts';
import {
  addCiFiles,
  detectCargoSuites,
  detectCmakeSuites,
  detectGoSuites,
  detectJavaSuites,
  detectOtherSuites,
  detectPythonSuites,
} from './projects.ts';
import { detectTestMarks } from './test-marks.ts';
import { readPackageJson } from './tree.ts';

/** Returns a commit's suites, from the settings or else detected. Empty if it has no tests. */
export async function detectSuites(tree: CommitFiles, settings: TestSettings): Promise<Suite[]> {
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
  const testMarks = await detectTestMarks(tree);
  const marked = suites
    .flat()
    .map((suite) => (testMarks.length > 0 ? { ...suite, testMarks } : suite));
  return addSettingsFiles(marked, tree);
}

async function detectAll(tree: CommitFiles): Promise<FoundSuite[]> {
  const steps = await readCiSteps(tree);
  const own = tree.files.filter((path) => !isFixtureOrVendored(path));
  const detectors = [
    detectJavaScriptSuites,
    detectPythonSuites,
    detectGoSuites,
    detectCargoSuites,
    detectJavaSuites,
    detectCmakeSuites,
  ];
  const detectIn = async (files: string[]): Promise<FoundSuite[]> =>
    (await Promise.all(detectors.map((detect) => detect(files, tree, steps)))).flat();

  const found = await detectIn(own.filter((path) => !findExamplesFolder(path)));
  if (found.length > 0) return addCiFiles(found, steps, tree);
  // Examples count only in a repository that has no other tests.
  const others = await detectOtherSuites(tree, steps);
  return others.length > 0 ? others : detectIn(own);
}

async function resolveConfiguredSuites(
  settings: SuiteSettings,
  detected: FoundSuite[],
  tree: CommitFiles,
): Promise<FoundSuite[]> {
  const { runner, command, report } = settings;
  const dir = posix.join(settings.dir ?? '.', '.').replace(/\/$/, '');
  const written = {
    dir,
    source: 'settings',
    command: toRootCommand(dir, command ?? ''),
    words: splitCommands(command ?? '').flat(),
  };
  if (report || runner === 'junit') {
    if (!command || !report)
      throw new UserError(
        'To read JUnit XML, `tests:` needs both `command` and `report`, the file that it writes.',
      );
    return [{ ...written, runner: 'junit', report: posix.join(dir, report) }];
  }
  const nearby = detected.filter(
    (suite) => isInside(suite.dir, dir) && (!runner || suite.runner === runner),
  );
  const hasTests =
    detected.length > 0 ||
    tree.files.some((path) => isInside(path, dir) && /(^|[/._-])(tests?|specs?)[/._-]/i.test(path));
  if (!command)
    return nearby.length > 0 || !runner || !hasTests ? nearby : [createDefaultSuite(runner, dir)];

  const named = await findRunners(command, dir, 'settings', tree);
  if (named.length > 0) return hasTests ? named : [];
  // The script runs the packages of a monorepo, or does not exist yet.
  const { scripts } = await readPackageJson(tree, dir);
  const isDetected = nearby.some((suite) => suite.command === written.command);
  if (/^(npm|pnpm|yarn) /.test(command) && (isDetected || !scripts || !hasTests)) return nearby;
  return runner && !hasTests ? [] : [{ ...written, runner: runner ?? 'command' }];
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
const configFile =
  /(^|\/)((jest|playwright|ava)\.config|vitest\.(config|workspace)|vite\.config|\.mocharc)\.\w+$/;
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
async function addSettingsFiles(suites: FoundSuite[], tree: CommitFiles): Promise<Suite[]> {
  const existing = new Set(tree.files);
  const configs = tree.files.filter((path) => configFile.test(path));
  return Promise.all(
    suites.map(async ({ words = [], ...suite }) => {
      const resolve = (name: string): string[] => {
        const path = posix.join(suite.dir, name.replace('<rootDir>', '.'));
        return suffixes
          .map((suffix) => path + suffix)
          .filter((candidate) => existing.has(candidate))
          .slice(0, 1);
      };
      const ownConfigs = [
        ...configs.filter((path) => posix.dirname(path) === suite.dir),
        ...getOptionValues(words, configOptions).flatMap(resolve),
      ];
      const fromConfigs = (await findFilesInConfigs(suite, ownConfigs, tree))
        .flatMap(resolve)
        .filter((path) => scriptFile.test(path));
      const settingsFiles = [
        ...new Set([...findFilesInCommand(words).flatMap(resolve), ...fromConfigs]),
      ];
      return settingsFiles.length > 0 ? { ...suite, settingsFiles } : suite;
    }),
  );
}

/** Returns the setup files that a runner's call names, and the script that starts it. */
function findFilesInCommand(call: string[]): string[] {
  const words = splitCommands(call.join(' ').replace(/NODE_OPTIONS=|['"]/g, '')).flat();
  const launcher = words.find((word) => !/^(\w+=|-|(ba)?sh$|node$|python3?$)/.test(word)) ?? '';
  const isScript = /\.(sh|py|[cm]?js)$|^\.\//.test(launcher) && !launcher.endsWith('manage.py');
  return [...getOptionValues(words, setupOptions), ...(isScript ? [launcher] : [])];
}

async function findFilesInConfigs(
  { runner, dir }: Suite,
  configs: string[],
  tree: CommitFiles,
): Promise<string[]> {
  if (!['jest', 'vitest', 'mocha'].includes(runner)) return [];
  const texts = await Promise.all(configs.map((path) => tree.read(path)));
  const inManifest = JSON.stringify((await readPackageJson(tree, dir))[runner], null, 1);
  const values = [...[...texts, inManifest].join('\n').matchAll(setupValue)];
  return values.flatMap(([, value]) => value?.match(/(<rootDir>)?[\w./@-]+/g) ?? []);
}
