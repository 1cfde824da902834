import { posix } from 'node:path';
import { getTable, type Table } from '../../core/tables.ts';
import type { CiStep } from '../ci.ts';
import {
  createWorkspaceMatcher,
  findPackageManager,
  installHooks,
  parsePackageJson,
} from '../package-json.ts';
import { quote } from '../shell-words.ts';
import type { Folder, Input } from './folder.ts';
import {
  allowUpdates,
  type Ecosystem,
  inFolder,
  listSources,
  type Project,
  toCommand,
} from './project.ts';
import { findMissingTools, toNodeTool } from './tools.ts';

const settingsFiles =
  /^(package-lock\.json|npm-shrinkwrap\.json|pnpm-(lock|workspace)\.yaml|yarn\.lock|bun(\.lockb?|fig\.toml)|\.(npmrc|yarnrc|pnpmfile)[^/]*|(\.yarn\/\w+|patches)\/.*)$/;
const installFields =
  /dependencies|^(name|version|bin|workspaces|overrides|resolutions|pnpm|packageManager|devEngines|installConfig|allowScripts|catalogs?)$/i;
/** Hooks that make nothing that a test could use. */
const emptyHook =
  /^(npx |is-ci \|\| )?((husky|simple-git-hooks|lefthook)( install)?|only-allow \w+)( \|\| (true|exit 0))?$/;
/** A dependency on a folder or an archive in the repository. */
const localDependency = /(?<=:"(file|portal):)[^"]+|(?<=:")(\.\.?\/[^"]*|[^":]*\.tgz(?="))/g;

export const node: Ecosystem = {
  words:
    /\b(node|node_modules|npm|npx|pnpm|pnpx|yarn|bunx?|jest|vitest|mocha|tsc|tsx|eslint|prettier)\b/,
  grantedFolder: 'node_modules',
  // Node.js also looks for packages in the folders above.
  findRoots(folder) {
    const enclosing = folder.findEnclosing('package.json').reverse();
    const members = enclosing.slice(0, -1).flatMap(listMembers);
    return enclosing.filter(({ dir }) => !members.some((member) => member.dir === dir));
  },
  plan,
};

function plan(root: Folder, _: string, jobs: CiStep[][]): Project {
  const { dir } = root;
  const { name, version } = findManager(root);
  const isOldYarn = name === 'yarn' && Boolean(version?.startsWith('1'));
  const isNewYarn = name === 'yarn' && !isOldYarn;
  const plainInstall = new RegExp(
    `^${name}( ci| i| install| clean-install)?( --(?!prod|omit|only|global|offline|filter|workspace=)\\S+)*$`,
  );
  const ofCi = jobs
    .filter((steps) => steps.some(({ kind }) => kind === 'test'))
    .flat()
    .find((step) => step.dir === dir && plainInstall.test(step.command));
  // Yarn 1 alone refuses a package, such as a release tool, that asks for another Node.js.
  const written = `${ofCi ? toCommand(ofCi, dir) : `${name} install`}${isOldYarn ? ' --ignore-engines' : ''}`;
  const loose = `${allowUpdates(written)}${name === 'pnpm' ? ' --no-frozen-lockfile' : ''}`;
  const noScripts = isNewYarn ? '--mode=skip-build' : '--ignore-scripts';
  const lockOnly = { npm: '--package-lock-only', yarn: '' }[name] ?? '--lockfile-only';
  const runsHooks = !written.includes(noScripts);

  // A workspace's own hooks run after those of its members.
  const packages = [...listMembers(root), root];
  const hooks = (runsHooks ? packages : []).flatMap((folder) =>
    listHooks(folder, name).map((line) => inFolder(posix.relative(dir, folder.dir), line)),
  );
  const local = packages.flatMap((folder) => listLocalInputs(folder, packages));
  const hasPackages = listInstallFields(root).some(
    ([key, value]) => /dependencies$/i.test(key) && Object.keys(getTable(value)).length > 0,
  );
  const rebuildOthers =
    runsHooks && name !== 'bun' ? [`${isOldYarn ? 'npm' : name} rebuild || true`] : [];
  return {
    id: `node ${dir}`,
    dir,
    tools: version ? [toNodeTool(name, version)] : findMissingTools(name),
    // pnpm would otherwise keep its store in the checkout, since HOME is another mount.
    activate: `export PATH="$PWD"/${quote(root.toPath('node_modules/.bin'))}:"$PATH"${name === 'pnpm' ? ' {npm,pnpm}_config_store_dir="$HOME/.pnpm-store"' : ''}`,
    prepare: isNewYarn ? 'export YARN_ENABLE_IMMUTABLE_INSTALLS=false YARN_ENABLE_TELEMETRY=0' : '',
    commands:
      hasPackages || packages.length > 1 || hooks.length > 0 ? [ofCi ? written : loose] : [],
    update: [loose],
    // A package's script often fails only because it downloads a browser or a binary.
    fallback: [`${loose} ${noScripts}`, ...rebuildOthers, ...hooks],
    lock: `${loose} ${isNewYarn ? '--mode=update-lockfile' : `${lockOnly} --ignore-scripts`}`,
    inputs: [...packages.map(toManifestInput), ...root.listInputs(settingsFiles), ...local],
    version: 'node --version',
    usesOwnCode: hooks.length + local.length > 0,
    rebuild: hooks.length > 0 ? { commands: hooks, readInputs: listSources } : undefined,
  };
}

