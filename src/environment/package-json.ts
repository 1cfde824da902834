import picomatch from 'picomatch';
import { parse as parseYaml } from 'yaml';
import { isObject, parseJson } from '../core/json.ts';
import { getTable, parseTable, toStrings } from '../core/tables.ts';

// What a package.json says. Installs, tests and checks must all read it alike.

export interface PackageJson {
  scripts?: Record<string, unknown>;
  dependencies?: Record<string, unknown>;
  devDependencies?: Record<string, unknown>;
  [key: string]: unknown;
}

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

/** Parses a package.json. Returns undefined if it is missing or invalid. */
export function parsePackageJson(text: string | undefined): PackageJson | undefined {
  const value = parseJson(text?.trim() ?? '');
  return isObject(value) ? value : undefined;
}

/** Returns the package manager that the manifest pins, with its version, or else the one whose files are there. */
export function findPackageManager(
  manifest: PackageJson,
  has: (file: string) => boolean,
): { name: string; version?: string | undefined } {
  const engine = getTable(manifest, 'devEngines', 'packageManager');
  const pin = String(manifest.packageManager ?? `${engine.name}@${engine.version}`);
  const [, name, version] = /^(npm|pnpm|yarn|bun)@(?:[\^~]?(\d[\w.-]*))?/.exec(pin) ?? [];
  const ofFiles = Object.entries(managerFiles).find(([file]) => has(file))?.[1];
  return { name: name ?? ofFiles ?? 'npm', version };
}

/** The program that runs a package's scripts. npm does so for Bun, since `bun test` is not the script. */
export function findScriptRunner(manifest: PackageJson, has: (file: string) => boolean): string {
  return findPackageManager(manifest, has).name.replace('bun', 'npm');
}

/** Returns a test for whether a folder, named from the workspace's root, is one of its members. */
export function createWorkspaceMatcher(
  { workspaces }: PackageJson,
  pnpmWorkspace: string | undefined,
): (dir: string) => boolean {
  const globs = [
    parseTable(pnpmWorkspace, parseYaml).packages,
    workspaces,
    getTable(workspaces).packages,
  ]
    .flatMap(toStrings)
    .map((glob) => glob.replace(/\/$/, ''))
    .filter(Boolean);
  const ignore = globs.filter((glob) => glob.startsWith('!')).map((glob) => glob.slice(1));
  const matches = picomatch(
    globs.filter((glob) => !glob.startsWith('!')),
    { ignore },
  );
  return (dir) => matches(dir);
}
