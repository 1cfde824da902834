// Preloaded by `bun test`. Fails the run if, after all tests, some assertion no longer throws.
import { afterAll, expect } from 'bun:test';
import probes from './probes.cjs';

afterAll(async () => {
  if (!(await probes.doAssertionsWork({ expects: [expect] })))
    throw new Error('Some code has disabled the assertions.');
});
