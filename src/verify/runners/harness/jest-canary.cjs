/* eslint-disable @typescript-eslint/no-require-imports */
// Wraps jest's own test runner, and declares canary tests after each test file has loaded.
const { createRequire } = require('node:module');
const { join } = require('node:path');
const { runCanary } = require('./probes.cjs');
const { token } = require('./record.cjs');

module.exports = function runFile(globalConfig, config, environment, runtime, testPath, ...rest) {
  let provided;
  const provide = runtime.setGlobalsForRuntime;
  runtime.setGlobalsForRuntime = (globals) => {
    provided = globals;
    return provide.call(runtime, globals);
  };
  callAfterLoading(runtime, testPath, () => injectCanaries([environment.global, provided]));

  const { testNamePattern } = globalConfig;
  const withToken = testNamePattern
    ? { ...globalConfig, testNamePattern: `${token}|${testNamePattern}` }
    : globalConfig;
  return requireRunner(config.rootDir)(withToken, config, environment, runtime, testPath, ...rest);
};

/**
 * Declares canary tests through the globals and through `@jest/globals`, as the code under test has
 * left them.
 */
function injectCanaries(sources) {
  const values = (name) => [...new Set(sources.map((source) => source?.[name]).filter(Boolean))];
  const [test] = values('test');
  for (const declare of new Set([...values('test'), ...values('it')]))
    declare(token, () => runCanary({ expects: values('expect') }));
  for (const describe of values('describe'))
    describe(token, () => void test(token, () => runCanary({})));
}

function callAfterLoading(runtime, testPath, listener) {
  const { requireModule, unstable_importModule: importModule } = runtime;
  runtime.requireModule = (path, ...rest) => {
    if (path !== testPath) return requireModule.call(runtime, path, ...rest);
    // Restored first, or jest would show this file as the location of every failed `require`.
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

/**
 * Loads the test runner from where jest itself finds it, which works with any package layout. Up to
 * version 26, jest comes with jasmine2 and without circus.
 */
function requireRunner(rootDir) {
  const config = Object.keys(require.cache).find((path) =>
    /[\\/]jest-(config|runner)[\\/]build[\\/]index\.js$/.test(path),
  );
  for (const name of ['jest-circus/runner', 'jest-jasmine2']) {
    for (const from of [config, join(rootDir, 'package.json')].filter(Boolean)) {
      try {
        const runner = createRequire(from)(name);
        return runner.default ?? runner;
      } catch {
        // Try the next location.
      }
    }
  }
  throw new Error('Neither jest-circus nor jest-jasmine2 is installed.');
}
