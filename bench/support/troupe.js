import { join } from 'node:path';
import { execa } from 'execa';
import { root } from '../../scripts/stale.js';

export const program = join(root, 'dist/troupe.js');

/** The environment of a troupe that has its own home and server, and none of the user's keys. */
export function troupeEnvironment(home) {
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/_API_KEY$|^(OPENAI|ANTHROPIC|TEMPORAL|GITHUB|GH|INIT)_/.test(name),
  );
  return { ...Object.fromEntries(inherited), TROUPE_HOME: home };
}

export function troupe(home, args, options) {
  const env = troupeEnvironment(home);
  return execa(process.execPath, [program, ...args], {
    env,
    extendEnv: false,
    stdin: 'ignore',
    reject: false,
    ...options,
  });
}
