/* eslint-disable @typescript-eslint/no-require-imports */
// What Mocha loads as its reporter, once it has read its arguments. It loads the harness past the
// repository's own compiler hook, which may be too old for the syntax.
const { readFileSync } = require('node:fs');

const hook = require.extensions['.cjs'];
require.extensions['.cjs'] = (loaded, file) => loaded._compile(readFileSync(file, 'utf8'), file);
require('./record.cjs').restoreArguments();
module.exports = require('./mocha-reporter.cjs');
if (hook) require.extensions['.cjs'] = hook;
else delete require.extensions['.cjs'];
