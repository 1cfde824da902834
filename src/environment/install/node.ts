import { posix } from 'node:path';
import picomatch from 'picomatch';
import { parse as parseYaml } from 'yaml';
import { getTable, parseTable, type Table, toStrings } from '../../core/tables.ts';
import { isOnPath } from '../programs.ts';
import type { Files } from './manifests.ts';
import {
  allowUpdates,
  type Ecosystem,
  findEnclosing,
  inFolder,
  type Input,
  listInputs,
  type PlanContext,
  type Project,
  quote,
  toCommand,
  type Tool,
} from './project.ts';

/** The scripts that a package manager runs for the project itself, in order. */
export const installHooks: string[] =
  'pnpm:devPreinstall preinstall install postinstall prepublish preprepare prepare postprepare dependencies'.split(
    ' ',
  );

const managerFiles = {
  'pnpm-lock.yaml': 'pnpm',
  'yarn.lock': 'yarn',
  'bun.lock': 'bun',
  'bun.lockb': 'bun',
  'package-lock.json': 'npm',
  'pnpm-workspace.yaml': 'pnpm',
};
const settingsFiles =
  /^(package-lock\.json|npm-shrinkwrap\.json|pnpm-(lock|workspace)\.yaml|yarn\.lock|bun(\.lockb?|fig\.toml)|\.(npmrc|yarnrc|pnpmfile)[^/]*|(\.yarn\/\w+|patches)\/.*)$/;
const installFields =
  /dependencies|^(name|version|bin|workspaces|overrides|resolutions|pnpm|packageManager|devEngines|installConfig|allowScripts|catalogs?)$/i;
const defaultVersions: Record<string, string> = { pnpm: '10', yarn: '1', bun: '1' };
/** Hooks that make nothing that a test could use. */
const emptyHook =
  /^(npx |is-ci \|\| )?((husky|simple-git-hooks|lefthook)( install)?|only-allow \w+)( \|\| (true|exit 0))?$/;

export const node: Ecosystem = {
  words: /\b(node|node_modules|npm|npx|pnpm|pnpx|yarn|bunx?|jest|vitest|mocha|tsc|tsx|eslint)\b/,
  grantedFolder: 'node_modules',
  // Node.js also looks for packages in the folders above.
  findProjects: (files, dir) =>
    findEnclosing(files, dir, 'package.json')
      .filter(
        (inner, index, all) =>
          !all.slice(index + 1).some((outer) => listMembers(files, outer).includes(inner)),
      )
      .reverse(),
  plan: (dir, context) => [plan(dir, context)],
  findTools: (command) =>
    Object.entries(defaultVersions).flatMap(([name, version]) =>
      new RegExp(`(^|[\\s;&|(])${name}x?\\s`).test(command) && !isOnPath(name)
        ? [toTool(name, version)]
        : [],
    ),
};

