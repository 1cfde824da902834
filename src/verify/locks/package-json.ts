import { type PackageJson, parsePackageJson } from '../runners/detect/tree.ts';
import { getValueAt, keysAt, pathsIn, restoreValues } from './values.ts';

const runnerKeys = ['jest', 'vitest', 'mocha', 'babel', 'c8', 'nyc'];
const dependencyTables = [
  ['dependencies'],
  ['devDependencies'],
  ['optionalDependencies'],
  ['peerDependencies'],
];
const overrideTables = [
  ['overrides'],
  ['resolutions'],
  ['pnpm', 'overrides'],
  ['pnpm', 'patchedDependencies'],
];
const testPackageName = String.raw`jest(-[\w-]+)?|(babel|ts)-jest|vitest|mocha|chai|expect|should|assert|supertest|tsx|node`;
const testPackage = new RegExp(`(^|[>"]|\\*/)(@(jest|vitest)/|(${testPackageName})($|[@"]))`);
const registryVersion = /^(catalog:.*|[^:/]*(?<!\.tgz|\.tar|\.tar\.gz))$/;

export function keepPackageJson(beforeText: string, afterText: string): string {
  const before = parsePackageJson(beforeText) ?? {};
  const after = afterText === '' ? {} : parsePackageJson(afterText);
  // Nothing can run from a broken manifest, and the engineer will hear of it from the install.
  if (!after) return afterText;
  const locked = [
    ...runnerKeys.map((key) => [key]),
    ...lockedScripts(before),
    ...lockedPackages(before, after),
  ];
  if (testPackage.test(String(after.name))) locked.push(['name']);
  if (!restoreValues(before, after, locked)) return afterText;
  return `${JSON.stringify(after, null, /^[ \t]+/m.exec(afterText)?.[0] ?? 2)}\n`;
}

/** A loader that honours `paths` would hand the tests another module under the name of their runner or assertions. */
export function keepTsconfig(before: string, after: string): string {
  return after.replace(
    /"(?:node:)?([^"\s]+)"\s*:\s*\[\s*"[^\]]*\]\s*,?/g,
    (entry, name: string) => {
      const isAlias =
        entry.startsWith('"node:') ||
        /^(assert(\/strict)?|chai|expect|should|vitest|@jest\/globals)$/.test(name);
      return isAlias && !before.includes(entry.replace(/\s*,?$/, '')) ? '' : entry;
    },
  );
}

/** The test scripts and their hooks. Where there was none, adding one is honest. */
function lockedScripts(before: PackageJson): string[][] {
  const script = getValueAt(before, ['scripts', 'test']);
  if (typeof script !== 'string' || script.includes('no test specified')) return [];
  const names = keysAt(['scripts'], before).filter((name) => /^(pre|post)?test([:-]|$)/.test(name));
  return [...new Set([...names, 'pretest', 'posttest'])].map((name) => ['scripts', name]);
}

/** Runners and assertion libraries may change version, but must go on coming from the registry, unpatched. */
function lockedPackages(before: PackageJson, after: PackageJson): string[][] {
  const entriesOf = (tables: string[][]): string[][] =>
    tables.flatMap((table) => pathsIn(table, before, after));
  const aliases = entriesOf(dependencyTables).filter((path) => {
    const version = String(getValueAt(after, path) ?? '');
    return (
      testPackage.test(path.at(-1) ?? '') &&
      (!registryVersion.test(version) || version.startsWith('.'))
    );
  });
  const overrides = entriesOf(overrideTables).filter((path) =>
    testPackage.test(JSON.stringify([path.at(-1), getValueAt(after, path)])),
  );
  return [...aliases, ...overrides];
}
