/* eslint-disable @typescript-eslint/no-require-imports */
// Preloaded into every Node process of a test command. If the process is a runner, this adds the
// reporter and the canary tests to its arguments.
const { mkdirSync, openSync, realpathSync, writeFileSync, writeSync } = require('node:fs');
const Module = require('node:module');
const { dirname, join } = require('node:path');
const { PassThrough } = require('node:stream');
const { isMainThread } = require('node:worker_threads');
const {
  keepArguments,
  leaveHarness,
  preloadInChildren,
  readChoice,
  record,
  stopPreloading,
  token,
} = require('./record.cjs');

const inHarness = (name) => join(__dirname, name);
let args;

/** For each runner, its program, and a function that returns its arguments if it is to run tests. */
const runners = [
  [/\/jest(-cli)?\/bin\/jest\.js$/, (program) => startJest(readMajorVersion(program))],
  [/\/vitest\/vitest\.mjs$/, startVitest],
  [/\/(ts-)?mocha\/bin\/(_|ts-)?mocha(\.js)?$/, startMocha],
  [/\/(playwright|@playwright\/test)\/cli\.js$/, startPlaywright],
  [/\/ava\/(entrypoints\/)?cli\.m?js$/, startAva],
  [/\/tap\/(dist\/esm|bin)\/run\.m?js$/, startTap],
  [/\/tape\/bin\/tape$/, () => copyTap(args)],
];
const linters = /\/node_modules\/(?:@biomejs\/)?(eslint|standard|xo|oxlint|biome|prettier)\//;
/** These start Node by its own path, and so would pass by the wrapper on PATH. */
const launchers = /\/(yarn[\w.-]*|tsx\/dist\/cli\.[cm]?js)$/;
/** These start a runner in another process, in any of several ways. */
const toolkits = /\/node_modules\/(@[^/]+\/)?(([^/]+-)?scripts|craco|react-app-rewired)\//;
const karma = /\/(karma\/bin\/karma|@angular\/cli\/bin\/ng(\.js)?)$/;
/** Istanbul, and nyc up to 14, run the real program inside a process that began as another. */
const coverageHosts = /\/(istanbul\/lib\/cli\.js|\.node-spawn-wrap-[^/]*\/\w+|nyc\/bin\/wrap\.js)$/;

if (isMainThread) {
  process.execArgv = process.execArgv.filter(
    (word) => !word.includes(token) && !word.startsWith('--test-reporter'),
  );
  attach(findProgram());
}

function findProgram() {
  try {
    return realpathSync(require.resolve(process.argv[1]));
  } catch {
    return '';
  }
}

