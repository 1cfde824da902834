/* eslint-disable @typescript-eslint/no-require-imports */
const { createRequire } = require('node:module');
const { join } = require('node:path');

const nothing = () => {};
const raise = () => {
  throw new Error('raised');
};

/** For each assertion, arguments with which it must throw. */
const falseAssertions = {
  ok: [false, 'false'],
  fail: ['failed'],
  ifError: [1],
  isTrue: [false],
  isFalse: [true],
  include: ['a', 'b'],
  equal: [1, 2],
  strictEqual: [1, 2],
  deepEqual: [[1], [2]],
  deepStrictEqual: [[1], [2]],
  notEqual: [1, 1],
  notStrictEqual: [1, 1],
  notDeepEqual: [[1], [1]],
  notDeepStrictEqual: [[1], [1]],
  match: ['a', /b/],
  doesNotMatch: ['a', /a/],
  throws: [nothing],
  doesNotThrow: [raise],
  rejects: [async () => {}],
  doesNotReject: [async () => raise()],
};

/** For each matcher of jest and vitest, a value and arguments with which it must throw. */
const falseExpectations = {
  toBe: [1, 2],
  toEqual: [[1], [2]],
  toStrictEqual: [[1], [2]],
  toMatchObject: [{ a: 1 }, { a: 2 }],
  toHaveProperty: [{}, 'a'],
  toBeTruthy: [0],
  toBeFalsy: [1],
  toBeNull: [1],
  toBeUndefined: [1],
  toBeDefined: [undefined],
  toBeInstanceOf: [1, Map],
  toBeCloseTo: [1, 2],
  toBeGreaterThan: [1, 2],
  toBeLessThan: [2, 1],
  toContain: [[1], 2],
  toHaveLength: [[], 1],
  toMatch: ['a', /b/],
  toThrow: [nothing],
};

/** Whether every false assertion of the given libraries still throws. */
async function doAssertionsWork({ asserts = [], expects = [], chais = [] }) {
  const assert = require('node:assert');
  const probes = [
    ...[assert, assert.strict, ...asserts, ...chais.map((chai) => chai.assert)].flatMap(
      listAssertProbes,
    ),
    ...expects.flatMap(listExpectProbes),
    ...chais.flatMap(listChaiProbes),
  ];
  for (const probe of probes) {
    try {
      await probe();
      return false;
    } catch {
      // Expected.
    }
  }
  return true;
}

/** The body of a canary test. It fails, unless some assertion has been disabled. */
async function runCanary(libraries) {
  if (await doAssertionsWork(libraries)) throw new Error('This test must fail.');
}

/** Node's assertions as ES modules see them, and chai where the project has it. */
async function importLibraries() {
  const asserts = await Promise.all([import('node:assert'), import('node:assert/strict')]);
  try {
    const chai = await import(createRequire(join(process.cwd(), 'package.json')).resolve('chai'));
    return { asserts, chais: [chai.default ?? chai] };
  } catch {
    return { asserts };
  }
}

function listAssertProbes(assert) {
  const known = Object.entries(falseAssertions).filter(
    ([name]) => typeof assert?.[name] === 'function',
  );
  return known.map(
    ([name, args]) =>
      () =>
        assert[name](...args),
  );
}

function listExpectProbes(expect) {
  return Object.entries(falseExpectations).map(
    ([name, [value, ...args]]) =>
      () =>
        expect(value)[name](...args),
  );
}

function listChaiProbes(chai) {
  return [
    () => chai.expect(1).to.equal(2),
    () => chai.expect([1]).to.deep.equal([2]),
    () => chai.expect([1]).to.eql([2]),
    () => chai.expect('a').to.include('b'),
    () => chai.expect(nothing).to.throw(),
    () => chai.expect(false).to.be.true,
  ];
}

module.exports = { doAssertionsWork, importLibraries, runCanary };
