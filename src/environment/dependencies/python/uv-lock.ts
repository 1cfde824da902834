import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { parse, stringify } from 'smol-toml';
import { findOnPath } from '../../programs.ts';
import { leavesOf, omit, pick, type Table, tableAt } from '../data.ts';
import { InstallError, type Job } from '../ecosystem.ts';
import { dependencyCache } from '../installer.ts';
import { failureOf } from '../site.ts';
import type { Tree } from '../tree.ts';
import { uvRegistry } from './packages.ts';
import { addRequirement } from './requirements.ts';

const publicHosts = ['pypi.org', 'files.pythonhosted.org'];
const addressKeys = ['registry', 'index', 'url', 'git'];
const requirementKeys = ['dependencies', 'optional-dependencies'];
const projectKeys = [...requirementKeys, 'name', 'version', 'dynamic', 'requires-python'];

/** The tree's `uv.lock` files as the user's uv brings them up to date, by path. One that it cannot is left out. */
export async function updatedUvLocks(job: Job): Promise<Record<string, string>> {
  const locks: Record<string, string> = {};
  if (!(await findOnPath('uv'))) return locks;
  for (const folder of job.tree.projectsWith('pyproject.toml')) {
    const path = join(folder, 'uv.lock');
    try {
      if (job.tree.read(path) !== undefined) locks[path] = await updatedLock(job, folder, path);
    } catch (error) {
      if (!(error instanceof InstallError)) throw error;
    }
  }
  return locks;
}

/** With `--no-build`, uv runs no code of a package or of the tree. */
async function updatedLock(
  { tree, installer }: Job,
  folder: string,
  path: string,
): Promise<string> {
  checkHosts(tree, path, tree.parse(path, parse));
  const manifests = tree
    .projectsWith('pyproject.toml')
    .map((project) => join(project, 'pyproject.toml'));
  const rebuilt = Object.fromEntries(
    manifests.map((manifest) => [manifest, rebuiltManifest(tree, manifest)]),
  );
  const files = { ...rebuilt, [path]: tree.read(path) };
  const version = await installer.require('uv', 'uv --version');

  const result = await installer.once(
    { kind: 'uv-lock', inputs: [version, files], notice: `Updating ${path}` },
    async (site) => {
      site.write('tree', files);
      const cache = dependencyCache('downloads', 'uv');
      const step = {
        cwd: join('tree', folder),
        writable: [cache],
        registry: uvRegistry,
        env: { UV_CACHE_DIR: cache },
      };
      const locking = await site.attempt('uv lock --no-build --no-python-downloads', step);
      // The packages did install, so an index that uv cannot reach is no reason to pause the run.
      if (locking.exitCode !== 0) throw failureOf(locking, false);
    },
  );
  const lock = await readFile(join(result, 'tree', path), 'utf8');
  checkHosts(tree, path, parse(lock));
  return lock;
}

/** Only what decides the lockfile, and nothing by which a model could choose where packages come from. */
function rebuiltManifest(tree: Tree, path: string): string {
  const whole = tableAt(tree.parse(path, parse));
  const project = pick(tableAt(whole, 'project'), projectKeys);
  const uv = tableAt(whole, 'tool', 'uv');
  const usersUv = tableAt(tree.parseUsersCopy(path, parse), 'tool', 'uv');
  if (!isDeepStrictEqual(omit(uv, ['dev-dependencies']), omit(usersUv, ['dev-dependencies']))) {
    throw new InstallError(`Only the user may change uv's settings in ${path}.`);
  }
  const requirements = leavesOf([
    pick(project, requirementKeys),
    whole['dependency-groups'],
    uv['dev-dependencies'],
  ]);
  for (const [, requirement] of requirements) addRequirement([], requirement, path);

  const rebuilt: Table = { ...pick(whole, ['dependency-groups', 'build-system']), tool: { uv } };
  return stringify(whole.project ? { ...rebuilt, project } : rebuilt);
}

/** A host that the user's own lockfile does not name is a model's choice, or else their mirror, of no use to their colleagues. */
function checkHosts(tree: Tree, path: string, lock: unknown): void {
  const known = [...publicHosts, ...hostsIn(tree.parseUsersCopy(path, parse))];
  const unknown = hostsIn(lock).find((host) => !known.includes(host));
  if (unknown) throw new InstallError(`${path} names ${unknown}.`);
}

function hostsIn(lock: unknown): string[] {
  const addresses = leavesOf(lock).filter(
    ([key, text]) => addressKeys.includes(key) && URL.canParse(text),
  );
  return addresses.map(([, address]) => new URL(address).host);
}
