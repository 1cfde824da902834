import { posix } from 'node:path';

// Conventions for where tests are and what they are named. Every path is relative to the
// repository's root, with `/` as the separator.

export const scriptFile = /\.[cm]?[jt]sx?$/;
export const testFolder = /(^|\/)(tests?|__tests__|e2e|integration[-_]tests?|unit[-_]tests?)\//;

const fixtureFolder = /(^|\/)(_*fixtures?_*|test[-_]?(data|fixtures)|__snapshots__|__mocks__)\//;
const thirdPartyFolder =
  /(^|\/)(node_modules|vendor|third[-_]party|site-packages|\.?venv|\.[^/]+)\//;
const examplesFolder =
  /^(?:(?!src\/)[^/]+\/)*?(examples?|samples?|demos?|templates?|playgrounds?|benchmarks?)\//;
const helperName =
  /^_|helper|util|support|setup|teardown|fixture|common|mock|stub|fake|harness|shared|factor(y|ies)|config/i;
const markInName = /([/._-](tests?|specs?|unit|e2e)|Tests?|Spec)(?=\.\w+$)|\/test[-_](?=[^/]+$)/;

export function isInside(path: string, dir: string): boolean {
  return dir === '.' || path === dir || path.startsWith(`${dir}/`);
}

export function toRelativePath(dir: string, path: string): string {
  return dir === '.' ? path : path.slice(dir.length + 1);
}

/** Whether a path is in fixtures or third-party code, where no file counts as a test. */
export function isFixtureOrVendored(path: string): boolean {
  return fixtureFolder.test(path) || thirdPartyFolder.test(path);
}

/** The folder of examples or templates that holds this path, if one does. */
export function findExamplesFolder(path: string): string | undefined {
  const folder = examplesFolder.exec(path)?.[0];
  return folder && !testFolder.test(folder) ? folder.slice(0, -1) : undefined;
}

/** Whether a JavaScript or TypeScript file is named like a test. */
export function isScriptTestByName(path: string): boolean {
  if (!scriptFile.test(path) || path.endsWith('.d.ts')) return false;
  const name = posix.basename(path).replace(scriptFile, '');
  if (/(\.test|\.spec|_test)$/.test(name)) return true;
  if (name === 'test') return !/(^|\/)(src|lib|bin|scripts|config)\//.test(path);
  return testFolder.test(path) && /[-_](test|spec)$|^test[-_]/.test(name) && !isHelper(path);
}

/**
 * Returns the part of a path that marks a test in some repositories and not in others, as in `src/add/test.ts`,
 * `addSpec.js` or `spec/add.js`. A folder's mark ends in `/`.
 */
export function findTestMark(path: string): string | undefined {
  const ofName = scriptFile.test(path) && !isHelper(path) ? markInName.exec(`/${path}`) : null;
  return (ofName ?? /\/(specs?|__test__|__specs?__)\//.exec(`/${path}`))?.[0];
}

/** Whether a script is a test because of its folder: `test/` for mocha, `__tests__/` for jest. */
export function isScriptTestByFolder(path: string): boolean {
  const isInTestFolder = /(^|\/)(test|__tests__)\/[^/]+$/.test(path);
  return isInTestFolder && scriptFile.test(path) && !path.endsWith('.d.ts') && !isHelper(path);
}

export function isHelper(path: string): boolean {
  return helperName.test(posix.basename(path));
}

export function isPythonTest(path: string): boolean {
  return /(^|\/)(test_[^/]*|[^/]*_test)\.py$/.test(path);
}

export function isGoTest(path: string): boolean {
  return path.endsWith('_test.go');
}

export function isRustTest(path: string): boolean {
  return (
    /(^|\/)tests\/([^/]+|[^/]+\/main)\.rs$/.test(path) &&
    !/(^|\/)src\/|\/(mod|common|helpers?|utils?|support)\.rs$/.test(path)
  );
}

export function isJavaTest(path: string): boolean {
  return (
    /(^|\/)src\/test\/.*\/(?!Abstract|Base)(Test\w*|\w*(Test|Tests|TestCase))\.(java|kt)$/.test(
      path,
    ) && !/\/Test(Utils?|Helpers?|Support|Data|Fixtures?|Config\w*|Base)\.\w+$/.test(path)
  );
}

/** An attribute that marks a Rust test: `#[test]`, `#[tokio::test]` and the like. */
export const rustTestAttribute =
  /^\s*(#\[cfg\(test\)\]\s*mod \w+\s*\{.*)?#\[(\w+::)*(test|rstest|test_case)\b/m;
