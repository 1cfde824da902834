/* eslint-disable @typescript-eslint/no-require-imports */
const { openSync, writeSync } = require('node:fs');
const { basename, join } = require('node:path');

/** The engine copies this folder to one that is named after the run's token. */
const token = basename(__dirname);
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

module.exports = { token, record, describeError };
