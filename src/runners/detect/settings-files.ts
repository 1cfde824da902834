import { posix } from 'node:path';
import { relativeTo, scriptFile } from '../layout.ts';
import type { Suite } from '../report.ts';
import { optionValues, splitCommands } from '../words.ts';
import { readPackageJson, type Tree } from './tree.ts';

const steeringOptions = [
  '-r', '--require', '--import', '--loader', '--experimental-loader', '--env-file', '--test-global-setup',
  '-c', '--config', '--file', '--setupFiles', '--setupFilesAfterEnv', '--globalSetup', '-p',
];
const configFile = /^(jest\.config|vitest\.(config|workspace)|vite\.config|\.mocharc)\./;
const steeringKey = /\b(?:setupFiles(?:AfterEnv)?|global(?:Setup|Teardown)|test(?:Environment|Runner|Sequencer|ResultsProcessor)|environment|resolver|runner|preset|snapshotSerializers|require|file)['"]?\s*:\s*(\[[^\]]*\]|(?:\s*- .*)+|[^\n]*)/g;
const endings = ['', '.js', '.cjs', '.mjs', '.ts', '.cts', '.mts', '.tsx', '/index.js', '/index.ts', '.py'];

/** Notes the set-up files that a suite's command and settings name, since they steer the runner as much as the settings do. */
export async function withSettingsFiles(suite: Suite, tree: Tree): Promise<Suite> {
  const existing = new Set(tree.files);
  const resolve = (name: string): string[] => {
    const path = posix.join(suite.dir, name.replace('<rootDir>', '.'));
    return endings.map((ending) => path + ending).filter((candidate) => existing.has(candidate)).slice(0, 1);
  };
  const words = [...splitCommands(suite.program?.replace(/NODE_OPTIONS=|['"]/g, '') ?? '').flat(), ...(suite.args ?? [])];
  const launchers = splitCommands(suite.program ?? '').flat().filter((word) => /\.(sh|py|[cm]?js)$|^\.\//.test(word));
  const fromCommand = [...optionValues(words, steeringOptions), ...launchers].flatMap(resolve);

  const fromConfigs: string[] = [];
  if (['jest', 'vitest', 'mocha'].includes(suite.runner)) {
    const configs = tree.files.filter((path) => path.startsWith(suite.dir === '.' ? '' : `${suite.dir}/`) && configFile.test(relativeTo(suite.dir, path)));
    const namedConfigs = optionValues(words, ['-c', '--config']).flatMap(resolve);
    const texts = await Promise.all([...configs, ...namedConfigs].map((path) => tree.read(path)));
    const manifest = await readPackageJson(tree, suite.dir);
    const values = [...[...texts, JSON.stringify(manifest[suite.runner], null, 1)].join('\n').matchAll(steeringKey)];
    const names = values.flatMap(([, value]) => value?.match(/(<rootDir>)?[\w./@-]+/g) ?? []);
    fromConfigs.push(...names.flatMap(resolve).filter((path) => scriptFile.test(path)));
  }
  const settingsFiles = [...new Set([...fromCommand, ...fromConfigs])];
  return settingsFiles.length > 0 ? { ...suite, settingsFiles } : suite;
}
