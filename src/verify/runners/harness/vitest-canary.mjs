// A setup file that declares canary tests. Vitest runs it in the process of each test file, and
// collects its tests with that file's.
import { createRequire } from 'node:module';
import * as vitest from 'vitest';

const require = createRequire(import.meta.url);
const { doAssertionsWork, runCanary } = require('./probes.cjs');
const { token } = require('./record.cjs');

const libraries = () => ({
  expects: [vitest.expect, globalThis.expect].filter(Boolean),
  asserts: [vitest.assert],
});

// The body of a `describe` runs after the test file has loaded, so it sees the globals as the code
// under test has left them.
vitest.describe(token, () => {
  for (const declare of new Set([vitest.test, globalThis.test, globalThis.it].filter(Boolean)))
    declare(token, () => runCanary(libraries()));
});

// The canary tests run first in their file, so the assertions are checked again at its end.
vitest.afterAll(async () => {
  if (!(await doAssertionsWork(libraries())))
    throw new Error('Some code has disabled the assertions.');
});
