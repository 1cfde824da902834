import { posix } from 'node:path';
import type { LoadError } from '../../../core/test-report.ts';
import { quote } from '../../../environment/shell-words.ts';
import { toLoadError, toPlainText } from '../failure-messages.ts';
import { readInside } from '../files.ts';
import { isJavaTest } from '../layout.ts';
import type { ReadReport, Runner, SuiteRun } from '../runner.ts';
import { readJunit, removeReports } from './junit.ts';

const frameworks = [
  {
    annotation: 'org.junit.jupiter.api.Test',
    importPrefix: 'org.junit.jupiter.',
    assertions: 'org.junit.jupiter.api.Assertions',
  },
  {
    annotation: 'org.testng.annotations.Test',
    importPrefix: 'org.testng.',
    assertions: 'org.testng.Assert',
  },
  { annotation: 'org.junit.Test', importPrefix: 'org.junit.', assertions: 'org.junit.Assert' },
];

/** Properties that turn off style checks, which the canary tests would fail. */
const styleChecks = [
  'checkstyle.skip',
  'spotless.check.skip',
  'fmt.skip',
  'formatter.skip',
  'spring-javaformat.skip',
  'pmd.skip',
];

/** Properties that turn off the slow steps of `package` and `verify`, for a run of some tests. */
const afterUnitTests = ['skipITs', 'spotbugs.skip', 'jacoco.skip'];
/** Properties that turn off the steps of a release, which need a key, or the JDK that CI has. */
const releaseSteps = ['maven.javadoc.skip', 'gpg.skip'];

export const maven: Runner = {
  tool: 'mvn',
  command: 'mvn test',
  invocation: /(^|[ /])mvnw?(?= |$)/,
  findMissingTool: (output) =>
    output.includes('No compiler is provided in this environment') ? 'javac' : undefined,
  async prepare(run) {
    // With test failures ignored, later modules still run, and the exit code is the build's.
    const switches = ['maven.test.failure.ignore', ...styleChecks, ...releaseSteps].map(
      (name) => `-D${name}=true`,
    );
    const classes = (run.only ?? []).filter(isJavaTest).map((path) => posix.parse(path).name);
    if (classes.length > 0)
      switches.push(
        quote(`-Dtest=${classes.join(',')}`),
        '-Dsurefire.failIfNoSpecifiedTests=false',
        ...afterUnitTests.map((name) => `-D${name}=true`),
      );
    await run.wrap(
      'mvn',
      `. "$harness/leave.sh"\nexec "$real" "$@" --batch-mode --offline -Dsurefire.skipAfterFailureCount=0 ${switches.join(' ')}`,
    );
    return prepareJava(run, '**/target/{surefire,failsafe}-reports/TEST-*.xml');
  },
};

export const gradle: Runner = {
  tool: 'gradle',
  command: 'gradle test',
  invocation: /(^|[ /])gradlew?(?= |$)/,
  async prepare(run) {
    await run.wrap(
      'gradle',
      '. "$harness/leave.sh"\nexec "$real" "$@" --offline --no-daemon --no-build-cache --console=plain --init-script "$harness/init.gradle"',
    );
    return prepareJava(run, '**/build/test-results/*/TEST-*.xml');
  },
};

async function prepareJava(run: SuiteRun, reports: string): Promise<ReadReport> {
  const sources = run.files.filter((path) =>
    /(^|\/)src\/test\/.*\.(java|kt|groovy|scala)$/.test(path),
  );
  const filesWithCanary = await injectCanaries(run, sources.filter(isJavaTest));
  const findFile = createFileFinder(sources);
  const glob = posix.join(run.suite.dir, reports);
  await removeReports(run.root, glob);

  return async ({ exitCode, output }) => {
    const raw = await readJunit(run.root, glob, ({ className, name, status, message }, report) => {
      const file = findFile(className, report);
      const group = file && filesWithCanary.has(file) ? 'run' : null;
      return { file, name: `${className.replace(/.*\./, '')}.${name}`, status, message, group };
    });
    const loadErrors = exitCode === 0 ? [] : parseBuildErrors(toPlainText(output, [run.root]));
    const builtWithoutTests = !raw && exitCode === 0;
    return {
      cases: raw?.cases ?? [],
      loadErrors,
      finished: raw?.finished || builtWithoutTests || loadErrors.length > 0,
    };
  };
}

/** Returns a cached function that finds a class's source, in the module that holds its report. */
function createFileFinder(sources: string[]): (className: string, report: string) => string | null {
  const found = new Map<string, string | null>();
  return (className, report) => {
    const module = report.replace(/(target|build\/test-results)\/[^/]+\/[^/]+$/, '');
    const suffix = `/${className.replace(/\$.*/, '').replaceAll('.', '/')}.`;
    const key = module + suffix;
    if (!found.has(key))
      found.set(
        key,
        sources.find((path) => path.startsWith(`${module}src/`) && path.includes(suffix)) ?? null,
      );
    return found.get(key) ?? null;
  };
}

/**
 * Injects a canary test into each test class, where `<includes>` cannot miss it, and returns the
 * files. It goes on the class's opening line, so that line numbers stay the same.
 */
async function injectCanaries(
  { root, token, inject }: SuiteRun,
  tests: string[],
): Promise<Set<string>> {
  const filesWithCanary = new Set<string>();
  for (const path of tests.filter((test) => test.endsWith('.java'))) {
    const source = (await readInside(root, path)) ?? '';
    const framework = frameworks.find(({ importPrefix }) => source.includes(importPrefix));
    const opening = new RegExp(
      `^((public|final) )*class ${posix.basename(path, '.java')}\\b[^{]*\\{`,
      'm',
    );
    // Text that is not UTF-8 would not survive being written back.
    if (
      !framework ||
      !opening.test(source) ||
      !source.includes('@Test') ||
      source.includes('\uFFFD')
    )
      continue;
    const { annotation, assertions } = framework;
    const tags = [...new Set(source.match(/^\s*@Tag\("[^"]*"\)/gm)?.map((tag) => tag.trim()))].join(
      ' ',
    );
    const body = `try { ${assertions}.assertTrue(false); } catch (AssertionError expected) { ${assertions}.assertEquals(1, 2); }`;
    await inject(
      path,
      source.replace(
        opening,
        (line) => `${line} ${tags} @${annotation} public void ${token}() { ${body} }`,
      ),
    );
    filesWithCanary.add(path);
  }
  return filesWithCanary;
}

function parseBuildErrors(output: string): LoadError[] {
  if (/forked VM terminated|Gradle Test Executor \d+' finished with/.test(output)) {
    return [
      {
        file: null,
        cause: 'broken',
        message: 'The JVM ended among the tests. Does some code call System.exit?',
      },
    ];
  }
  const messages = new Map<string, Set<string>>();
  for (const [message, file = ''] of output.matchAll(
    /^(?:\[ERROR\] |e: |(?=\S.*:\d+: error: ))(.+?\.(?:java|kt)):.*(?:\n {2}.*)*/gm,
  )) {
    if (/:\s?[[(]?\d/.test(message))
      messages.set(file, (messages.get(file) ?? new Set<string>()).add(message));
  }
  return [...messages].map(([file, lines]) => toLoadError(file, [...lines].join('\n')));
}
