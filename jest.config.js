export default {
  roots: ['<rootDir>/test'],
  testMatch: ['**/*.test.ts'],
  extensionsToTreatAsEsm: ['.ts', '.tsx'],
  transform: { '\\.tsx?$': ['@swc/jest', { jsc: { target: 'es2022' } }] },
  globalSetup: './test/support/global-setup.js',
  maxWorkers: '100%',
  workerIdleMemoryLimit: '1GB',
  // Only a guard against hangs: no test depends on how fast the machine is.
  testTimeout: 300_000,
};
