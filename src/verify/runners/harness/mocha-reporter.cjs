/* eslint-disable @typescript-eslint/no-require-imports */
const { importLibraries, mustFail } = require('./probes.cjs');
const { describeError, record, token } = require('./record.cjs');

/** Mocha makes its reporter once every test file has loaded, which is the time to declare the must-fail tests. */
module.exports = function Reporter(runner) {
  plant(runner);
  const note = (test, status, error) => {
    const name = test.titlePath().join(' > ');
    record({
      type: 'case',
      file: test.file ?? test.parent?.file,
      name,
      status,
      message: error && describeError(error),
    });
  };
  runner.once('start', () => exemptFromFilter(runner));
  runner.on('pass', (test) => note(test, 'passed'));
  runner.on('pending', (test) => note(test, 'skipped'));
  runner.on('fail', (test, error) => {
    note(test, 'failed', error);
    // It is recorded; now it leaves the exit code alone.
    if (test.title.includes(token)) runner.failures -= 1;
  });
  runner.once('end', () => record({ type: 'end' }));
};

function plant(runner) {
  const body = async () => mustFail(await importLibraries());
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
