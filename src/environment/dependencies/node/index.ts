import { existsSync, mkdirSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import type { Mount } from '../../sandbox/sandbox.ts';
import { quoteShellWord } from '../../shell.ts';
import type { Job, Need, Provision } from '../ecosystem.ts';
import { checkedLockfile } from './lockfiles.ts';
import {
  download,
  fetchManager,
  managerFor,
  offlineSettings,
  scriptRunnerFor,
} from './managers.ts';
import { hasDependencies, membersOf, stageProject } from './project.ts';
import { runInstallScripts } from './scripts.ts';
import { updatedLockfile } from './updated-lockfile.ts';

/** Where Vite, Vitest, Babel, webpack and others write inside `node_modules`. */
const cacheFolders = ['.cache', '.tmp', '.vite', '.vite-temp', '.vitest'];

/** One need for each package that is not a member of another's workspace. */
export function nodeNeeds(job: Job): Need[] {
  const needs: Need[] = [];
  const covered = new Set<string>();
  for (const root of job.tree.projectsWith('package.json')) {
    if (covered.has(root)) continue;
    const members = membersOf(job.tree, root);
    for (const member of members) covered.add(member);
    needs.push({
      manifest: join(root, 'package.json'),
      essential: root === '.',
      provide: () => provide(job, root, members),
    });
  }
  return needs;
}

/**
 * The install is a skeleton of the tree, whose `node_modules` folders are attached to each worktree. Links between
 * workspace members are relative, so there they lead to the worktree's own sources.
 */
async function provide(
  { tree, installer, command, scratch }: Job,
  root: string,
  members: string[],
): Promise<Provision> {
  const files = stageProject(tree, root, members);
  const manager = managerFor(tree, root);
  const isNeeded = members.length > 1 || hasDependencies(tree, root);
  const tool =
    isNeeded || command.includes(manager.name)
      ? await fetchManager(installer, scriptRunnerFor(manager))
      : undefined;
  const env = offlineSettings(manager, join(tree.dir, root), scratch);
  const withTool = { env, readable: tool ? [tool.folder] : [], path: tool ? [tool.bin] : [] };
  if (!isNeeded) return withTool;

  const version = await installer.require('Node.js', 'node --version');
  const lockPath = join(root, manager.lockfile);
  const lockfile = tree.read(lockPath);
  const inputs = [version, manager, files, lockfile];
  const folder = await installer.once(
    { kind: 'node', inputs, notice: `Installing packages with ${manager.name}` },
    async (site) => {
      site.write('tree', { ...files, [lockPath]: checkedLockfile(tree, lockPath) });
      await download(site, root, manager, installer);
      const installed = members
        .map((member) => site.path('tree', member, 'node_modules'))
        .filter((path) => existsSync(path));
      for (const modules of installed)
        for (const cache of cacheFolders) mkdirSync(join(modules, cache), { recursive: true });
      await runInstallScripts(site, installed, installer.notify);
    },
  );

  const mounts = members.flatMap((member) =>
    listMounts(join(folder, 'tree', member), join(tree.dir, member)),
  );
  const lockfiles = async (): Promise<Record<string, string>> =>
    updatedLockfile(tree, join(folder, 'tree'), lockPath);
  const path = [join(tree.dir, root, 'node_modules/.bin'), ...withTool.path];
  const prelude = skipPlainInstall(manager.name, lockfile !== undefined);
  return {
    ...withTool,
    path,
    readable: [...withTool.readable, folder],
    mounts,
    lockfiles,
    prelude,
  };
}

/** `npm install && npm test` is a habit, and the first half would fail on a folder that is read-only. */
function skipPlainInstall(name: string, hasLockfile: boolean): string {
  const fromLockfile = hasLockfile
    ? ['ci', 'install --frozen-lockfile', 'install --immutable']
    : [];
  const plainInstalls = ['i', 'install', 'install --silent', ...fromLockfile]
    .map(quoteShellWord)
    .join(' | ');
  return `${name}() { case "$*" in ${plainInstalls}) echo 'Dependencies are already installed.' ;; *) command ${name} "$@" ;; esac; }`;
}

function listMounts(installed: string, member: string): Mount[] {
  // An install script could have left a symlink to anywhere.
  const isReal = (path: string): boolean => existsSync(path) && realpathSync.native(path) === path;
  const source = join(installed, 'node_modules');
  const caches = cacheFolders.filter((name) => isReal(join(source, name)));
  return isReal(source)
    ? [{ source, target: join(member, 'node_modules'), caches, persistent: true }]
    : [];
}
