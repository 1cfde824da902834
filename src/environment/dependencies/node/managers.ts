import { dirname, join } from 'node:path';
import { quoteShellWord } from '../../shell.ts';
import { stringsOf, tableAt } from '../data.ts';
import { dependencyCache, type Installer } from '../installer.ts';
import { type Registry, settingsOf } from '../registry.ts';
import type { Site } from '../site.ts';
import type { Tree } from '../tree.ts';

export interface Manager {
  name: 'npm' | 'pnpm' | 'yarn';
  lockfile: string;
  /** Downloads, and runs no script. A stale lockfile is brought up to date, since an engineer cannot do that offline. */
  install: string;
  /** The manager's own package and version, for those that do not come with Node. */
  release?: [name: string, range: string];
}

export interface FetchedManager {
  folder: string;
  bin: string;
}

const npmManager: Manager = {
  name: 'npm',
  lockfile: 'package-lock.json',
  install: 'npm install --ignore-scripts --no-audit --no-fund',
};
const classicYarn: Manager = {
  name: 'yarn',
  lockfile: 'yarn.lock',
  install:
    'yarn install --ignore-scripts --ignore-engines --non-interactive --cache-folder "$TMPDIR"',
  release: ['yarn', '1'],
};
const modernYarn: Manager = {
  ...classicYarn,
  install: 'yarn install --mode=skip-build',
  release: ['@yarnpkg/cli-dist', '4'],
};
const pnpmInstall = [
  'pnpm install --ignore-scripts --ignore-pnpmfile --no-frozen-lockfile',
  // Through hard links, an install script could change the store that all installs share.
  '--package-import-method=clone-or-copy',
  // A shim would go on calling Node for a command that its install script turns into a binary, as esbuild's does.
  '--config.prefer-symlinked-executables=true',
].join(' ');

/** The last release of pnpm that writes each older format of its lockfile. */
const pnpmForOldFormat: Record<string, string> = { 5: '7', 6: '8' };

const npmRegistry: Registry = {
  variables:
    /^(npm_config_(.*registry|.*_auth.*|.*proxy|ca|cafile|strict_ssl|userconfig|fetch_.*)|YARN_(REGISTRY|NPM_\w+))$/i,
  files: [
    '.npmrc',
    '.yarnrc',
    '.yarnrc.yml',
    '.config/pnpm/rc',
    join(dirname(process.execPath), '../etc/npmrc'),
  ],
};

export function managerFor(tree: Tree, root: string): Manager {
  const read = (name: string): string | undefined => tree.read(join(root, name));
  const [declared = ''] = stringsOf(
    tableAt(tree.parse(join(root, 'package.json'), JSON.parse)).packageManager,
  );
  const [pnpmLock, yarnLock] = [read('pnpm-lock.yaml'), read('yarn.lock')];
  const isChosen = (name: string, sign: string | undefined): boolean =>
    declared ? declared.startsWith(`${name}@`) : sign !== undefined;

  if (isChosen('pnpm', pnpmLock ?? read('pnpm-workspace.yaml'))) {
    const format = /^lockfileVersion: '?(\d+)/.exec(pnpmLock ?? '')?.[1] ?? '';
    const release = pnpmForOldFormat[format] ?? '10';
    return {
      name: 'pnpm',
      lockfile: 'pnpm-lock.yaml',
      install: pnpmInstall,
      release: ['pnpm', release],
    };
  }
  if (isChosen('yarn', yarnLock))
    return /^yarn@[2-9]/.test(declared) || yarnLock?.includes('__metadata:')
      ? modernYarn
      : classicYarn;
  return read('npm-shrinkwrap.json') === undefined
    ? npmManager
    : { ...npmManager, lockfile: 'npm-shrinkwrap.json' };
}

/** The manager for commands in the worktree. Yarn 2 and later run no script without their own install state, so Yarn 1 stands in. */
export function scriptRunnerFor(manager: Manager): Manager {
  return manager === modernYarn ? classicYarn : manager;
}

