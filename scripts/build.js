import { copyFileSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { bundleWorkflowCode, DefaultLogger } from '@temporalio/worker';
import { build } from 'esbuild';
import { build as buildPage } from 'vite';
import { noticesFor } from './notices.js';
import { root, sourceStamp, stampFile } from './stale.js';
import { temporalSdk } from './temporal-sdk-plugin.js';

const stamp = sourceStamp();
const dist = join(root, 'dist');
rmSync(dist, { recursive: true, force: true });
mkdirSync(dist);
await Promise.all([
  bundleProgram(),
  bundleWorkflows(),
  buildPage({ configFile: join(root, 'src/web/builder/ui/vite.config.ts'), logLevel: 'error' }),
]);
writeFileSync(stampFile, stamp);

/** Libraries are bundled because loading them file by file would take most of a short command's time. */
async function bundleProgram() {
  const sdk = dirname(createRequire(import.meta.url).resolve('@temporalio/worker'));
  const { metafile } = await build({
    entryPoints: {
      troupe: 'src/cli/main.ts',
      supervisor: 'src/temporal/supervisor.ts',
      // Temporal's worker looks for these two beside itself.
      'workflow-worker-thread': join(sdk, 'workflow/workflow-worker-thread.js'),
      'workflow-log-interceptor': join(sdk, 'workflow-log-interceptor.js'),
    },
    absWorkingDir: root,
    outdir: dist,
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    target: 'node20',
    minifyWhitespace: true,
    // `open` runs a script from its own folder. The rest serve only to bundle workflows, which is done here.
    external: ['open', 'webpack', 'memfs', 'unionfs', 'swc-loader', 'source-map-loader'],
    plugins: [temporalSdk],
    banner: {
      js: `import { createRequire as makeRequire } from 'node:module';
const require = makeRequire(import.meta.url), __filename = import.meta.filename, __dirname = import.meta.dirname;`,
    },
    metafile: true,
    logLevel: 'error',
  });
  copyFileSync(
    createRequire(sdk).resolve('source-map/lib/mappings.wasm'),
    join(dist, 'mappings.wasm'),
  );
  writeFileSync(
    join(dist, 'THIRD-PARTY-NOTICES.txt'),
    noticesFor(Object.keys(metafile.inputs).map((input) => join(root, input))),
  );
}

async function bundleWorkflows() {
  const { code } = await bundleWorkflowCode({
    workflowsPath: join(root, 'src/workflows/index.ts'),
    logger: new DefaultLogger('ERROR'),
  });
  // The worker insists on a source map, and would parse the real one, which is four times the code, at every start.
  const emptyMap = btoa(
    JSON.stringify({ version: 3, file: 'workflows.js', sources: [], names: [], mappings: '' }),
  );
  writeFileSync(
    join(dist, 'workflows.js'),
    `${code.slice(0, code.lastIndexOf('base64,'))}base64,${emptyMap}`,
  );
}
