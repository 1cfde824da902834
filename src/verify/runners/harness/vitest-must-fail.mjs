// A set-up file: it runs in the process of each test file, and its tests are collected with that file's.
import { createRequire } from 'node:module';
import * as vitest from 'vitest';

const require = createRequire(import.meta.url);
const { assertionsWork, mustFail } = require('./probes.cjs');
const { token } = require('./record.cjs');

const libraries = () => ({
  expects: [vitest.expect, globalThis.expect].filter(Boolean),
  asserts: [vitest.assert],
});

// The body of a `describe` runs once the test file has loaded, and so meets the globals as the code under test has left them.
vitest.describe(token, () => {
  for (const declare of new Set([vitest.test, globalThis.test, globalThis.it].filter(Boolean)))
    declare(token, () => mustFail(libraries()));
});

// Those tests come first in their file, so this looks again at its end.
vitest.afterAll(async () => {
  if (!(await assertionsWork(libraries())))
    throw new Error('Some code has disabled the assertions.');
});
