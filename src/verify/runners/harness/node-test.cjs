/* eslint-disable @typescript-eslint/no-require-imports */
// Starts Node with the command's options for node:test, and with the reporter and the canary tests.
const { spawnSync } = require('node:child_process');
const { join, resolve } = require('node:path');
const { leaveHarness, readChoice, token } = require('./record.cjs');

const valued = [
  /^(-r|-C|--require|--import|--(experimental-)?loader|--conditions|--env-file|--disable-warning)$/,
  /^--test-(concurrency|timeout|shard|global-setup|\w+-pattern|coverage-\w+|reporter(-destination)?)$/,
  /^--(experimental-)?test-isolation$/,
];

const targets = process.argv.slice(2);
const written = [];
while (targets[0]?.startsWith('-')) {
  const option = targets.shift();
  const hasValue = valued.some((pattern) => pattern.test(option));
  written.push(option, ...(hasValue ? [targets.shift()] : []));
  if (hasValue && option.startsWith('--')) written.push(written.splice(-2).join('='));
}
const options = written.filter(
  (option) => !/^--(watch$|(experimental-)?test-isolation)/.test(option),
);
const count = (name) => options.filter((option) => option.startsWith(`${name}=`)).length;

if (count('--test-reporter') > count('--test-reporter-destination'))
  options.push('--test-reporter-destination=stdout');
if (count('--test-name-pattern') > 0) options.push(`--test-name-pattern=${token}`);
options.push(
  `--test-reporter=${join(__dirname, 'node-reporter.cjs')}`,
  '--test-reporter-destination=stdout',
);

const isRunner = options.includes('--test');
if (isRunner) leaveHarness();
const preload = `--require=${join(__dirname, isRunner ? 'node-canary.cjs' : 'node-hook.cjs')}`;
const args = [preload, ...options, ...(isRunner ? chooseFiles() : targets)];
process.exitCode = spawnSync(process.execPath, args, { stdio: 'inherit' }).status ?? 1;

/** Returns the chosen files, if the command would run them all. */
function chooseFiles() {
  const { only, defaults } = readChoice();
  const all = targets.length > 0 ? targets : defaults;
  const isRun = (file) =>
    all.length === 0
      ? /\.[cm]?js$/.test(file)
      : all.some((target) => `${file}/`.startsWith(`${resolve(target)}/`));
  const own = only.filter(
    (file) => file.startsWith(`${process.cwd()}/`) && /\.[cm]?[jt]sx?$/.test(file),
  );
  return own.length > 0 && own.every(isRun) ? own : all;
}
