import { delimiter, join } from 'node:path';
import { UserError } from '../../errors.ts';
import type { ShellOptions } from '../open-shell.ts';
import type { Confinement } from '../sandbox/sandbox.ts';
import { cargoNeeds } from './cargo.ts';
import { type Ecosystem, InstallError, type Need, type Provision } from './ecosystem.ts';
import { goNeeds } from './go.ts';
import { Installer } from './installer.ts';
import { mavenNeeds } from './maven/index.ts';
import { nodeNeeds } from './node/index.ts';
import { pythonNeeds } from './python/index.ts';
import { Tree } from './tree.ts';

/** `usersOwn` is the folder that, if the user grants it, takes the place of troupe's install. */
const ECOSYSTEMS: { needs: Ecosystem; usersOwn?: string }[] = [
  { needs: nodeNeeds, usersOwn: 'node_modules' },
  { needs: pythonNeeds, usersOwn: '.venv' },
  { needs: goNeeds },
  { needs: cargoNeeds },
  { needs: mavenNeeds },
];

export interface Dependencies {
  provisions: Provision[];
  /** What went wrong with needs that the command can do without. */
  notes: string[];
}

/** Installs what the tree's manifests ask for, unless the cache has it. Throws an `InstallError` if an essential need fails. */
export async function installDependencies(
  { sandbox, dir, scratch, repo, manifests, notify }: ShellOptions,
  command: string,
  grantedFiles: string[],
  signal: AbortSignal | undefined,
): Promise<Dependencies> {
  const job = { tree: new Tree(dir, await manifests(), repo), installer: new Installer(sandbox, notify, signal), command, scratch };
  const dependencies: Dependencies = { provisions: [], notes: [] };
  for (const { needs, usersOwn } of ECOSYSTEMS) {
    if (usersOwn && grantedFiles.includes(usersOwn)) {
      dependencies.provisions.push({ path: [join(dir, usersOwn, 'bin')] });
      continue;
    }
    for (const need of needs(job)) await meet(need, dependencies);
  }
  return dependencies;
}

async function meet(need: Need, { provisions, notes }: Dependencies): Promise<void> {
  try {
    provisions.push(await need.provide());
  } catch (error) {
    if (!(error instanceof InstallError || error instanceof UserError)) throw error;
    error.message = `The dependencies of ${need.manifest} did not install.\n${error.message}`;
    if (need.essential) throw error;
    notes.push(error.message);
  }
}

export function withProvision(confinement: Confinement, provision: Provision): Confinement {
  const PATH = [...(provision.path ?? []), confinement.env.PATH].join(delimiter);
  return {
    ...confinement,
    env: { ...confinement.env, ...provision.env, PATH },
    readable: [...confinement.readable, ...(provision.readable ?? [])],
    attachments: [...confinement.attachments, ...(provision.attachments ?? [])],
  };
}
