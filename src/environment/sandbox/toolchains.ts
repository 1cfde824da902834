import { existsSync, readFileSync } from 'node:fs';
import { basename, delimiter, dirname, isAbsolute, join, resolve } from 'node:path';
import { isWithin } from '../../core/paths.ts';
import { realPathOf, userHome, withRealPaths } from './paths.ts';
import { privateSystemPaths, systemFolders } from './system-folders.ts';

/** What a command needs to see, and to be told, to use the programs that the user has installed. */
export interface Toolchains {
  readable: string[];
  hidden: string[];
  /** PATH, and where each version manager lives, since HOME no longer says. */
  env: Record<string, string> & { PATH: string };
}

/** Each version manager's variable, and its usual place under the home folder. */
const versionManagers: Record<string, string> = {
  ASDF_DATA_DIR: '.asdf',
  ASDF_DIR: '.asdf',
  FNM_DIR: '.local/share/fnm',
  MISE_DATA_DIR: '.local/share/mise',
  NVM_DIR: '.nvm',
  PYENV_ROOT: '.pyenv',
  RBENV_ROOT: '.rbenv',
  RUSTUP_HOME: '.rustup',
  SDKMAN_DIR: '.sdkman',
  UV_PYTHON_INSTALL_DIR: '.local/share/uv/python',
  VOLTA_HOME: '.volta',
};
const prefixVariables = ['CONDA_PREFIX', 'GOROOT', 'JAVA_HOME', 'MAVEN_HOME', 'VIRTUAL_ENV'];
const homeLibraries = [
  '.local/lib',
  '.local/pipx/venvs',
  '.local/share/pipx/venvs',
  '.local/share/uv/tools',
  'Library/Python',
];
const homebrewPrefixes = ['/opt/homebrew', '/home/linuxbrew/.linuxbrew'];

const toolNames = [
  'node',
  'npm',
  'pnpm',
  'yarn',
  'bun',
  'python',
  'python3',
  'uv',
  'go',
  'cargo',
  'java',
  'mvn',
  'gradle',
  'ruby',
];
/** One of these beside `bin` tells an installed toolchain from a project or a home folder that merely has a `bin`. */
const prefixMarks = [
  'pyvenv.cfg',
  'conda-meta',
  'lib/node_modules',
  'include/node',
  'lib/pkgconfig',
  'lib/rustlib',
  'pkg/tool',
  'lib/modules',
  'lib/tools.jar',
  'bin/m2.conf',
  'init.d',
  'bin/npm-cli.js',
  'bin/yarn.js',
  'bin/pnpm.cjs',
  'bin/pnpm.mjs',
];
const prefixSecrets = [
  'etc/npmrc',
  'pip.conf',
  '.condarc',
  'conda-meta/state',
  'conf/settings.xml',
  'var',
];

/** Finds the toolchains behind PATH and the usual version managers. `privateFolders` are never let in whole. */
export function findToolchains(privateFolders: string[]): Toolchains {
  const home = userHome();
  const offLimits = withRealPaths([home, join(home, '.local'), ...privateFolders]);
  const isSafe = (path: string): boolean =>
    !offLimits.some((folder) => isWithin(folder, realPathOf(path)));

  const managers = Object.entries(versionManagers)
    .map(([variable, usual]): [string, string] => [
      variable,
      process.env[variable] || join(home, usual),
    ])
    .concat(prefixVariables.map((variable) => [variable, process.env[variable] ?? '']))
    .filter(([, folder]) => isAbsolute(folder) && existsSync(folder) && isSafe(folder));
  const path = programFolders().filter(isSafe);
  const programs = path
    .flatMap((folder) => toolNames.map((tool) => join(folder, tool)))
    .filter((program) => existsSync(program));
  const realPrograms = [process.execPath, ...programs].map(realPathOf);
  const prefixes = [...path, ...realPrograms.map(dirname)].flatMap(prefixesOf).filter(isSafe);
  const roots = [
    ...new Set([...prefixes, ...homebrewPrefixes, ...managers.map(([, folder]) => folder)]),
  ];

  const libraries = homeLibraries.map((folder) => join(home, folder));
  const secrets = roots.flatMap((root) => prefixSecrets.map((name) => join(root, name)));
  return {
    readable: [...systemFolders(), ...roots, ...path, ...realPrograms, ...libraries].filter(
      (entry) => existsSync(entry),
    ),
    hidden: [home, ...privateFolders, ...privateSystemPaths, ...secrets].filter((entry) =>
      existsSync(entry),
    ),
    env: { ...Object.fromEntries(managers), ...userSitePackages(home), PATH: path.join(delimiter) },
  };
}

/** PATH, less what belongs to a project: `npx` and `pnpm start` put troupe's own packages there. */
function programFolders(): string[] {
  const entries = [...(process.env.PATH ?? '').split(delimiter), dirname(process.execPath)];
  const folders = entries
    .filter((entry) => isAbsolute(entry) && existsSync(entry))
    .map((entry) => resolve(entry));
  const holdsPrograms = (folder: string): boolean =>
    /(bin|shims)$/.test(folder) || toolNames.some((tool) => existsSync(join(folder, tool)));
  return [...new Set(folders)].filter(
    (folder) => holdsPrograms(folder) && !folder.endsWith('/node_modules/.bin'),
  );
}

/** The installation that a `bin` folder belongs to and, for a virtual environment, the Python that it was made from. */
function prefixesOf(folder: string): string[] {
  const prefix = dirname(folder);
  if (basename(folder) !== 'bin' || !prefixMarks.some((mark) => existsSync(join(prefix, mark))))
    return [];
  const venvSettings = join(prefix, 'pyvenv.cfg');
  const base = existsSync(venvSettings)
    ? /^home\s*=\s*(\/.*\/bin)\s*$/m.exec(readFileSync(venvSettings, 'utf8'))?.[1]
    : undefined;
  return base && base !== '/bin' ? [prefix, dirname(base)] : [prefix];
}

/** Where `pip install --user` put its packages. */
function userSitePackages(home: string): Record<string, string> {
  return existsSync(join(home, '.local/lib')) ? { PYTHONUSERBASE: join(home, '.local') } : {};
}
