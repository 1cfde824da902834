/* eslint-disable @typescript-eslint/no-require-imports */
// Preloaded into the process of each test file, to queue must-fail tests behind the file's own.
const { createHook } = require('node:async_hooks');
const { isMainThread } = require('node:worker_threads');
const { importLibraries, mustFail } = require('./probes.cjs');
const { token } = require('./record.cjs');

// A failing "todo" is reported as a failure, but leaves the exit code alone.
const expectedToFail = { todo: true };
let created = [];
let planting = false;

if (process.env.NODE_TEST_CONTEXT && isMainThread) {
  // Processes that the tests fork are not test files.
  process.execArgv = process.execArgv.filter((argument) => !argument.includes(token));
  // Every test is an async resource, which tells when a file has declared some without wrapping what it calls.
  createHook({
    init(_id, type, _trigger, resource) {
      if (type === 'Test' && !planting && created.push(resource) === 1) Promise.resolve().then(plant);
    },
  }).enable();
}

function plant() {
  const declaredTests = created.some((test) => test.constructor.name !== 'TestHook' && test.parent?.parent === null);
  created = [];
  if (!declaredTests) return;

  // Looked up only now, as the code under test has left them.
  const runner = require('node:test');
  planting = true;
  for (const declare of new Set([runner, runner.test])) declare(token, expectedToFail, body);
  runner.describe(token, expectedToFail, () => void runner.it(token, expectedToFail, body));
  planting = false;
}

async function body() {
  await mustFail(await importLibraries());
}
