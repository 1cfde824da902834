import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

// If a test here fails after an upgrade of the SDK, bring scripts/temporal-sdk.js in line first.

const workerMain = createRequire(import.meta.url).resolve('@temporalio/worker');

/** The expressions with which the code in a folder finds a file by its own location. */
function listPathLookups(folder) {
  return readdirSync(folder, { recursive: true })
    .filter((file) => file.endsWith('.js'))
    .sort()
    .flatMap((file) => {
      const code = readFileSync(join(folder, file), 'utf8').replace(/^\s*(\*|\/\/).*/gm, '');
      const lookups = code.match(/require\.resolve\([^)]*\)|__dirname[^)\n]*/g) ?? [];
      return lookups.map((lookup) => `${file}: ${lookup}`);
    });
}

test("the SDK's worker loads no files by path but those that the build knows", () => {
  expect(listPathLookups(dirname(workerMain))).toEqual([
    // The debug replayer and the bundler never run from dist/.
    "debug-replayer/index.js: require.resolve('./worker-thread')",
    "debug-replayer/index.js: require.resolve('./inbound-interceptor')",
    "debug-replayer/index.js: require.resolve('./outbound-interceptor')",
    "worker.js: require.resolve('./workflow-log-interceptor')",
    "workflow/bundler.js: __dirname, 'module-overrides'",
    "workflow/bundler.js: require.resolve('source-map-loader')",
    "workflow/bundler.js: require.resolve('swc-loader')",
    "workflow/threaded-vm.js: require.resolve('./workflow-worker-thread')",
  ]);
});

test("the SDK's source map reader loads only mappings.wasm by path", () => {
  const reader = dirname(createRequire(workerMain).resolve('source-map'));
  expect(listPathLookups(join(reader, 'lib'))).toEqual([
    'read-wasm.js: __dirname, "mappings.wasm"',
  ]);
});

test("the SDK's bridge loads its native library only through common.js", () => {
  const bridge = createRequire(workerMain).resolve('@temporalio/core-bridge');
  expect(readFileSync(bridge, 'utf8').match(/(?<=require\(')\.[^']*/g)).toEqual([
    './common',
    './lib/index',
    './lib/errors',
  ]);
});
