/* eslint-disable @typescript-eslint/no-require-imports */
// Preloaded into the process of each test file, to queue canary tests after the file's own.
const { createHook } = require('node:async_hooks');
const { basename } = require('node:path');
const { isMainThread } = require('node:worker_threads');
const { importLibraries, runCanary } = require('./probes.cjs');
const { leaveHarness, stopPreloading, token } = require('./record.cjs');

// A failing "todo" is reported as a failure, but leaves the exit code alone.
const expectedToFail = { todo: true };
const testFile = process.argv[1];
let created = [];
let isInjecting = false;

// Every test is an async resource, so this hook sees tests declared without wrapping `test()`.
const hook = createHook({
  init(_id, type, _trigger, resource) {
    if (type === 'Test' && !isInjecting && created.push(resource) === 1)
      Promise.resolve().then(injectCanaries);
  },
});
module.exports = hook;

if (process.env.NODE_TEST_CONTEXT && isMainThread) {
  // Processes that the tests fork are not test files.
  process.execArgv = process.execArgv.filter((argument) => !argument.includes(token));
  stopPreloading('node-canary.cjs');
  hook.enable();
}

function injectCanaries() {
  const outermost = created.filter(
    (test) => test.constructor.name !== 'TestHook' && test.parent?.parent === null,
  );
  created = [];
  if (outermost.length === 0) return;
  leaveHarness();
  outermost.forEach(assignToTestFile);

  // Looked up only now, as the code under test has left them.
  const runner = require('node:test');
  isInjecting = true;
  for (const declare of new Set([runner, runner.test])) declare(token, expectedToFail, body);
  runner.describe(token, expectedToFail, () => void runner.it(token, expectedToFail, body));
  isInjecting = false;
}

/**
 * Assigns a test to the running test file. Node uses the place where `test()` was called, which may
 * be a shared helper.
 */
function assignToTestFile({ loc }) {
  const getStem = (path) => basename(path).split('.')[0];
  // With a source map, the location may also be the file that this one was compiled from.
  const isInHelper =
    loc?.file &&
    !/\.(test|spec)\./.test(basename(loc.file)) &&
    getStem(loc.file) !== getStem(testFile);
  if (isInHelper) loc.file = testFile;
}

async function body() {
  await runCanary(await importLibraries());
}
