/* eslint-disable @typescript-eslint/no-require-imports */
// Jest's own test runner, except that it declares must-fail tests once each test file has loaded.
const { createRequire } = require('node:module');
const { join } = require('node:path');
const { mustFail } = require('./probes.cjs');
const { token } = require('./record.cjs');

module.exports = function runFile(globalConfig, config, environment, runtime, testPath, ...rest) {
  let provided;
  after(runtime, 'setGlobalsForRuntime', (globals) => (provided = globals));
  for (const load of ['requireModule', 'unstable_importModule']) {
    after(runtime, load, (path, name) => {
      if (path === testPath && name === undefined) plant([environment.global, provided]);
    });
  }
  const { testNamePattern } = globalConfig;
  const withToken = testNamePattern ? { ...globalConfig, testNamePattern: `${token}|${testNamePattern}` } : globalConfig;
  return requireCircus(config.rootDir)(withToken, config, environment, runtime, testPath, ...rest);
};

/** Through the globals, and through what `@jest/globals` exports, as the code under test has left them. */
function plant(sources) {
  const values = (name) => [...new Set(sources.map((source) => source?.[name]).filter(Boolean))];
  const [test] = values('test');
  for (const declare of new Set([...values('test'), ...values('it')])) declare(token, () => mustFail({ expects: values('expect') }));
  for (const describe of values('describe')) describe(token, () => void test(token, () => mustFail({})));
}

function after(object, method, listener) {
  const original = object[method];
  if (!original) return;
  object[method] = function observed(...args) {
    const result = original.apply(this, args);
    if (method === 'unstable_importModule') return result.then((value) => (listener(...args), value));
    listener(...args);
    return result;
  };
}

/** By the way that jest itself depends on it, which holds however the packages are laid out. */
function requireCircus(rootDir) {
  const config = Object.keys(require.cache).find((path) => /[\\/]jest-(config|runner)[\\/]build[\\/]index\.js$/.test(path));
  for (const from of [config, join(rootDir, 'package.json')].filter(Boolean)) {
    try {
      const circus = createRequire(from)('jest-circus/runner');
      return circus.default ?? circus;
    } catch {
      // Not from there.
    }
  }
  throw new Error('troupe needs jest 27 or later, with jest-circus.');
}
