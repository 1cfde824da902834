/* eslint-disable @typescript-eslint/no-require-imports */
const { importLibraries, runCanary } = require('./probes.cjs');
const { describeError, record, token } = require('./record.cjs');

/**
 * Records the results, and declares the canary test: mocha creates its reporter after every test
 * file has loaded.
 */
module.exports = function Reporter(runner) {
  injectCanaries(runner);
  const recordCase = (test, status, error) => {
    const name = listTitles(test).join(' > ');
    record({
      type: 'case',
      file: test.file ?? test.parent?.file,
      name,
      status,
      // All files share one process, and so one canary test.
      group: String(process.pid),
      message: error && describeError(error),
    });
  };
  runner.once('start', () => exemptFromFilter(runner));
  runner.on('pass', (test) => recordCase(test, 'passed'));
  runner.on('pending', (test) => recordCase(test, 'skipped'));
  runner.on('fail', (test, error) => {
    recordCase(test, 'failed', error);
    // The canary test is recorded. Remove its failure, so that the exit code ignores it.
    if (test.title.includes(token)) runner.failures -= 1;
  });
  runner.once('end', () => record({ type: 'end' }));
};

/** Mocha has `titlePath` only from version 4. */
function listTitles({ parent, title }) {
  return parent ? [...listTitles(parent), title] : [];
}

function injectCanaries(runner) {
  const body = async () => runCanary(await importLibraries());
  if (globalThis.describe) {
    globalThis.describe(token, () => void globalThis.it(token, body)?.timeout(0));
  } else {
    // Other interfaces have other globals, or none.
    let Test;
    runner.suite.eachTest((test) => (Test = test.constructor));
    if (Test) runner.suite.constructor.create(runner.suite, token).addTest(new Test(token, body));
  }
}

function exemptFromFilter(runner) {
  const { _grep: filter, _invert: isInverted, _defaultGrep: noFilter } = runner;
  if (filter !== noFilter)
    runner.grep(
      { test: (title) => title.includes(token) || filter.test(title) !== Boolean(isInverted) },
      false,
    );
}
