import { availableParallelism } from 'node:os';

export default {
  roots: ['<rootDir>/test'],
  testMatch: ['**/*.test.ts'],
  extensionsToTreatAsEsm: ['.ts', '.tsx'],
  transform: { '\\.tsx?$': ['@swc/jest', { jsc: { target: 'es2022' } }] },
  globalSetup: './test/support/global-setup.js',
  // Much of a test's time is spent waiting for servers and installs.
  maxWorkers: availableParallelism() + 1,
  testSequencer: './test/support/sequencer.js',
  // The larger a worker grows, the longer it takes to start each process.
  workerIdleMemoryLimit: '250MB',
  // Only a guard against hangs: no test depends on how fast the machine is.
  testTimeout: 300_000,
};
