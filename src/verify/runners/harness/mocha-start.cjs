/* eslint-disable @typescript-eslint/no-require-imports */
// What Mocha loads as its reporter, once it has read its arguments. The repository's own compiler
// hook may see this file, so the syntax is old.
require('./record.cjs').restoreArguments();

module.exports = require('./mocha-reporter.cjs');
