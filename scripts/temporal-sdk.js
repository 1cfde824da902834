// All that the build knows of the Temporal SDK's private files. The SDK is bundled because loading
// it file by file adds a quarter of a second to every run's start, and a bundled worker still loads
// a few files by path. test/scripts/temporal-sdk.test.ts fails when the SDK changes which ones.
import { copyFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

const require = createRequire(import.meta.url);
const workerMain = require.resolve('@temporalio/worker');
/** It loads the native library from its own folder, and so stays there. */
const bridgeLoader = '@temporalio/core-bridge/common.js';

/** The modules that the worker looks for beside itself. */
export const sdkEntryPoints = {
  'workflow-worker-thread': join(dirname(workerMain), 'workflow/workflow-worker-thread.js'),
  'workflow-log-interceptor': join(dirname(workerMain), 'workflow-log-interceptor.js'),
};

export const sdkExternals = [
  // These only bundle workflows, which the build has already done.
  ...['webpack', 'memfs', 'unionfs', 'swc-loader', 'source-map-loader'],
];

/** Copies the file that the worker's source map reader looks for beside itself. */
export function copySdkAssets(folder) {
  const wasm = createRequire(workerMain).resolve('source-map/lib/mappings.wasm');
  copyFileSync(wasm, join(folder, 'mappings.wasm'));
}

/** The esbuild plugin for the SDK. */
export const sdkPlugin = {
  name: 'temporal-sdk',
  setup(build) {
    // The rest of the bridge is bundled, or it would load second copies of gRPC and of the SDK.
    build.onResolve({ filter: /^\.\/common$/ }, ({ importer }) =>
      importer === require.resolve('@temporalio/core-bridge')
        ? { path: bridgeLoader, external: true }
        : undefined,
    );
    // `import()` of a bundled package gets its named exports, as in Node.
    build.onResolve({ filter: /^@temporalio\// }, ({ path, kind }) =>
      kind === 'dynamic-import' ? { path, namespace: 'named' } : undefined,
    );
    build.onLoad({ filter: /./, namespace: 'named' }, ({ path }) => ({
      contents: `export { ${Object.keys(require(path)).join(', ')} } from '${path}';`,
      resolveDir: import.meta.dirname,
    }));
  },
};
