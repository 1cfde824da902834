/* eslint-disable @typescript-eslint/no-require-imports */
const { resolve } = require('node:path');
const { describeError, record, token } = require('./record.cjs');

const maxStderrChars = 20_000;

module.exports = async function* report(events) {
  const stderr = new Map();
  const names = [];
  let file;

  record({ type: 'start' });
  for await (const { type, data } of events) {
    if (type === 'test:stderr') {
      const path = resolve(data.file);
      stderr.set(
        path,
        `${stderr.get(path) ?? ''}${data.message.trimEnd()}\n`.slice(-maxStderrChars),
      );
    } else if (type === 'test:diagnostic' && /^(Error|Warning):/.test(data.message)) {
      stderr.set(file, `${stderr.get(file) ?? ''}${data.message}\n`);
      yield `${data.message}\n`;
    } else if (type === 'test:start') {
      names.splice(data.nesting, Infinity, data.name);
      if (data.nesting === 0 && data.name !== token) file = data.file;
    } else if (type === 'test:pass' || type === 'test:fail') {
      const isFile = data.nesting === 0 && resolve(data.name) === data.file;
      if (isFile) recordFile(data, stderr.get(data.file));
      else recordTest(data, file, [...names.slice(0, data.nesting), data.name].join(' > '));
    }
  }
  record({ type: 'end' });
};

/** Records a whole file. Node reports one only if it had no test, or failed outside its tests. */
function recordFile({ file, details }, stderr = '') {
  if (!details.error) record({ type: 'empty-file', file });
  else
    record({
      type: 'load-error',
      file,
      message: stderr.trim() || `${details.error.message} (exit code ${details.error.exitCode})`,
    });
}

function recordTest({ details: { error, type }, skip, todo }, file, name) {
  // A suite is recorded only if all of it was skipped, or it has its own error.
  const onlyHoldsTests =
    type === 'suite' && (error ? error.failureType === 'subtestsFailed' : !skip);
  if (onlyHoldsTests) return;
  const isSkipped = (skip !== undefined || todo !== undefined) && !name.includes(token);
  const status = isSkipped || skip ? 'skipped' : error ? 'failed' : 'passed';
  record({
    type: 'case',
    file,
    name,
    status,
    message: error && describeError(error.cause ?? error),
  });
}
