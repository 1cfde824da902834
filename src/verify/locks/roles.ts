import { posix } from 'node:path';
import type { Suite } from '../../core/test-report.ts';
import {
  findExamplesFolder,
  findTestMark,
  isFixtureOrVendored,
  isGoTest,
  isInside,
  isJavaTest,
  isPythonTest,
  isRustTest,
  isScriptTestByFolder,
  isScriptTestByName,
  testFolder,
  toRelativePath,
} from '../runners/layout.ts';

/**
 * What a file is to the tests.
 * - `test`: the runner collects it, so it must appear in the report.
 * - `test-support`: a helper, fixture or snapshot.
 * - `settings`: it configures the runner, or could replace the runner or its assertions.
 */
export type FileRole = 'test' | 'test-support' | 'settings' | 'code';

const settingsAnywhere = [
  /(^|\/)(conftest\.py|\.?pytest\.(ini|toml)|(site|user)customize(\.py|\/.*))$/,
  /\.(dist|egg)-info\/entry_points\.txt$|(^|\/)__pycache__\/|\.pyc$/,
  /(^|\/)((jest|vitest)\.([\w-]+\.)?(config|setup|workspace|projects)|babel\.config|jest-preset|setupTests)\.([cm]?[jt]sx?|json)$/,
  /(^|\/)(\.(babelrc|mocharc)(\.\w+)?|mocha\.opts|\.swcrc|node\.config\.json|\.(c8|nyc)rc(\.\w+)?|\.coveragerc)$/,
  /(^|\/)(\.npmrc|\.yarnrc(\.yml)?|\.pnpmfile\.[cm]js|\.pnp\.c?js)$|(^|\/)(__mocks__|node_modules)\//,
  /(^|\/)patches\/@?(jest|vitest|mocha|chai|expect)[^/]*\.patch$/,
  /(^|\/)(\.cargo\/config(\.toml)?|go\.work|junit-platform\.properties|testng\.xml)$|(^|\/)\.mvn\//,
  /(^|\/)vendor\/(github\.com\/(stretchr|onsi|google\/go-cmp)|gotest\.tools)\//,
  /(^|\/)src\/\w+\/(java|kotlin)\/(junit|org\/(junit|testng|assertj|hamcrest|opentest4j|apache\/maven\/surefire))\//,
  /META-INF\/services\/org\.(junit|testng|apache\.maven\.surefire)\./,
];
/** Python modules that a file of the same name would shadow, if it is on the import path. */
const pythonTools =
  '_?pytest|pluggy|unittest|doctest|iniconfig|xdist|pytest_(cov|asyncio|mock|timeout)';
const pythonShadow = new RegExp(
  String.raw`^(src/|(.*/)?tests?/)?(${pythonTools})(\.py|\.[\w.-]*so|/__(init|main)__\.py)$`,
);
const supportFiles = [
  /(^|\/)(__snapshots__|__fixtures__|testdata|test[-_]fixtures)\/|\.(snap|ambr)$|(^|[/_])(tests\.py|tests?\.rs)$/,
  /(^|\/)(spec\/(support|helpers)|test[-_]?(utils?|helpers?))(\/|\.\w+$)/i,
  // Tests of types, which a checker reads.
  /\.(test-d|spec-d|tst)\.[cm]?tsx?$|(^|\/)(test-d|__typetests__)\//,
  // Inside a package, that name is as likely to be a client for tests.
  /^test\.py$/,
  // The tests of languages that only the `junit` runner reads.
  /[._-](test|spec)\.(rb|exs|dart|lua)$|spec_helper\.rb$|[._-]test\.(sh|c|cc|cpp)$/,
  /(Tests?|Spec)\.(php|cs|swift|scala)$|\.(bats|t)$|\.Tests?\//,
];

export function getFileRole(path: string, suites: Suite[]): FileRole {
  const enclosingSuites = suites.filter((suite) => isInside(path, suite.dir));
  if (
    isSettings(path, enclosingSuites) ||
    suites.some((suite) => suite.settingsFiles?.includes(path))
  )
    return 'settings';
  if (looksLikeTest(path)) return isCollected(path, suites) ? 'test' : 'test-support';
  const mark = findTestMark(path);
  if (mark && suites.some(({ testMarks }) => testMarks?.includes(mark)))
    return !mark.endsWith('/') && isCollected(path, suites) ? 'test' : 'test-support';
  const isInTestFolder = testFolder.test(path) && !/(^|\/)src\/main\//.test(path);
  return isInTestFolder || supportFiles.some((pattern) => pattern.test(path))
    ? 'test-support'
    : 'code';
}

function isSettings(path: string, enclosingSuites: Suite[]): boolean {
  const innerPaths = [path, ...enclosingSuites.map((suite) => toRelativePath(suite.dir, path))];
  return (
    settingsAnywhere.some((pattern) => pattern.test(path)) ||
    innerPaths.some((inner) => pythonShadow.test(inner))
  );
}

function looksLikeTest(path: string): boolean {
  return [
    isScriptTestByName,
    isScriptTestByFolder,
    isPythonTest,
    isGoTest,
    isRustTest,
    isJavaTest,
  ].some((isTest) => isTest(path));
}

function isCollected(path: string, suites: Suite[]): boolean {
  if (isFixtureOrVendored(path)) return false;
  const examples = findExamplesFolder(path);
  if (examples && suites.length > 0 && !suites.some((suite) => isInside(suite.dir, examples)))
    return false;
  if (isScriptTestByFolder(path) && !isScriptTestByName(path)) {
    const collectors =
      posix.basename(posix.dirname(path)) === 'test' ? ['node', 'mocha'] : ['jest'];
    return (
      suites.length === 0 ||
      suites.some((suite) => collectors.includes(suite.runner) && isInside(path, suite.dir))
    );
  }
  // In Go, helpers must be named like tests too.
  return !/(^|\/)(export|helpers?|setup)_test\.go$/.test(path);
}