function attach(program) {
  args = keepArguments();
  if (coverageHosts.test(program)) return attachToNextProgram();
  if (isOldNyc(program)) return preloadInChildren('node-hook.cjs');
  if (isScriptsLinter(program) && readChoice().skipsLinters) process.exit(0);
  const added = runners.find(([path]) => path.test(program))?.[1](program);
  if (added) {
    process.argv.splice(2, Infinity, ...added);
    return leave();
  }
  if (launchers.test(program)) process.execPath = inHarness('bin/node');
  else if (karma.test(program)) require('./chromium.cjs').lendToKarma();
  else if (toolkits.test(program)) preloadInChildren('node-hook.cjs');
  else if (/\/borp\//.test(program) || !program.includes('/node_modules/')) watchNodeTest();
  watchJest();
}

function leave() {
  leaveHarness();
  stopPreloading('node-hook.cjs');
}

/** Covers a program that runs Jest through its API. */
function watchJest() {
  const { _load: load } = Module;
  Module._load = function (name, parent, ...rest) {
    const loaded = load.call(this, name, parent, ...rest);
    if (name !== 'jest') return loaded;
    const run = (given = process.argv.slice(2), ...others) => {
      Module._load = load;
      args = given;
      const added = startJest(parseInt(load.call(this, 'jest/package.json', parent).version));
      leave();
      return loaded.run(added, ...others);
    };
    return { ...loaded, run };
  };
}

function attachToNextProgram() {
  const { runMain } = Module;
  Module.runMain = (...given) => {
    Module.runMain = runMain;
    attach(findProgram());
    return runMain(...given);
  };
}

/** It puts a `node` of its own on PATH, ahead of the wrapper. */
function isOldNyc(program) {
  return program.endsWith('/nyc/bin/nyc.js') && readMajorVersion(program) < 15;
}

/** For a program in its package's `bin` folder. */
function readMajorVersion(program) {
  return parseInt(require(join(program, '../../package.json')).version);
}

/** Whether a package's script has started a linter. One that a test starts is not named there. */
function isScriptsLinter(program) {
  const name = linters.exec(program)?.[1];
  if (!name || !process.env.npm_lifecycle_script?.split(/[\s;&|()]/).includes(name)) return false;
  return (
    name !== 'prettier' || args.some((word) => /^(-[cl]|--check|--list-different)$/.test(word))
  );
}

function startJest(version = Infinity) {
  record({ type: 'start' });
  const replaced = [
    '--watch',
    '--watchAll',
    '--bail',
    '-b',
    '--onlyChanged',
    '-o',
    '--updateSnapshot',
    '-u',
    '--ci',
    '--passWithNoTests',
  ];
  return [
    ...removeOptions(replaced, ['--reporters', '--testRunner']),
    `--testRunner=${inHarness('jest-canary.cjs')}`,
    `--reporters=${inHarness('jest-reporter.cjs')}`,
    '--bail=0',
    '--ci',
    ...(version < 22 ? [] : ['--passWithNoTests']),
    '--watchman=false',
    // It runs a few files in its own process, which a handle that they leave open would keep alive.
    ...(listChosen().length > 0 ? ['--forceExit'] : []),
    ...listChosen().map(escapeRegExp),
  ];
}

function startVitest(program) {
  if (['bench', 'list', 'init', 'typecheck'].includes(args[0])) return undefined;
  record({ type: 'start' });
  // Vite 6 loads no file from outside the project, but leaves one in `node_modules` to Node.
  const reporter = inHarness(`node_modules/${process.pid}.mjs`);
  mkdirSync(dirname(reporter), { recursive: true });
  writeFileSync(reporter, "export { default } from '../vitest-reporter.mjs';");
  if (['watch', 'dev'].includes(args[0])) args.shift();
  const replaced = ['run', '--run', '--watch', '-w', '--ui', '--update', '-u'];
  const hasBail = !/^0\.([12]?\d|30)\./.test(require(join(program, '../package.json')).version);
  return [
    'run',
    ...listChosen(),
    ...removeOptions(replaced, ['--reporter', '--bail']),
    `--reporter=${reporter}`,
    ...(hasBail ? ['--bail=0'] : []),
  ];
}

function startMocha(program) {
  // Mocha refused options that it did not know until version 6.
  const isOld = program.includes('/mocha/bin/') && readMajorVersion(program) < 6;
  record({ type: 'start' });
  const chosen = listChosen(/\.[cm]?js$/);
  return [
    ...chosen,
    ...removeOptions(['--watch', '-w', '--bail', '-b', '--parallel', '-p'], ['--reporter', '-R']),
    '-R',
    inHarness('mocha-start.cjs'),
    // Another file may have the hook that closes what these open.
    ...(chosen.length > 0 && !isOld ? ['--exit'] : []),
    ...(isOld ? [] : ['--no-bail', '--no-parallel']),
  ];
}

function startPlaywright() {
  if (args[0] !== 'test') return undefined;
  record({ type: 'start' });
  preloadInChildren('playwright-browser.cjs');
  return [
    'test',
    ...listChosen().map(escapeRegExp),
    ...removeOptions(['-x', '--update-snapshots', '-u'], ['--reporter', '--max-failures']).slice(1),
    `--reporter=${inHarness('playwright-reporter.cjs')}`,
    '--max-failures=0',
  ];
}

function startAva() {
  const replaced = [
    '--watch',
    '-w',
    '--verbose',
    '-v',
    '--tap',
    '-t',
    '--fail-fast',
    '--update-snapshots',
    '-u',
  ];
  // No choice of files: a title names its file only when there are several.
  return copyTap([...removeOptions(replaced), '--tap', '--no-fail-fast']);
}

function startTap(program) {
  if (['build', 'report', 'plugin', 'config', 'list', 'version'].includes(args[0]))
    return undefined;
  const rest = removeOptions(['--watch', '-w', '--bail', '-b'], ['--reporter', '-R']);
  const words = [...rest, '--reporter=tap', '--no-bail'];
  // Before version 18, it runs the tests in another process if it measures coverage.
  return program.endsWith('/bin/run.js')
    ? [...words, `--output-file=${createTapFile()}`]
    : copyTap(words);
}

/** Returns the path for a runner's TAP. A file beside it holds the runner's folder. */
function createTapFile() {
  const path = inHarness(`${Date.now()}-${process.pid}.tap`);
  writeFileSync(path, '');
  writeFileSync(`${path}.cwd`, process.cwd());
  return path;
}

/** Copies what this process prints to a file, and passes the arguments on. */
function copyTap(words) {
  const file = openSync(createTapFile(), 'a');
  const { write } = process.stdout;
  process.stdout.write = function (chunk, ...rest) {
    writeSync(file, chunk);
    return write.call(this, chunk, ...rest);
  };
  return words;
}

/** Covers a script that declares tests with node:test, or that runs test files with its `run()`. */
function watchNodeTest() {
  const canaries = require('./node-canary.cjs').enable();
  const runner = require('node:test');
  const { run } = runner;
  const runWithReporter = (options) => {
    canaries.disable();
    leave();
    preloadInChildren('node-canary.cjs');
    return recordEvents(run(options));
  };
  runner.run = runWithReporter;
  Module.syncBuiltinESMExports();
}

/** Records the events of `run()`, and hides those of the canary tests from the caller. */
function recordEvents(stream) {
  const events = new PassThrough({ objectMode: true });
  events.compose(require('./node-reporter.cjs')).resume();
  const { emit, push } = stream;
  const isCanary = (data) => String(data?.name).includes(token);
  stream.emit = (type, data, ...rest) => {
    if (String(type).startsWith('test:')) events.write({ type, data });
    return isCanary(data) || emit.call(stream, type, data, ...rest);
  };
  stream.push = (event) => isCanary(event?.data) || push.call(stream, event);
  return stream.once('end', () => events.end());
}

/** The chosen test files under this runner's folder. None, which means all, if one is of another kind. */
function listChosen(kind = /./) {
  const own = readChoice().only.filter(
    (file) => file.startsWith(`${process.cwd()}/`) && /\.[cm]?[jt]sx?$/.test(file),
  );
  return own.every((file) => kind.test(file)) ? own : [];
}

/** Drops `switches`, and `valued` options with their values, from the arguments. */
function removeOptions(switches, valued = []) {
  return args.filter((word, index) => {
    const name = word.split('=')[0];
    return !switches.includes(name) && !valued.includes(name) && !valued.includes(args[index - 1]);
  });
}

function escapeRegExp(text) {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}
