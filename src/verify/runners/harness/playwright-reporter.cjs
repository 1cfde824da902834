/* eslint-disable @typescript-eslint/no-require-imports */
const { describeError, record } = require('./record.cjs');

const statuses = { expected: 'passed', flaky: 'passed', unexpected: 'failed', skipped: 'skipped' };

module.exports = class Reporter {
  onBegin(_config, suite) {
    this.suite = suite;
  }

  onError(error) {
    const message = describeError(error.message ? error : error.value);
    if (!message.includes('No tests found'))
      record({ type: 'load-error', file: error.location?.file, message });
  }

  onEnd() {
    for (const project of this.suite?.suites ?? []) {
      for (const file of project.suites) file.allTests().forEach((test) => recordTest(test, file));
    }
    record({ type: 'end' });
  }
};

function recordTest(test, file) {
  const [, project, , ...titles] = test.titlePath();
  const isExpectedFailure = test.expectedStatus === 'failed' && test.outcome() === 'expected';
  record({
    type: 'case',
    file: file.location.file,
    name: [project, ...titles].filter(Boolean).join(' > '),
    status: isExpectedFailure ? 'skipped' : statuses[test.outcome()],
    message: test.results.at(-1)?.errors.map(describeError).join('\n'),
    noCanary: true,
  });
}
