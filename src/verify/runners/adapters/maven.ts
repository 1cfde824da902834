import { posix } from 'node:path';
import type { LoadError } from '../../../core/test-report.ts';
import { readInside } from '../files.ts';
import { runForJunit } from '../junit-files.ts';
import { isJavaTest } from '../layout.ts';
import { loadError, plainText } from '../messages.ts';
import type { Runner, SuiteRun } from '../runner.ts';

const reports = '**/target/{surefire,failsafe}-reports/TEST-*.xml';

const frameworks = [
  {
    annotation: 'org.junit.jupiter.api.Test',
    sign: 'org.junit.jupiter.',
    assertions: 'org.junit.jupiter.api.Assertions',
  },
  {
    annotation: 'org.testng.annotations.Test',
    sign: 'org.testng.',
    assertions: 'org.testng.Assert',
  },
  { annotation: 'org.junit.Test', sign: 'org.junit.', assertions: 'org.junit.Assert' },
];

/** The must-fail tests are not written to the project's taste, so the checks of its style are off. */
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
  missingHelper: (output) =>
    output.includes('No compiler is provided in this environment') ? 'javac' : undefined,
  async run(run) {
    const sources = run.files.filter((path) =>
      /(^|\/)src\/test\/.*\.(java|kt|groovy|scala)$/.test(path),
    );
    const guarded = await plantMustFail(run, sources.filter(isJavaTest));
    // With failures ignored, later modules still run and the exit code speaks only of the build.
    const switches = ['maven.test.failure.ignore', ...styleChecks].map((name) => `-D${name}=true`);
    const args = [
      ...run.args,
      '--batch-mode',
      '--offline',
      '-Dsurefire.skipAfterFailureCount=0',
      ...switches,
    ];
    const { result, finished, cases } = await runForJunit(
      run,
      args,
      posix.join(run.suite.dir, reports),
    );

    const loadErrors = buildErrors(plainText(result.output, [run.root]));
    const builtWithoutTests = cases.length === 0 && result.exitCode === 0;
    const fileOf = fileFinder(sources);
    return {
      result,
      loadErrors,
      finished: finished || builtWithoutTests || loadErrors.length > 0,
      cases: cases.map(({ className, name, status, message, report }) => {
        const file = fileOf(className, report);
        return {
          file,
          name: `${className.replace(/.*\./, '')}.${name}`,
          status,
          message,
          group: file && guarded.has(file) ? 'run' : null,
        };
      }),
    };
  },
};

/** A class's source lies in the module whose `target` holds its report. Each is looked for once, however many tests it has. */
function fileFinder(sources: string[]): (className: string, report: string) => string | null {
  const found = new Map<string, string | null>();
  return (className, report) => {
    const module = report.replace(/target\/[^/]+\/[^/]+$/, '');
    const ending = `/${className.replace(/\$.*/, '').replaceAll('.', '/')}.`;
    const key = module + ending;
    if (!found.has(key))
      found.set(
        key,
        sources.find((path) => path.startsWith(`${module}src/`) && path.includes(ending)) ?? null,
      );
    return found.get(key) ?? null;
  };
}

/** The test goes into each test class, where no `<includes>` can miss it, and on the class's own line, so that no line moves. */
async function plantMustFail(
  { root, token, plant }: SuiteRun,
  tests: string[],
): Promise<Set<string>> {
  const guarded = new Set<string>();
  for (const path of tests.filter((test) => test.endsWith('.java'))) {
    const source = (await readInside(root, path)) ?? '';
    const framework = frameworks.find(({ sign }) => source.includes(sign));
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
    await plant(
      path,
      source.replace(
        opening,
        (line) => `${line} ${tags} @${annotation} public void ${token}() { ${body} }`,
      ),
    );
    guarded.add(path);
  }
  return guarded;
}

function buildErrors(output: string): LoadError[] {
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
  return [...messages].map(([file, lines]) => loadError(file, [...lines].join('\n')));
}
