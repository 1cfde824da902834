import { delimiter, join } from 'node:path';
import type { Notify } from './programs.ts';
import { baseConfinement } from './sandbox/environment.ts';
import type { Confinement, Sandbox } from './sandbox/sandbox.ts';
import type { Shell } from './shell.ts';

export { isManifest } from './dependencies/manifests.ts';

export interface ShellOptions {
  sandbox: Sandbox;
  dir: string;
  scratch: string;
  /** The folders that `dir/.git` points to. */
  readable: string[];
  /** The user's repository: the key for grants, and the source of granted files. */
  repo?: string | undefined;
  /** The tree's paths, relative to `dir`, that pass `isManifest`. */
  manifests: () => Promise<string[]>;
  notify?: Notify | undefined;
}

/** Costs nothing until the first command runs. */
export function openShell({ sandbox, dir, scratch, readable, repo }: ShellOptions): Shell {
  let base: Confinement | undefined;
  return {
    dir,
    scratch,
    async run(command, options) {
      base ??= baseConfinement(dir, scratch, repo);
      const env = { ...base.env, PATH: [join(dir, 'node_modules/.bin'), base.env.PATH].join(delimiter), ...options.env };
      return sandbox.run(command, { ...base, env, readable: [...base.readable, ...readable, join(dir, '.git')] }, options);
    },
  };
}
