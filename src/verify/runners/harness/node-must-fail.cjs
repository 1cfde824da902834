/* eslint-disable @typescript-eslint/no-require-imports */
// Preloaded into the process of each test file, to queue must-fail tests behind the file's own.
const { createHook } = require('node:async_hooks');
const { basename } = require('node:path');
const { isMainThread } = require('node:worker_threads');
const { importLibraries, mustFail } = require('./probes.cjs');
const { token } = require('./record.cjs');

// A failing "todo" is reported as a failure, but leaves the exit code alone.
const expectedToFail = { todo: true };
const testFile = process.argv[1];
let created = [];
let planting = false;

if (process.env.NODE_TEST_CONTEXT && isMainThread) {
  // Processes that the tests fork are not test files.
  process.execArgv = process.execArgv.filter((argument) => !argument.includes(token));
  // Every test is an async resource, which tells when a file has declared some without wrapping what it calls.
  createHook({
    init(_id, type, _trigger, resource) {
      if (type === 'Test' && !planting && created.push(resource) === 1)
        Promise.resolve().then(plant);
    },
  }).enable();
}

function plant() {
  const outermost = created.filter(
    (test) => test.constructor.name !== 'TestHook' && test.parent?.parent === null,
  );
  created = [];
  if (outermost.length === 0) return;
  outermost.forEach(creditToTestFile);

  // Looked up only now, as the code under test has left them.
  const runner = require('node:test');
  planting = true;
  for (const declare of new Set([runner, runner.test])) declare(token, expectedToFail, body);
  runner.describe(token, expectedToFail, () => void runner.it(token, expectedToFail, body));
  planting = false;
}

/** Node places a test where `test()` was called, which may be in a helper that many test files share. */
function creditToTestFile({ loc }) {
  const stemOf = (path) => basename(path).split('.')[0];
  // By a source map, a test may also lie in the file that this one was compiled from.
  const isInHelper =
    loc?.file &&
    !/\.(test|spec)\./.test(basename(loc.file)) &&
    stemOf(loc.file) !== stemOf(testFile);
  if (isInHelper) loc.file = testFile;
}

async function body() {
  await mustFail(await importLibraries());
}
