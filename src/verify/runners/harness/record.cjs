/* eslint-disable @typescript-eslint/no-require-imports */
const { openSync, readFileSync, writeSync } = require('node:fs');
const { basename, join } = require('node:path');

/** The engine copies this folder to one that is named after the run's token. */
const token = basename(__dirname);
let writtenArguments = process.argv.slice(2);
let report;

/** Appends one line to the report that `runner.ts` reads. */
function record(entry) {
  report ??= openSync(join(__dirname, 'report.jsonl'), 'a');
  writeSync(report, `${JSON.stringify(entry)}\n`);
}

/** An error's message and trace, whichever of them its stack holds. */
function describeError(error) {
  const message = String(error?.message ?? error);
  const stack = String(error?.stack ?? '');
  return stack.includes(message) ? stack : `${message}\n${stack}`;
}

/** The choice of test files, as absolute paths; see `adapters/scripts.ts`. */
function readChoice() {
  return JSON.parse(readFileSync(join(__dirname, 'choice.json'), 'utf8'));
}

/** Takes the harness out of the environment, so that what the tests start runs without it. */
function leaveHarness() {
  for (const name of ['PATH', 'PYTHONPATH'].filter((key) => process.env[key])) {
    const rest = process.env[name].split(':').filter((folder) => !folder.includes(token));
    if (rest.length > 0) process.env[name] = rest.join(':');
    else Reflect.deleteProperty(process.env, name);
  }
}

/** Returns the program's arguments, and keeps them for `restoreArguments`. */
function keepArguments() {
  writtenArguments = process.argv.slice(2);
  return [...writtenArguments];
}

/** Puts back the arguments as they were written, once the runner has read them. Tests may read them too. */
function restoreArguments() {
  process.argv.splice(2, Infinity, ...writtenArguments);
}

/** Preloads a file of the harness into the Node processes that this one starts. */
function preloadInChildren(name) {
  const option = `--require=${JSON.stringify(join(__dirname, name))}`;
  process.env.NODE_OPTIONS = `${process.env.NODE_OPTIONS ?? ''} ${option}`.trim();
}

/** Undoes `preloadInChildren` in such a process. */
function stopPreloading(name) {
  const rest = process.env.NODE_OPTIONS?.replace(
    new RegExp(` ?--require="[^"]*${token}/${name}"`, 'g'),
    '',
  );
  if (rest) process.env.NODE_OPTIONS = rest;
  else delete process.env.NODE_OPTIONS;
}

module.exports = {
  token,
  record,
  describeError,
  readChoice,
  leaveHarness,
  keepArguments,
  restoreArguments,
  preloadInChildren,
  stopPreloading,
};
