import { existsSync, readdirSync, readFileSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, delimiter, dirname, isAbsolute, join, resolve } from 'node:path';
import { isWithin } from '../../core/paths.ts';
import { isSecretFile } from '../../core/secrets.ts';

/** The paths and variables that a command needs in order to use the user's installed tools. */
export interface Toolchains {
  readable: string[];
  hidden: string[];
  /** PATH and each version manager's folder, since the sandbox has a different HOME. */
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
/**
 * Paths that mark the parent of a `bin` folder as an installed toolchain, rather than a project or
 * a home folder.
 */
const prefixMarkers = [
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
/** Where a toolchain keeps logins and variables, besides the files that any name marks as secret. */
const prefixSecrets = [
  'etc/npmrc',
  'pip.conf',
  '.condarc',
  'conda-meta/state',
  'condarc',
  '.mambarc',
  'pkgs/urls',
  'pkgs/urls.txt',
  'etc/conda/activate.d',
  'bin/activate',
  'bin/activate.csh',
  'bin/activate.fish',
  'bin/postactivate',
  'vars',
  'conf/settings.xml',
  'gradle.properties',
  'credentials',
  'credentials.toml',
  'etc/pip.conf',
  'etc/gemrc',
  'etc/yarnrc',
  'uv.toml',
  'var',
];
const certificateBundle = /^(ca-?)?(certs?|bundle|certificates)\.pem$/;
/** Where version managers and conda keep their installations, each of which has its own settings. */
const installationFolders = [
  'versions',
  'versions/node',
  'envs',
  'installs/node',
  'installs/nodejs',
  'installs/python',
  'installs/maven',
  'tools/image/node',
  'node-versions',
  'candidates/maven',
  'candidates/gradle',
];

/**
 * Finds the toolchains on PATH and under the usual version managers. None of `privateFolders` is
 * ever made readable as a whole.
 */
export function findToolchains(privateFolders: string[]): Toolchains {
  const home = getUserHome();
  const offLimits = addRealPaths([home, join(home, '.local'), ...privateFolders]);
  const isSafe = (path: string): boolean =>
    !offLimits.some((folder) => isWithin(folder, toRealPath(path)));

  const managers = Object.entries(versionManagers)
    .map(([variable, usual]): [string, string] => [
      variable,
      process.env[variable] || join(home, usual),
    ])
    .concat(prefixVariables.map((variable) => [variable, process.env[variable] ?? '']))
    .filter(([, folder]) => isAbsolute(folder) && existsSync(folder) && isSafe(folder));
  const path = listProgramFolders().filter(isSafe);
  const programs = path
    .flatMap((folder) => toolNames.map((tool) => join(folder, tool)))
    .filter((program) => existsSync(program));
  const realPrograms = [process.execPath, ...programs].map(toRealPath);
  const prefixes = [...path, ...realPrograms.map(dirname)].flatMap(findPrefixes).filter(isSafe);
  const roots = [
    ...new Set([...prefixes, ...homebrewPrefixes, ...managers.map(([, folder]) => folder)]),
  ];

  const libraries = homeLibraries.map((folder) => join(home, folder));
  const installations = roots.flatMap(listInstallations);
  const secrets = [
    ...installations.flatMap((root) => prefixSecrets.map((name) => join(root, name))),
    ...installations.flatMap((root) => [root, join(root, 'etc')]).flatMap(listSecretFiles),
    ...path.filter((folder) => isWithin(folder, home)).flatMap(listSecretFiles),
  ];
  return {
    readable: [
      ...listSystemFolders(),
      ...roots,
      ...path,
      ...realPrograms,
      ...libraries,
      ...listBrowserFolders(),
    ].filter((entry) => existsSync(entry)),
    hidden: [home, ...privateFolders, ...privateSystemPaths, ...secrets].filter((entry) =>
      existsSync(entry),
    ),
    env: { ...Object.fromEntries(managers), ...getUserSiteEnv(home), PATH: path.join(delimiter) },
  };
}

const browserNames = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];
const macosBrowsers = ['Chromium', 'Google Chrome'].map(
  (name) => `/Applications/${name}.app/Contents/MacOS/${name}`,
);

/** The machine's Chromium, or else its Chrome. */
export function findChromium(): string | undefined {
  const folders = listProgramFolders();
  const onPath = browserNames.flatMap((name) => folders.map((folder) => join(folder, name)));
  return [...onPath, ...macosBrowsers].find((path) => existsSync(path));
}

/** Where the browser is installed, if that is outside the system's folders. */
function listBrowserFolders(): string[] {
  return ['/opt/google/chrome', ...macosBrowsers.map((path) => path.replace(/\/Contents\/.*/, ''))];
}

/**
 * Lists the folders on PATH, except `node_modules/.bin`: `npx` and `pnpm start` put troupe's own
 * packages there.
 */
function listProgramFolders(): string[] {
  const entries = [...(process.env.PATH ?? '').split(delimiter), dirname(process.execPath)];
  const folders = entries
    .filter((entry) => isAbsolute(entry) && existsSync(entry))
    .map((entry) => resolve(entry));
  const hasPrograms = (folder: string): boolean =>
    /(bin|shims)$/.test(folder) || toolNames.some((tool) => existsSync(join(folder, tool)));
  return [...new Set(folders)].filter(
    (folder) => hasPrograms(folder) && !folder.endsWith('/node_modules/.bin'),
  );
}

/**
 * The installation that a `bin` folder belongs to and, for a virtual environment, the Python that
 * it was made from.
 */
function findPrefixes(folder: string): string[] {
  const prefix = dirname(folder);
  if (
    basename(folder) !== 'bin' ||
    !prefixMarkers.some((marker) => existsSync(join(prefix, marker)))
  )
    return [];
  const venvSettings = join(prefix, 'pyvenv.cfg');
  const base = existsSync(venvSettings)
    ? /^home\s*=\s*(\/.*\/bin)\s*$/m.exec(readFileSync(venvSettings, 'utf8'))?.[1]
    : undefined;
  return base && base !== '/bin' ? [prefix, dirname(base)] : [prefix];
}

/** Lists a toolchain's folder and the installations inside it, on PATH or not. */
function listInstallations(root: string): string[] {
  const inside = installationFolders
    .map((name) => join(root, name))
    .flatMap((folder) =>
      listFolder(folder).map((name) =>
        join(folder, name, folder.endsWith('node-versions') ? 'installation' : ''),
      ),
    );
  return [root, ...inside];
}

/** Lists the secret files directly in a folder. Deeper ones are mostly packages' test data. */
function listSecretFiles(folder: string): string[] {
  return listFolder(folder)
    .filter((name) => isSecretFile(name) && !certificateBundle.test(name))
    .map((name) => join(folder, name));
}

function listFolder(folder: string): string[] {
  try {
    return existsSync(folder) ? readdirSync(folder) : [];
  } catch {
    return [];
  }
}

/** Where `pip install --user` put its packages. */
function getUserSiteEnv(home: string): Record<string, string> {
  return existsSync(join(home, '.local/lib')) ? { PYTHONUSERBASE: join(home, '.local') } : {};
}

const linuxFolders = [
  '/usr',
  '/bin',
  '/sbin',
  '/lib',
  '/lib32',
  '/lib64',
  '/sys',
  '/nix/store',
  '/snap',
  '/var/cache/fontconfig',
];

const macosFolders = [
  '/usr',
  '/bin',
  '/sbin',
  '/System',
  '/nix/store',
  '/Applications/Xcode.app',
  '/Library/Apple',
  '/Library/Developer',
  '/Library/Fonts',
  '/Library/Frameworks',
  '/Library/Java',
  '/Library/Preferences/com.apple.dt.Xcode.plist',
  '/private/var/db/dyld',
  '/private/var/db/timezone',
  '/private/var/db/xcode_select_link',
  '/private/var/select',
];

/** The readable entries of /etc. The rest is hidden, since root could read passwords and keys. */
const etcNames = [
  'alternatives',
  'ca-certificates',
  'crypto-policies',
  'debian_version',
  'fonts',
  'group',
  'hosts',
  'localtime',
  'mime.types',
  'nsswitch.conf',
  'os-release',
  'passwd',
  'perl',
  'php',
  'protocols',
  'R',
  'resolv.conf',
  'services',
  'timezone',
  'maven/m2.conf',
  'maven/logging',
  'pki/ca-trust',
  'pki/java',
  'pki/tls/certs',
  'pki/tls/cert.pem',
  'pki/tls/openssl.cnf',
  'ssl/certs',
  'ssl/cert.pem',
  'ssl/openssl.cnf',
];
const etcPrefixes = /^(chromium|java|ld\.so\.cache|ld-musl|python)/;

/**
 * Places inside the system's folders where people keep projects, data, sockets and registry tokens.
 */
const privateSystemPaths: string[] = [
  '/usr/src',
  '/usr/home',
  '/usr/local/src',
  '/usr/local/var',
  '/usr/etc/npmrc',
  '/usr/local/etc/npmrc',
  '/System/Volumes/Data',
];

/** The parts of the operating system that every command may read. */
export function listSystemFolders(): string[] {
  const etc = [...etcNames, ...readdirSync('/etc').filter((name) => etcPrefixes.test(name))];
  return [
    ...(process.platform === 'darwin' ? macosFolders : linuxFolders),
    ...etc.map((name) => join('/etc', name)),
  ];
}

export function getUserHome(): string {
  return process.env.HOME || homedir();
}

/** The path with its symlinks resolved, or as it is if nothing is there. */
export function toRealPath(path: string): string {
  return existsSync(path) ? realpathSync.native(path) : path;
}

/** Returns each path both as given and with its symlinks resolved, since programs use both. */
export function addRealPaths(paths: string[]): string[] {
  return [...new Set(paths.flatMap((path) => [path, toRealPath(path)]))];
}
