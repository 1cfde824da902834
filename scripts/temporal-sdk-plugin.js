import { createRequire } from 'node:module';

const require = createRequire(import.meta.url);

/** What esbuild needs in order to bundle Temporal's SDK, which is CommonJS around a native library. */
export const temporalSdk = {
  name: 'temporal-sdk',
  setup(build) {
    // This file loads the native library from its own folder, so it stays in the installed package.
    build.onResolve({ filter: /^\.\/common$/ }, ({ importer }) =>
      importer.includes('core-bridge')
        ? { path: '@temporalio/core-bridge/common.js', external: true }
        : undefined,
    );

    // `import()` of bundled CommonJS gives only a default export, where Node gives the names too.
    build.onResolve({ filter: /^@temporalio\// }, ({ path, kind }) =>
      kind === 'dynamic-import' ? { path, namespace: 'named' } : undefined,
    );
    build.onLoad({ filter: /./, namespace: 'named' }, ({ path }) => ({
      contents: `export { ${Object.keys(require(path)).join(', ')} } from '${path}';`,
      resolveDir: import.meta.dirname,
    }));
  },
};
