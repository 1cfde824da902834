import { createPriceJob } from '../comparison/price-library.js';

const size = { modules: 1, functions: 1 };
const imports = `import assert from 'node:assert/strict';
import { test } from 'node:test';
`;

export const oneFile = createPriceJob(size);

/** A pipeline of `count` stages. All but three make one model call and store its document. */
export function createLongPipeline(count) {
  return `stages:\n${'  - pm\n'.repeat(count - 3)}  - qa_write\n  - senior_engineer\n  - test_fix\n`;
}

/** A job in a repository that already has `count` tests, 100 in each file. */
export function createJobWithTests(count) {
  const formatTest = (file, index) =>
    `test('sum ${file}.${index}', () => assert.equal(${file} + ${index}, ${file + index}));\n`;
  const files = Array.from({ length: count / 100 }, (_, file) => [
    `test/sums-${file}.test.js`,
    imports + Array.from({ length: 100 }, (_, index) => formatTest(file, index)).join(''),
  ]);
  return createPriceJob({ ...size, files: Object.fromEntries(files) });
}

/** A job in a repository whose suite takes this long. */
export function createJobWithSlowSuite(seconds) {
  const slow = `test('waits', () => new Promise((resolve) => setTimeout(resolve, ${1000 * seconds})));\n`;
  return createPriceJob({ ...size, files: { 'test/slow.test.js': imports + slow } });
}
