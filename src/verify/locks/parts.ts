import { posix } from 'node:path';
import { isObject } from '../../core/json.ts';
import type { Suite } from '../../core/test-report.ts';
import type { Table } from '../../core/tables.ts';
import { parsePackageJson, type PackageJson } from '../../environment/package-json.ts';
import { findBlockEnd, maskGo, maskJavaScript, stripFormatting } from '../runners/source-text.ts';
import { keepInlineTests } from './rust.ts';
import { keepSections, keepToml } from './toml.ts';
import { getValueAt, listChildPaths, listKeys, restoreValues } from './values.ts';

/** Returns `after` with its locked parts restored from `before`. A missing file is ''. */
type LockRule = (before: string, after: string, suites: Suite[]) => string;

const lockRules: [RegExp, LockRule][] = [
  [/^package\.json$/, keepPackageJson],
  [/^pyproject\.toml$/, keepPyproject],
  [/^(setup\.cfg|tox\.ini)$/, keepPythonIni],
  [/^tsconfig.*\.json$/, keepTsconfig],
  [/^vite\.config\.[cm]?[jt]s$/, keepViteConfig],
  [/^go\.mod$/, keepGoMod],
  [/_test\.go$/, keepTestMain],
  [/^Cargo\.toml$/, keepCargoToml],
  [/\.rs$/, keepInlineTests],
  [/^pom\.xml$/, keepPom],
];

/** Whether engineers may change only some of this file. */
export function hasLockedParts(path: string): boolean {
  return findLockRule(path) !== undefined;
}

/**
 * Returns the content to keep when an engineer changes a partly locked file from `before` to
 * `after`; undefined means no file. If no locked part changed, that is `after`, byte for byte.
 */
export function keepLockedParts(
  path: string,
  before: string | undefined,
  after: string | undefined,
  suites: Suite[],
): string | undefined {
  const rule = findLockRule(path);
  if (!rule || before === after) return after;
  const kept = rule(before ?? '', after ?? '', suites);
  if (kept === (after ?? '')) return after;
  return after === undefined || kept === '' ? before : kept;
}

function findLockRule(path: string): LockRule | undefined {
  return lockRules.find(([name]) => name.test(posix.basename(path)))?.[1];
}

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

/** Locks the test scripts, the runners' settings and the source of test packages. */
function keepPackageJson(beforeText: string, afterText: string): string {
  const before = parsePackageJson(beforeText) ?? {};
  const after = afterText === '' ? {} : parsePackageJson(afterText);
  // Nothing can run with an invalid manifest, and the install will report it.
  if (!after) return afterText;
  const locked = [
    ...runnerKeys.map((key) => [key]),
    ...findLockedScripts(before),
    ...findLockedPackages(before, after),
  ];
  if (testPackage.test(String(after.name))) locked.push(['name']);
  if (!restoreValues(before, after, locked)) return afterText;
  return `${JSON.stringify(after, null, /^[ \t]+/m.exec(afterText)?.[0] ?? 2)}\n`;
}

/**
 * Removes new `paths` aliases for runners and assertion libraries, which a loader would use to give
 * the tests a different module.
 */
