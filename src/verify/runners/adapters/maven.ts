import { posix } from 'node:path';
import type { LoadError } from '../../../core/test-report.ts';
import { toLoadError, toPlainText } from '../failure-messages.ts';
import { readInside } from '../files.ts';
import { isJavaTest } from '../layout.ts';
import type { Runner, SuiteRun } from '../runner.ts';
import { runForJunit } from './junit.ts';

const reports = '**/target/{surefire,failsafe}-reports/TEST-*.xml';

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

export const maven: Runner = {
  tool: 'mvn',
  program: 'mvn',
  args: ['test'],
  invocation: /(^|[ /])mvn(?= |$)/,
  findMissingTool: (output) =>
    output.includes('No compiler is provided in this environment') ? 'javac' : undefined,
  async run(run) {
    const sources = run.files.filter((path) =>
      /(^|\/)src\/test\/.*\.(java|kt|groovy|scala)$/.test(path),
    );
    const filesWithCanary = await injectCanaries(run, sources.filter(isJavaTest));
    // With test failures ignored, later modules still run, and the exit code is the build's.
    const switches = ['maven.test.failure.ignore', ...styleChecks].map((name) => `-D${name}=true`);
    const args = [
      ...run.args,
      '--batch-mode',
      '--offline',
      '-Dsurefire.skipAfterFailureCount=0',
      ...switches,
    ];
    const findFile = createFileFinder(sources);
    const glob = posix.join(run.suite.dir, reports);
    const raw = await runForJunit(
      run,
      args,
      glob,
      ({ className, name, status, message }, report) => {
        const file = findFile(className, report);
        const group = file && filesWithCanary.has(file) ? 'run' : null;
        return { file, name: `${className.replace(/.*\./, '')}.${name}`, status, message, group };
      },
    );

    const loadErrors = parseBuildErrors(toPlainText(raw.result.output, [run.root]));
    const builtWithoutTests = raw.cases.length === 0 && raw.result.exitCode === 0;
    return {
      ...raw,
      loadErrors,
      finished: raw.finished || builtWithoutTests || loadErrors.length > 0,
    };
  },
};

/** Returns a cached function that finds a class's source, in the module that holds its report. */
function createFileFinder(sources: string[]): (className: string, report: string) => string | null {
  const found = new Map<string, string | null>();
  return (className, report) => {
    const module = report.replace(/target\/[^/]+\/[^/]+$/, '');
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
  if (output.includes('forked VM terminated')) {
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
    /^\[ERROR\] (.+?\.(?:java|kt)):.*(?:\n {2}.*)*/gm,
  )) {
    if (/:\s?[[(]\d/.test(message))
      messages.set(file, (messages.get(file) ?? new Set<string>()).add(message));
  }
  return [...messages].map(([file, lines]) => toLoadError(file, [...lines].join('\n')));
}
