/* eslint-disable @typescript-eslint/no-require-imports */
// Jest's own test runner, except that it declares must-fail tests once each test file has loaded.
const { createRequire } = require('node:module');
const { join } = require('node:path');
const { mustFail } = require('./probes.cjs');
const { token } = require('./record.cjs');

module.exports = function runFile(globalConfig, config, environment, runtime, testPath, ...rest) {
  let provided;
  const provide = runtime.setGlobalsForRuntime;
  runtime.setGlobalsForRuntime = (globals) => {
    provided = globals;
    return provide.call(runtime, globals);
  };
  afterLoading(runtime, testPath, () => plant([environment.global, provided]));

  const { testNamePattern } = globalConfig;
  const withToken = testNamePattern
    ? { ...globalConfig, testNamePattern: `${token}|${testNamePattern}` }
    : globalConfig;
  return requireCircus(config.rootDir)(withToken, config, environment, runtime, testPath, ...rest);
};

/** Through the globals, and through what `@jest/globals` exports, as the code under test has left them. */
function plant(sources) {
  const values = (name) => [...new Set(sources.map((source) => source?.[name]).filter(Boolean))];
  const [test] = values('test');
  for (const declare of new Set([...values('test'), ...values('it')]))
    declare(token, () => mustFail({ expects: values('expect') }));
  for (const describe of values('describe'))
    describe(token, () => void test(token, () => mustFail({})));
}

function afterLoading(runtime, testPath, listener) {
  const { requireModule, unstable_importModule: importModule } = runtime;
  runtime.requireModule = (path, ...rest) => {
    if (path !== testPath) return requireModule.call(runtime, path, ...rest);
    // Put back first, or jest would show this file as the place of every failed `require`.
    runtime.requireModule = requireModule;
    runtime.requireModule(path, ...rest);
    return listener();
  };
  runtime.unstable_importModule = async (path, ...rest) => {
    const loaded = await importModule.call(runtime, path, ...rest);
    if (path === testPath) listener();
    return loaded;
  };
}

/** By the way that jest itself depends on it, which holds however the packages are laid out. */
function requireCircus(rootDir) {
  const config = Object.keys(require.cache).find((path) =>
    /[\\/]jest-(config|runner)[\\/]build[\\/]index\.js$/.test(path),
  );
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