/** Keeps a manager from reaching for the network, or for another release of itself, when it only has a script to run. */
export function offlineSettings(
  { name }: Manager,
  project: string,
  scratch: string,
): Record<string, string> {
  const yarnFolder = join(scratch, 'yarn');
  const settings = {
    npm: {},
    pnpm: {
      npm_config_manage_package_manager_versions: 'false',
      npm_config_verify_deps_before_run: 'false',
      NODE_PATH: join(project, 'node_modules/.pnpm/node_modules'),
    },
    yarn: {
      YARN_IGNORE_PATH: '1',
      SKIP_YARN_COREPACK_CHECK: '1',
      YARN_CACHE_FOLDER: yarnFolder,
      YARN_GLOBAL_FOLDER: yarnFolder,
    },
  };
  return { npm_config_offline: 'true', ...settings[name] };
}

/** pnpm and Yarn come from the registry: the machine may lack them, or have only a Corepack shim that needs the network. */
export async function fetchManager(
  installer: Installer,
  { name, release }: Manager,
): Promise<FetchedManager | undefined> {
  if (!release) return undefined;
  const folder = await installer.once(
    { kind: name, inputs: release, notice: `Fetching ${name} (first time only)` },
    async (site) => {
      site.write('tree', {
        'package.json': JSON.stringify({ dependencies: Object.fromEntries([release]) }),
      });
      await download(site, '.', npmManager, installer);
    },
  );
  return { folder, bin: join(folder, 'tree/node_modules/.bin') };
}

export async function download(
  site: Site,
  root: string,
  manager: Manager,
  installer: Installer,
): Promise<void> {
  const tool = await fetchManager(installer, manager);
  const cache = dependencyCache('downloads', manager.name);
  await site.run(
    tool ? `PATH=${quoteShellWord(tool.bin)}:"$PATH" ${manager.install}` : manager.install,
    {
      cwd: join('tree', root),
      writable: [site.path('tree'), cache],
      readable: tool ? [tool.folder] : [],
      registry: npmRegistry,
      env: {
        npm_config_cache: cache,
        // A package may itself depend on a git repository, whose `prepare` script npm runs in spite of --ignore-scripts.
        npm_config_git: 'false',
        npm_config_allow_git: 'none',
        npm_config_script_shell: 'false',
        ...(manager.name === 'pnpm' && {
          npm_config_store_dir: join(cache, 'store'),
          npm_config_cache_dir: join(cache, 'metadata'),
        }),
        ...(manager === classicYarn && { YARN_REGISTRY: npmRegistryUrls()[0] }),
        ...(manager === modernYarn && yarn4Settings(cache)),
      },
    },
  );
}

/** The registries that the user's settings name, the default one first. Each ends in a slash. */
export function npmRegistryUrls(): string[] {
  const settings = [
    ...settingsOf(npmRegistry).matchAll(
      /^\s*("?@)?[^\s#;]*registry(?:_?server)?"?[\s=:]+"?(https?:[^\s"]+)/gim,
    ),
  ];
  const urlsOf = (scoped: boolean): string[] =>
    settings
      .filter(([, scope]) => Boolean(scope) === scoped)
      .map(([, , url = '']) => url.replace(/\/?$/, '/'));
  return [...urlsOf(false), 'https://registry.npmjs.org/', ...urlsOf(true)];
}

/** Yarn 2 and later read no `.npmrc`, and by default make no `node_modules`. */
function yarn4Settings(cache: string): Record<string, string> {
  return {
    YARN_GLOBAL_FOLDER: cache,
    YARN_NODE_LINKER: 'node-modules',
    YARN_ENABLE_IMMUTABLE_INSTALLS: 'false',
    YARN_ENABLE_SCRIPTS: 'false',
    YARN_ENABLE_TELEMETRY: 'false',
    YARN_IGNORE_PATH: '1',
    YARN_NPM_REGISTRY_SERVER: npmRegistryUrls()[0] ?? '',
  };
}