function plan(dir: string, { files, jobs, isUpdate }: PlanContext): Project {
  // A workspace's own hooks run after those of its members.
  const packages = [...listMembers(files, dir), dir].map((folder) => {
    const manifest = readManifest(files, folder);
    const scripts = getTable(manifest, 'scripts');
    const hooks = installHooks.filter(
      (hook) => hook in scripts && !emptyHook.test(String(scripts[hook])),
    );
    return {
      folder,
      hooks,
      fields: Object.entries(manifest).filter(([key]) => installFields.test(key)),
      scripts: installHooks.map((hook) => scripts[hook]),
    };
  });
  const { name, version } = findManager(files, dir);
  const isNewYarn = name === 'yarn' && !version?.startsWith('1');
  const plainInstall = new RegExp(
    `^${name}( ci| i| install)?( --(?!prod|omit|only|global|offline|filter|workspace=)\\S+)*$`,
  );
  const ofCi = jobs
    .filter((steps) => steps.some(({ kind }) => kind === 'test'))
    .flat()
    .find((step) => step.dir === dir && plainInstall.test(step.command));
  const written = ofCi ? toCommand(ofCi, dir) : `${name} install`;
  // Yarn 1 alone refuses a package, such as a release tool, that asks for another Node.js.
  const leniency = { pnpm: ' --no-frozen-lockfile', yarn: isNewYarn ? '' : ' --ignore-engines' }[
    name
  ];
  const loose = `${allowUpdates(written)}${leniency ?? ''}`;
  const noScripts = isNewYarn ? '--mode=skip-build' : '--ignore-scripts';
  const runsHooks = !written.includes(noScripts);
  const run = `${name} run${name === 'npm' ? ' --ignore-scripts' : ''}`;
  const hooks = (runsHooks ? packages : []).flatMap(({ folder, hooks }) => {
    // A native addon with no install script is compiled as if it had this one.
    const compiles =
      files.paths.includes(posix.join(folder, 'binding.gyp')) &&
      !hooks.some((hook) => /^(pre)?install$/.test(hook));
    const lines = [
      ...(compiles ? ["npm exec -c 'node-gyp rebuild'"] : []),
      ...hooks.map((hook) => `${run} ${hook}`),
    ];
    return lines.map((line) => inFolder(posix.relative(dir, folder), line));
  });
  const localPackages = packages
    .flatMap(({ folder, fields }) =>
      [
        ...JSON.stringify(fields.filter(([key]) => key !== 'bin')).matchAll(
          /:"(?:file:|portal:|(?=\.\.?\/|[^":]*\.tgz"))([^"]+)"/g,
        ),
      ].map(([, path = '']) => posix.join(folder, path).replace(/\/$/, '')),
    )
    .filter((path) => !packages.some(({ folder }) => folder === path));
  const hasPackages =
    packages.length > 1 ||
    packages[0]?.fields.some(
      ([key, value]) => /dependencies$/i.test(key) && Object.keys(getTable(value)).length > 0,
    );
  const lockOnly = { npm: '--package-lock-only', pnpm: '--lockfile-only', bun: '--lockfile-only' }[
    name
  ];
  return {
    id: `node ${dir}`,
    dir,
    tools: version ? [toTool(name, version)] : [],
    // pnpm would otherwise keep its store in the checkout, since HOME is another mount.
    activate: `export PATH="$PWD"/${quote(posix.join(dir, 'node_modules/.bin'))}:"$PATH"${name === 'pnpm' ? ' {npm,pnpm}_config_store_dir="$HOME/.pnpm-store"' : ''}`,
    prepare: isNewYarn
      ? 'export YARN_ENABLE_IMMUTABLE_INSTALLS=false YARN_ENABLE_TELEMETRY=0'
      : undefined,
    commands:
      hasPackages || hooks.length > 0
        ? [isUpdate || !ofCi ? loose : `${written}${name === 'yarn' ? leniency : ''}`]
        : [],
    // A package's script often fails only because it downloads a browser or a binary.
    fallback: [
      `${loose} ${noScripts}`,
      ...(runsHooks && name !== 'bun'
        ? [`${name === 'yarn' && !isNewYarn ? 'npm' : name} rebuild || true`]
        : []),
      ...hooks,
    ],
    lock: `${loose} ${isNewYarn ? '--mode=update-lockfile' : `${lockOnly ?? ''} --ignore-scripts`}`,
    inputs: [
      ...packages.map(({ folder, fields, scripts }): Input => [
        posix.join(folder, 'package.json'),
        [fields, scripts],
      ]),
      ...listInputs(files, dir, settingsFiles),
      ...localPackages.flatMap((path): Input[] => [
        [path, files.getId(path)],
        ...listInputs(files, path, /./),
      ]),
    ],
    version: 'node --version',
    usesOwnCode: hooks.length + localPackages.length > 0,
    rebuild:
      hooks.length > 0
        ? { commands: hooks, inputs: listInputs(files, '.', /(?<!\.md)$/) }
        : undefined,
  };
}

/** Returns the package manager and, unless the machine's own will do, the version to fetch. */
function findManager(files: Files, dir: string): { name: string; version?: string | undefined } {
  const manifest = readManifest(files, dir);
  const engine = getTable(manifest, 'devEngines', 'packageManager');
  const [, pinned, version] =
    /^(npm|pnpm|yarn|bun)@[\^~]?(\d[\w.-]*)/.exec(
      String(manifest.packageManager ?? `${engine.name}@${engine.version}`),
    ) ?? [];
  if (pinned) return { name: pinned, version };
  const [file = '', name = 'npm'] =
    Object.entries(managerFiles).find(([marker]) =>
      files.paths.includes(posix.join(dir, marker)),
    ) ?? [];
  const text = files.read(posix.join(dir, file)) ?? '';
  const oldPnpm = { 5: '7', 6: '8' }[Number(/^lockfileVersion: '?(\d)/.exec(text)?.[1])];
  return {
    name,
    version: /^__metadata:/m.test(text)
      ? '4'
      : (oldPnpm ?? (name !== 'yarn' && isOnPath(name) ? undefined : defaultVersions[name])),
  };
}

function toTool(name: string, version: string): Tool {
  const source = name === 'yarn' && !version.startsWith('1') ? '@yarnpkg/cli-dist' : name;
  return {
    name,
    install: `npm install --global --prefix "$PWD" --ignore-scripts=false ${source}@${version}`,
  };
}

function listMembers(files: Files, dir: string): string[] {
  const { workspaces } = readManifest(files, dir);
  const ofPnpm = parseTable(files.read(posix.join(dir, 'pnpm-workspace.yaml')), parseYaml).packages;
  const patterns = [ofPnpm, workspaces, getTable(workspaces).packages]
    .flatMap(toStrings)
    .filter((pattern) => !pattern.startsWith('!'));
  const matches = picomatch(patterns.map((pattern) => posix.join(dir, pattern, 'package.json')));
  return files.paths
    .filter((path) => path.endsWith('/package.json') && matches(path))
    .map(posix.dirname)
    .filter((folder) => folder !== dir)
    .sort();
}

function readManifest(files: Files, dir: string): Table {
  const text = files.read(posix.join(dir, 'package.json'))?.replace(/^\uFEFF/, '');
  const manifest = parseTable(text, JSON.parse);
  // An invalid one goes to the package manager, which says what is wrong with it.
  return Object.keys(manifest).length === 0 && /\w/.test(text ?? '')
    ? { dependencies: { invalid: text } }
    : manifest;
}
