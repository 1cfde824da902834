import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { bundleWorkflowCode, DefaultLogger } from '@temporalio/worker';
import { build } from 'esbuild';
import { root, sourceStamp, stampFile } from './stale.js';

process.chdir(root);
const stamp = sourceStamp();
rmSync('dist', { recursive: true, force: true });

// Libraries are bundled because loading them file by file would take most of a short command's time.
await build({
  entryPoints: { troupe: 'src/cli/main.ts', 'server-keeper': 'src/temporal/server-keeper.ts' },
  absWorkingDir: root,
  outdir: 'dist',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  external: ['@temporalio/*', 'open'],
  banner: { js: "import { createRequire as makeRequire } from 'node:module'; const require = makeRequire(import.meta.url), __filename = import.meta.filename;" },
  logLevel: 'warning',
});

const workflows = await bundleWorkflowCode({ workflowsPath: `${root}/src/workflows/index.ts`, logger: new DefaultLogger('ERROR') });
writeFileSync('dist/workflows.js', workflows.code);

if (existsSync('src/builder/ui/vite.config.ts')) await (await import('vite')).build({ configFile: 'src/builder/ui/vite.config.ts', logLevel: 'warn' });

writeFileSync(stampFile, stamp);
