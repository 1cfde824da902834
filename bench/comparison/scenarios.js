// Scenarios with an instant model. `Arena` says what their fields mean.
import { createJob } from './jobs.js';

const oneFile = createJob({ modules: 1, functions: 1 });

export const oneFileQuick = { job: oneFile, mode: 'quick' };
export const oneFileTdd = { job: oneFile, mode: 'tdd' };

export function modules(count, shape) {
  return { job: createJob({ modules: count, ...shape }), mode: 'tdd' };
}

export function extraTurns(turns) {
  return { ...oneFileQuick, turns };
}

/** Each extra stage makes one model call and stores its document. */
export function extraStages(count) {
  return {
    job: oneFile,
    pipeline: `stages:\n${'  - pm\n'.repeat(count)}  - qa_write\n  - senior_engineer\n  - test_fix\n`,
  };
}

/** The repository already has this many tests, a hundred to a file. */
export function existingTests(count) {
  const testOf = (file, index) =>
    `test('sum ${file}.${index}', () => assert.equal(${file} + ${index}, ${file + index}));`;
  const fileOf = (file) => `import assert from 'node:assert/strict';
import { test } from 'node:test';
${Array.from({ length: 100 }, (_, index) => testOf(file, index)).join('\n')}
`;
  const files = Array.from({ length: count / 100 }, (_, file) => [
    `test/sums-${file}.test.js`,
    fileOf(file),
  ]);
  return { ...oneFileQuick, files: Object.fromEntries(files) };
}
