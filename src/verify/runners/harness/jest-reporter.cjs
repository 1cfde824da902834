/* eslint-disable @typescript-eslint/no-require-imports */
const { record, restoreArguments, token } = require('./record.cjs');

restoreArguments();

const statuses = { passed: 'passed', failed: 'failed' };

module.exports = class Reporter {
  onTestResult(_test, result, totals) {
    const file = result.testFilePath;
    for (const test of result.testResults) {
      const name = [...test.ancestorTitles, test.title].join(' > ');
      record({
        type: 'case',
        file,
        name,
        status: statuses[test.status] ?? 'skipped',
        message: test.failureMessages.join('\n'),
      });
    }
    const canaries = result.testResults.filter((test) => test.fullName.includes(token));
    const hasOwnTests = result.testResults.length > canaries.length;
    if (result.testExecError)
      record({
        type: 'load-error',
        file,
        message: result.failureMessage ?? result.testExecError.message,
      });
    else if (!hasOwnTests)
      record({ type: 'load-error', file, message: 'The file declares no test.' });

    // The canary tests are recorded. Remove their failures, so that the exit code ignores them.
    const failedCanaries = canaries.filter((test) => test.status === 'failed').length;
    totals.numFailedTests -= failedCanaries;
    if (failedCanaries > 0 && failedCanaries === result.numFailingTests && !result.testExecError)
      totals.numFailedTestSuites -= 1;
  }

  onRunComplete() {
    record({ type: 'end' });
  }
};
