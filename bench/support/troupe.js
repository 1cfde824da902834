import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { execa } from 'execa';
import { root } from '../../scripts/stale.js';

export const program = join(root, 'dist/troupe.js');

/**
 * Returns an environment that gives troupe its own home and server, and none of the user's keys.
 */
export function createTroupeEnvironment(home) {
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/_API_KEY$|^(OPENAI|ANTHROPIC|TEMPORAL|GITHUB|GH|INIT)_/.test(name),
  );
  return { ...Object.fromEntries(inherited), TROUPE_HOME: home };
}

export function runTroupeCommand(home, args, options) {
  const env = createTroupeEnvironment(home);
  return execa(process.execPath, [program, ...args], {
    env,
    extendEnv: false,
    stdin: 'ignore',
    reject: false,
    ...options,
  });
}

/** Imports internals.ts. It is bundled first, because Node 20 cannot read TypeScript. */
export async function importInternals() {
  const folder = mkdtempSync(join(tmpdir(), 'troupe-source-'));
  const outfile = join(folder, 'module.mjs');
  try {
    await build({
      entryPoints: [join(root, 'bench/support/internals.ts')],
      outfile,
      bundle: true,
      format: 'esm',
      platform: 'node',
      banner: {
        js: "import { createRequire as makeRequire } from 'node:module'; const require = makeRequire(import.meta.url);",
      },
    });
    return await import(pathToFileURL(outfile));
  } finally {
    rmSync(folder, { recursive: true });
  }
}