function keepTsconfig(before: string, after: string): string {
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

/** Returns the test scripts and their hooks. A project without a test script may add one. */
function findLockedScripts(before: PackageJson): string[][] {
  const script = getValueAt(before, ['scripts', 'test']);
  if (typeof script !== 'string' || script.includes('no test specified')) return [];
  const names = listKeys(['scripts'], before).filter((name) =>
    /^(pre|post)?test([:-]|$)/.test(name),
  );
  return [...new Set([...names, 'pretest', 'posttest'])].map((name) => ['scripts', name]);
}

/**
 * Finds runners and assertion libraries that are aliased, overridden or patched. Their version may
 * change.
 */
function findLockedPackages(before: PackageJson, after: PackageJson): string[][] {
  const listEntries = (tables: string[][]): string[][] =>
    tables.flatMap((table) => listChildPaths(table, before, after));
  const aliases = listEntries(dependencyTables).filter((path) => {
    const version = String(getValueAt(after, path) ?? '');
    return (
      testPackage.test(path.at(-1) ?? '') &&
      (!registryVersion.test(version) || version.startsWith('.'))
    );
  });
  const overrides = listEntries(overrideTables).filter((path) =>
    testPackage.test(JSON.stringify([path.at(-1), getValueAt(after, path)])),
  );
  return [...aliases, ...overrides];
}

/** Locks the `test` block, which configures vitest. The rest of Vite's settings may change. */
function keepViteConfig(before: string, after: string, suites: Suite[]): string {
  if (!suites.some((suite) => suite.runner === 'vitest')) return after;
  const [old, current] = [findTestBlock(before), findTestBlock(after)];
  if (stripFormatting(old?.text ?? '') === stripFormatting(current?.text ?? '')) return after;
  if (!current) return before;
  return (
    after.slice(0, current.start) +
    (old?.text ?? 'test: {}') +
    after.slice(current.start + current.text.length)
  );
}

function findTestBlock(source: string): { start: number; text: string } | undefined {
  const masked = maskJavaScript(source.replace(/(['"])test\1(?=\s*:)/g, 'test  '));
  const match = /\btest\s*:\s*\{(?!\})/.exec(masked);
  return match
    ? { start: match.index, text: source.slice(match.index, findBlockEnd(masked, match.index)) }
    : undefined;
}

const pytestPathOptions = ['pythonpath', 'testpaths'];

/** Locks pytest's settings, plugins and source. */
function keepPyproject(beforeText: string, afterText: string): string {
  return keepToml(
    beforeText,
    afterText,
    /^\[(tool\.pytest|project\.entry-points\.["']?pytest11)/,
    (before, after) => {
      const sources = listChildPaths(['tool', 'uv', 'sources'], before, after).filter((path) =>
        /^(pytest|pluggy)/i.test(path.at(-1) ?? ''),
      );
      const locked = [
        ['project', 'entry-points', 'pytest11'],
        ['tool', 'poetry', 'plugins', 'pytest11'],
        ...sources,
      ];
      // A new manifest may say where the code and tests are. If that hides a test, the report shows
      // it as missing.
      const options = ['tool', 'pytest', 'ini_options'];
      const setsOnlyPaths =
        beforeText === '' &&
        listKeys(['tool', 'pytest'], after).length === 1 &&
        getValueAt(after, options) !== undefined &&
        listKeys(options, after).every((key) => pytestPathOptions.includes(key));
      return setsOnlyPaths ? locked : [...locked, ['tool', 'pytest']];
    },
  );
}

function keepPythonIni(before: string, after: string): string {
  return keepSections(before, after, /^\[(tool:)?pytest\]/);
}

const assertionModule = String.raw`github\.com/(?:stretchr|onsi|google/go-cmp|matryer/is|frankban/quicktest)|gotest\.tools`;
const replacedAssertions = new RegExp(
  String.raw`^[ \t]*(?:replace\s+)?("?(?:${assertionModule}).*=>.*?)\s*$\n?`,
  'gm',
);

/** Locks the `replace` rules of assertion modules. */
function keepGoMod(before: string, after: string): string {
  const listReplacements = (text: string): string[] =>
    [...text.matchAll(replacedAssertions)].map(([, rule]) => `replace ${rule}\n`);
  if (listReplacements(before).join('') === listReplacements(after).join('')) return after;
  return [after.replace(replacedAssertions, '').trimEnd(), '\n', ...listReplacements(before)].join(
    '',
  );
}

/** Rejects a new `TestMain`, which could skip its package's tests or change their result. */
function keepTestMain(before: string, after: string): string {
  const hasTestMain = (source: string): boolean =>
    /\bfunc\s+TestMain\s*\(\s*\w*\s*\*\s*\w*\.?M\b/.test(maskGo(source));
  return hasTestMain(after) && !hasTestMain(before) ? before : after;
}

const testCrate =
  /^((pretty[-_])?assert.*|rstest|test([-_]case)?|insta|proptest|quickcheck|approx|claims?|predicates|std|core)$/;
const lockedCargoValues = [
  ['test'],
  ['lib', 'test'],
  ['lib', 'harness'],
  ['package', 'autotests'],
  ['profile', 'test'],
];

/** Locks the test targets, the test profile and the source of assertion crates. */
function keepCargoToml(beforeText: string, afterText: string): string {
  return keepToml(beforeText, afterText, /^\[(\[test\]|profile\.test)/, (before, after) => [
    ...lockedCargoValues,
    ...(beforeText === '' ? [] : [['lib', 'doctest']]),
    ...(listDisabledBinaryTests(before) === listDisabledBinaryTests(after) ? [] : [['bin']]),
    ...findReplacedCrates(before, after),
  ]);
}

function listDisabledBinaryTests({ bin }: Table): string {
  const binaries = Array.isArray(bin) ? bin.filter(isObject) : [];
  const switchedOff = binaries.filter(({ test, harness }) => test === false || harness === false);
  return JSON.stringify(switchedOff.map(({ name, test, harness }) => [name, test, harness]));
}

/** Finds assertion crates that no longer come from the registry. Their version may change. */
function findReplacedCrates(before: Table, after: Table): string[][] {
  const patches = listChildPaths(['patch'], after);
  const tables = [
    ['dependencies'],
    ['dev-dependencies'],
    ['workspace', 'dependencies'],
    ['replace'],
    ...patches,
  ];
  return tables
    .flatMap((table) => listChildPaths(table, before, after))
    .filter((path) => {
      const isReplaced = ['path', 'git', 'package'].some(
        (key) => getValueAt(after, [...path, key]) !== undefined,
      );
      return isReplaced && testCrate.test(path.at(-1)?.split(/[:@]/)[0] ?? '');
    });
}

/** The locked parts of a pom.xml. Each pattern also matches comments, to skip what is in them. */
const lockedPomFragments = [
  /<plugin>(?:(?!<\/plugin>)[^])*?maven-(?:surefire|failsafe)-plugin[^]*?<\/plugin>/,
  /<(skipTests|skipITs|skipExec|test|groups|excludedGroups|argLine|testSourceDirectory|test(?:Ex|In)cludes)\s*>[^]*?<\/\1\s*>/,
  /<((?:maven\.test|surefire|failsafe)\.(?![\w.-]*version)[\w.-]+)\s*>[^]*?<\/\1\s*>/,
  /<dependency>(?=(?:(?!<\/dependency>)[^])*?<systemPath>)(?:(?!<\/dependency>)[^])*?(?:junit|assertj|hamcrest|testng)[^]*?<\/dependency>/,
].map((pattern) => new RegExp(`<!--[^]*?-->|${pattern.source}`, 'g'));

/** Locks the settings of surefire and failsafe, and the source of test libraries. */
function keepPom(before: string, after: string): string {
  let kept = after;
  for (const pattern of lockedPomFragments) {
    const old = (before.match(pattern) ?? []).filter(isTestConfiguration);
    kept = kept.replace(pattern, (fragment) => {
      if (fragment.startsWith('<!--')) return fragment;
      const index = old.findIndex(
        (candidate) => getFragmentName(candidate) === getFragmentName(fragment),
      );
      const [original] = index < 0 ? [] : old.splice(index, 1);
      if (original)
        return normalizeFragment(original) === normalizeFragment(fragment) ? fragment : original;
      if (!isTestConfiguration(fragment)) return fragment;
      return fragment.startsWith('<plugin>')
        ? fragment.replace(/<(configuration|executions|dependencies)\b[^]*<\/\1>/g, '')
        : '';
    });
    // A removed fragment has no known position, so the whole change is undone.
    if (old.length > 0) return before;
  }
  return kept;
}

/** Whether a fragment configures the tests. A plugin's version does not, and JUnit 5 needs one. */
function isTestConfiguration(fragment: string): boolean {
  return fragment.startsWith('<plugin>')
    ? /<(configuration|executions|dependencies)\b/.test(fragment)
    : !fragment.startsWith('<!--');
}

function getFragmentName(fragment: string): string | undefined {
  return (/<artifactId>[^<]*/.exec(fragment) ?? /^<[\w.-]+/.exec(fragment))?.[0];
}

function normalizeFragment(fragment: string): string {
  return stripFormatting(fragment.replace(/<version>[^<]*<\/version>/, ''));
}
