// Rewrites schemas/ and the generated tables in docs/ from the code. Run it after changing a stage
// or a setting.
import { writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { root } from './stale.js';

process.chdir(root);
const outfile = 'node_modules/.cache/generated-files.mjs';
await build({
  entryPoints: ['src/pipeline/generated-files.ts'],
  outfile,
  bundle: true,
  packages: 'external',
  format: 'esm',
  platform: 'node',
});

const { generateFiles } = await import(pathToFileURL(outfile));
for (const [path, content] of Object.entries(generateFiles(root))) writeFileSync(path, content);
