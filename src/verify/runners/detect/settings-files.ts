import { posix } from 'node:path';
import type { Suite } from '../../../core/test-report.ts';
import { scriptFile } from '../layout.ts';
import { optionValues, splitCommands } from '../words.ts';
import { readPackageJson, type Tree } from './tree.ts';

const configOptions = ['-c', '--config'];
const steeringOptions = [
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
const steeringKeys = [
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
/** A key's value in JavaScript, JSON or YAML: a list in brackets, a list of dashes, or the rest of the line. */
const steeringValue = new RegExp(
  String.raw`\b(?:${steeringKeys.join('|')})['"]?\s*:\s*(\[[^\]]*\]|(?:\s*- .*)+|.*)`,
  'g',
);
const configFile = /(^|\/)(jest\.config|vitest\.(config|workspace)|vite\.config|\.mocharc)\.\w+$/;
const endings = [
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

/** Notes the set-up files that each suite's command and settings name, since they steer the runner as much as the settings do. */
export async function withSettingsFiles(suites: Suite[], tree: Tree): Promise<Suite[]> {
  const existing = new Set(tree.files);
  const configs = tree.files.filter((path) => configFile.test(path));
  return Promise.all(
    suites.map(async (suite) => {
      const resolve = (name: string): string[] => {
        const path = posix.join(suite.dir, name.replace('<rootDir>', '.'));
        return endings
          .map((ending) => path + ending)
          .filter((candidate) => existing.has(candidate))
          .slice(0, 1);
      };
      const ownConfigs = [
        ...configs.filter((path) => posix.dirname(path) === suite.dir),
        ...optionValues(suite.args ?? [], configOptions).flatMap(resolve),
      ];
      const fromConfigs = (await namedByConfigs(suite, ownConfigs, tree))
        .flatMap(resolve)
        .filter((path) => scriptFile.test(path));
      const settingsFiles = [
        ...new Set([...namedByCommand(suite).flatMap(resolve), ...fromConfigs]),
      ];
      return settingsFiles.length > 0 ? { ...suite, settingsFiles } : suite;
    }),
  );
}

function namedByCommand({ program = '', args = [] }: Suite): string[] {
  const words = splitCommands(program.replace(/NODE_OPTIONS=|['"]/g, '')).flat();
  const launchers = words.filter((word) => /\.(sh|py|[cm]?js)$|^\.\//.test(word));
  return [...optionValues([...words, ...args], steeringOptions), ...launchers];
}

async function namedByConfigs(
  { runner, dir }: Suite,
  configs: string[],
  tree: Tree,
): Promise<string[]> {
  if (!['jest', 'vitest', 'mocha'].includes(runner)) return [];
  const texts = await Promise.all(configs.map((path) => tree.read(path)));
  const inManifest = JSON.stringify((await readPackageJson(tree, dir))[runner], null, 1);
  const values = [...[...texts, inManifest].join('\n').matchAll(steeringValue)];
  return values.flatMap(([, value]) => value?.match(/(<rootDir>)?[\w./@-]+/g) ?? []);
}
