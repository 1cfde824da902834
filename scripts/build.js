// Builds dist/: the program, the workflow bundle and the browser's pages.
import { cpSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import { bundleWorkflowCode, DefaultLogger } from '@temporalio/worker';
import { build, transform } from 'esbuild';
import { build as buildWithVite } from 'vite';
import { formatNotices } from './notices.js';
import { replaceDist, root } from './stale.js';
import { copySdkAssets, sdkEntryPoints, sdkExternals, sdkPlugin } from './temporal-sdk.js';

/** zod's messages in other languages are half its size, and every run would load them. */
const withoutZodLocales = {
  name: 'without-zod-locales',
  setup: (build) =>
    build.onLoad({ filter: /zod\/v4\/locales\/index\.js$/ }, () => ({
      contents: "export { default as en } from './en.js';",
    })),
};

await replaceDist(root, async (folder) => {
  const [program, pages] = await Promise.all([
    bundleProgram(folder),
    bundlePages(folder),
    bundleWorkflows(folder),
  ]);
  writeFileSync(join(folder, 'THIRD-PARTY-NOTICES.txt'), formatNotices([...program, ...pages]));
});

/**
 * Bundles the libraries too: loading them file by file would take most of a short command. Returns
 * the files that went in.
 */
async function bundleProgram(folder) {
  const { metafile } = await build({
    entryPoints: {
      troupe: 'src/cli/main.ts',
      supervisor: 'src/temporal/supervisor.ts',
      relay: 'src/temporal/relay.ts',
      ...sdkEntryPoints,
    },
    absWorkingDir: root,
    outdir: folder,
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    target: 'node20',
    minifyWhitespace: true,
    // `open` runs a script from its own folder.
    external: ['open', ...sdkExternals],
    plugins: [sdkPlugin, withoutZodLocales],
    banner: {
      js: `import { createRequire as makeRequire } from 'node:module';
const require = makeRequire(import.meta.url), __filename = import.meta.filename, __dirname = import.meta.dirname;`,
    },
    metafile: true,
    logLevel: 'error',
  });
  copySdkAssets(folder);
  copyGrammars(folder);
  return Object.keys(metafile.inputs).map((input) => join(root, input));
}

/** Copies the parser that finds mutants, and the grammars of the languages that it is used for. */
function copyGrammars(folder) {
  const source = dirname(createRequire(import.meta.url).resolve('@vscode/tree-sitter-wasm'));
  const isUsed = /tree-sitter(-(javascript|typescript|tsx|python|go|rust|java))?\.wasm$/;
  cpSync(source, join(folder, 'grammars'), {
    recursive: true,
    filter: (path) => path === source || isUsed.test(path),
  });
}

async function bundleWorkflows(folder) {
  const { code } = await bundleWorkflowCode({
    workflowsPath: join(root, 'src/workflows/index.ts'),
    logger: new DefaultLogger('ERROR'),
  });
  // Every worker reads it twice, with its source map. The SDK checks the first line.
  const small = await transform(code, {
    banner: code.slice(0, code.indexOf('\n')),
    minifyWhitespace: true,
    legalComments: 'none',
    sourcemap: 'inline',
    sourcesContent: false,
  });
  writeFileSync(join(folder, 'workflows.js'), small.code);
}

/** Returns the files that went in. */
async function bundlePages(folder) {
  const pages = join(root, 'src/web');
  const { output } = await buildWithVite({
    configFile: join(pages, 'vite.config.ts'),
    build: { outDir: join(folder, 'web') },
    logLevel: 'error',
  });
  return output
    .flatMap((file) => file.moduleIds ?? file.originalFileNames)
    .map((file) => resolve(pages, file));
}