/** Returns the commands that run a package's own install hooks. */
function listHooks(folder: Folder, manager: string): string[] {
  const scripts = getTable(readManifest(folder), 'scripts');
  const hooks = installHooks.filter(
    (hook) => hook in scripts && !emptyHook.test(String(scripts[hook])),
  );
  const lines = hooks.map(
    (hook) => `${manager} run${manager === 'npm' ? ' --ignore-scripts' : ''} ${hook}`,
  );
  // A native addon with no install script is compiled as if it had this one.
  const compiles = folder.has('binding.gyp') && !hooks.some((hook) => /^(pre)?install$/.test(hook));
  return compiles ? ["npm exec -c 'node-gyp rebuild'", ...lines] : lines;
}

/** Returns the files of what a package depends on by path, outside its workspace. */
function listLocalInputs(folder: Folder, workspace: Folder[]): Input[] {
  const fields = JSON.stringify(listInstallFields(folder).filter(([key]) => key !== 'bin'));
  return (fields.match(localDependency) ?? [])
    .filter((path) => !workspace.some(({ dir }) => dir === folder.open(path).dir))
    .flatMap((path) => [folder.toInput(path), ...folder.open(path).listInputs(/./)]);
}

/** Takes only the parts of a manifest that decide the install, so that a new script starts none. */
function toManifestInput(folder: Folder): Input {
  const hooks = installHooks.map((hook) => getTable(readManifest(folder), 'scripts')[hook]);
  return [folder.toPath('package.json'), [listInstallFields(folder), hooks]];
}

function listInstallFields(folder: Folder): [string, unknown][] {
  return Object.entries(readManifest(folder)).filter(([key]) => installFields.test(key));
}

/** Returns the package manager and the version that the manifest or the lockfile's format asks for. */
function findManager(root: Folder): { name: string; version?: string | undefined } {
  const { name, version } = findPackageManager(readManifest(root), (file) => root.has(file));
  if (version) return { name, version };
  const lockfile = root.read(name === 'yarn' ? 'yarn.lock' : `${name}-lock.yaml`);
  if (name === 'yarn') return { name, version: /^__metadata:/m.test(lockfile) ? '4' : '1' };
  const oldPnpm = { 5: '7', 6: '8' }[Number(/^lockfileVersion: '?(\d)/.exec(lockfile)?.[1])];
  return { name, version: oldPnpm };
}

function listMembers(root: Folder): Folder[] {
  const isMember = createWorkspaceMatcher(readManifest(root), root.read('pnpm-workspace.yaml'));
  const dirs = root.top.list(/\/package\.json$/).map(posix.dirname);
  const members = dirs.filter((dir) => dir !== root.dir && isMember(posix.relative(root.dir, dir)));
  return members.sort().map((dir) => root.top.open(dir));
}

/** An invalid manifest goes to the package manager, which says what is wrong with it. */
function readManifest(folder: Folder): Table {
  const text = folder.read('package.json');
  return parsePackageJson(text) ?? (/\w/.test(text) ? { dependencies: { invalid: text } } : {});
}
