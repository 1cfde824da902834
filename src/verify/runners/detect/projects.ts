import { posix } from 'node:path';
import type { Suite } from '../../../core/test-report.ts';
import { type CiStep, groupByJob, type CommitFiles } from '../../../environment/ci.ts';
import { pytestSettings } from '../../../environment/install/manifests.ts';
import { quote } from '../../../environment/shell-words.ts';
import {
  findExamplesFolder,
  isFixtureOrVendored,
  isGoTest,
  isInside,
  isJavaTest,
  isPythonTest,
  isRustTest,
  rustTestAttribute,
  testFolder,
} from '../layout.ts';
import { findCargoFlags, findGoFlags, findGradleTask, findMavenGoal } from './ci-flags.ts';
import {
  createDefaultSuite,
  type FoundSuite,
  isInOuterJob,
  toRootCommand,
  toSuites,
} from './command.ts';
import { findFoldersWith, groupByFolder } from './tree.ts';

const maxFilesRead = 200;
const pythonManifest =
  /^(pyproject\.toml|setup\.(py|cfg)|pytest\.ini|tox\.ini|requirements\.txt|manage\.py)$/;
/** `ENABLE_TESTS`, `ZIP_BUILD_TESTING` and the like, but not `ZIP_NO_TESTS` or `BUILD_FUZZ_TESTS`. */
const testSwitch =
  /^(?!(\w+_)?(NO|DISABLE|SKIP|WITHOUT|INSTALL|FUZZ|SLOW|PERF|INTEGRATION|ONLINE)_)(\w+_)?(UNIT_?)?TEST(S|ING)?$/i;

/**
 * Returns the suites of the first CI job with test steps that pass `isWanted`. A step that leans on
 * the CI's own variables cannot run here.
 */
export async function findCiSuites(
  steps: CiStep[],
  tree: CommitFiles,
  isWanted: (suite: FoundSuite) => boolean,
): Promise<FoundSuite[]> {
  const tests = steps.filter((step) => step.kind === 'test' && !step.command.includes('$'));
  // An outer job counts only if there is no other.
  const rank = (job: CiStep[]): number => Number(job.some(isInOuterJob));
  for (const job of groupByJob(tests).sort((a, b) => rank(a) - rank(b))) {
    const suites = await Promise.all(
      job.map(({ command, dir, source }) => toSuites(command, dir, source, tree)),
    );
    const wanted = suites.filter((ofStep) => ofStep.some(isWanted)).flat();
    if (wanted.length > 0) return wanted;
  }
  return [];
}

/** Puts in front of each suite the folders and copies, such as `.env`, that CI makes before it tests. */
export function addCiFiles(
  suites: FoundSuite[],
  steps: CiStep[],
  { files }: CommitFiles,
): FoundSuite[] {
  const isTest = (step: CiStep): boolean => step.kind === 'test' && !isInOuterJob(step);
  const job = groupByJob(steps).find((one) => one.some(isTest)) ?? [];
  const lines = job.slice(0, job.findIndex(isTest)).flatMap(({ kind, command, dir }) => {
    const [program, ...words] = command.replace(' -p ', ' ').split(' ');
    const paths = words.map((word) => posix.join(dir, word));
    if (kind !== 'files' || paths.some((path) => path.startsWith('..'))) return [];
    if (program === 'mkdir') return `mkdir -p ${paths.map(quote).join(' ')}; `;
    const [from = '', to = ''] = paths;
    // The user may have granted the real file.
    return files.includes(from) ? `[ -e ${quote(to)} ] || cp ${quote(from)} ${quote(to)}; ` : [];
  });
  return suites.map((suite) => ({ ...suite, command: lines.join('') + suite.command }));
}

export function addIgnoredFolders(suite: Suite, folders: string[]): Suite {
  const ignore = [...new Set(folders)].filter(
    (dir) => dir !== suite.dir && isInside(dir, suite.dir),
  );
  return ignore.length > 0 ? { ...suite, ignore } : suite;
}

/** Returns a suite for each Python project with tests: that of its CI, or else the usual one. */
export async function detectPythonSuites(
  files: string[],
  tree: CommitFiles,
  steps: CiStep[],
): Promise<FoundSuite[]> {
  const unittestFiles = await findUnittestFiles(files, tree);
  const tests = [...files.filter(isPythonTest), ...unittestFiles];
  if (tests.length === 0) return [];
  const projects = [...findFoldersWith(files, pythonManifest)].filter(
    (dir) => !testFolder.test(`${dir}/`),
  );
  const rootRunsAll = /^testpaths\s*=/m.test(await readPytestSettings('.', tree));
  const dirs = rootRunsAll ? ['.'] : [...groupByFolder(tests, new Set(projects)).keys()];

  const counted = new Set(tests);
  const excluded = tree.files.filter((path) => isPythonTest(path) && !counted.has(path));
  const excludedFolders = excluded.map((path) =>
    isFixtureOrVendored(path) ? posix.dirname(path) : (findExamplesFolder(path) ?? path),
  );
  // pytest skips hidden folders by itself.
  const ignored = rootRunsAll
    ? []
    : [...dirs, ...excludedFolders.filter((folder) => !/(^|\/)\./.test(folder))];

  const suites: FoundSuite[] = [];
  for (const dir of dirs) {
    const isWanted = ({ runner, dir: start, command, words = [] }: FoundSuite): boolean => {
      const namesFolder = words.some((word) => word.startsWith(`${dir}/`) || word === dir);
      const isHere = start === dir || (start === '.' && (namesFolder || dirs.length === 1));
      return isHere && (['pytest', 'unittest'].includes(runner) || /tests?\.py\b/.test(command));
    };
    const own = await findCiSuites(steps, tree, isWanted);
    const hasUnittestFiles = unittestFiles.some((path) => isInside(path, dir));
    const found =
      own.length > 0
        ? own
        : [addIgnoredFolders(await choosePythonDefault(dir, hasUnittestFiles, tree), ignored)];
    const collect = toRootCommand(dir, 'python manage.py collectstatic --noinput');
    const before = (await hasStaticManifest(dir, files, tree)) ? `(${collect}); ` : '';
    suites.push(...found.map((suite) => ({ ...suite, command: before + suite.command })));
  }
  return suites;
}

/** Whether a Django project looks its static files up in a manifest. No page renders until that is made. */
async function hasStaticManifest(
  dir: string,
  files: string[],
  tree: CommitFiles,
): Promise<boolean> {
  const settings = files.filter(
    (path) => isInside(path, dir) && /settings(\/\w+)?\.py$/.test(path),
  );
  return (
    files.includes(posix.join(dir, 'manage.py')) &&
    hasMatchingFile(settings, /^[^#\n]*Manifest\w*Storage/m, tree)
  );
}

async function choosePythonDefault(
  dir: string,
  hasUnittestFiles: boolean,
  tree: CommitFiles,
): Promise<Suite> {
  const settings = await readPytestSettings(dir, tree);
  const manage = (await tree.read(posix.join(dir, 'manage.py'))) ?? '';
  if (/django/i.test(manage) && !/DJANGO_SETTINGS_MODULE|--ds\b/.test(settings))
    return {
      ...createDefaultSuite('unittest', dir, 'python manage.py test'),
      source: posix.join(dir, 'manage.py'),
    };
  if (!hasUnittestFiles || /^python_files\s*=/m.test(settings))
    return createDefaultSuite('pytest', dir);
  const option = quote('python_files=test*.py *_test.py');
  return createDefaultSuite('pytest', dir, `python -m pytest -o ${option}`);
}

async function readPytestSettings(dir: string, tree: CommitFiles): Promise<string> {
  return (await Promise.all(pytestSettings.map((name) => tree.read(posix.join(dir, name))))).join(
    '\n',
  );
}

/** Returns the files with tests that unittest finds and pytest by default does not, such as `tests.py`. */
async function findUnittestFiles(files: string[], tree: CommitFiles): Promise<string[]> {
  const candidates = files.filter((path) => /(^|\/)test\w*\.py$/.test(path) && !isPythonTest(path));
  const found: string[] = [];
  for (const path of candidates.slice(0, maxFilesRead)) {
    if (/^class \w+\(.*Test[^]*^\s+(async )?def test/m.test((await tree.read(path)) ?? ''))
      found.push(path);
  }
  return found;
}

export function detectGoSuites(
  files: string[],
  tree: CommitFiles,
  steps: CiStep[],
): Promise<Suite[]> {
  const dirs = [
    ...groupByFolder(files.filter(isGoTest), findFoldersWith(files, /^go\.mod$/)).keys(),
  ];
  return Promise.all(
    dirs.map(async (dir) => {
      const command = `go test${await findGoFlags(dir, steps, tree)} ./...`;
      return addIgnoredFolders(createDefaultSuite('go', dir, command), dirs);
    }),
  );
}

export async function detectCargoSuites(
  files: string[],
  tree: CommitFiles,
  steps: CiStep[],
): Promise<Suite[]> {
  const crates = [...findFoldersWith(files, /^Cargo\.toml$/)];
  const manifests = await Promise.all(
    crates.map((dir) => tree.read(posix.join(dir, 'Cargo.toml'))),
  );
  const workspaces = crates.filter((_, index) => /^\[workspace[\].]/m.test(manifests[index] ?? ''));
  const suites: Suite[] = [];
  for (const [dir, sources] of groupByFolder(
    files.filter((path) => path.endsWith('.rs')),
    findOutermost(crates, workspaces),
  )) {
    if (!sources.some(isRustTest) && !(await hasMatchingFile(sources, rustTestAttribute, tree)))
      continue;
    const suite = createDefaultSuite('cargo', dir);
    suites.push({
      ...suite,
      command: suite.command + (await findCargoFlags(dir, sources, steps, tree)),
    });
  }
  return suites.map((suite) =>
    addIgnoredFolders(
      suite,
      suites.map(({ dir }) => dir),
    ),
  );
}

export function detectJavaSuites(
  files: string[],
  tree: CommitFiles,
  steps: CiStep[],
): Promise<Suite[]> {
  const maven = [...findFoldersWith(files, /^pom\.xml$/)];
  const gradle = [...findFoldersWith(files, /^(build|settings)\.gradle(\.kts)?$/)];
  const builds = [...maven, ...gradle];
  const groups = groupByFolder(files.filter(isJavaTest), findOutermost(builds, builds));
  return Promise.all(
    [...groups.keys()].map(async (dir) => {
      if (gradle.includes(dir) && !maven.includes(dir))
        return createDefaultSuite(
          'gradle',
          dir,
          `gradle ${await findGradleTask(dir, steps, tree)}`,
        );
      const poms = maven
        .filter((one) => isInside(one, dir))
        .map((one) => posix.join(one, 'pom.xml'));
      return createDefaultSuite('maven', dir, `mvn ${await findMavenGoal(dir, poms, steps, tree)}`);
    }),
  );
}

export async function detectCmakeSuites(files: string[], tree: CommitFiles): Promise<Suite[]> {
  const lists = files.filter((path) => posix.basename(path) === 'CMakeLists.txt');
  const folders = lists.map((path) => posix.dirname(path));
  const suites: Suite[] = [];
  for (const [dir, own] of groupByFolder(lists, findOutermost(folders, folders))) {
    if (
      folders.includes(dir) &&
      (await hasMatchingFile(own, /^\s*(add_test|\w+_(discover|add)_tests)\s*\(/im, tree))
    ) {
      const switches = findTestSwitches((await tree.read(posix.join(dir, 'CMakeLists.txt'))) ?? '');
      const suite = createDefaultSuite('ctest', dir);
      const options = switches.map((name) => ` -D${name}=ON`).join('');
      suites.push({ ...suite, command: suite.command.replace('cmake -B build', `$&${options}`) });
    }
  }
  return suites;
}

/** Returns the variables that a CMake project wants set before it builds its tests. */
function findTestSwitches(text: string): string[] {
  const code = text.replaceAll(/"[^"]*"|#.*/g, '');
  const names = [...code.matchAll(/\b(?:option|if)\s*\(([^)]*)\)/gi)].flatMap(([, words = '']) =>
    words.split(/\s+/).filter((word) => testSwitch.test(word)),
  );
  return [...new Set(names)].filter((name) => {
    const value = new RegExp(String.raw`\b(?:option|set)\s*\(\s*${name}\b([^)]*)\)`, 'i').exec(
      code,
    )?.[1];
    // CTest's own module turns its switch on.
    if (value === undefined) return name !== 'BUILD_TESTING';
    return /^\s*((OFF|NO|FALSE|0)\b|$)/i.test(value);
  });
}

/** For other languages: a file at the root, the tests that go with it, and the usual command. */
const usualCommands: [manifest: RegExp, tests: RegExp, command: string][] = [
  [/^Gemfile$/, /_spec\.rb$/, 'bundle exec rspec'],
  [/^Rakefile$/, /_test\.rb$|\/test_\w+\.rb$/, 'rake test'],
  [/^phpunit\.xml/, /Test\.php$/, 'vendor/bin/phpunit'],
  [/^mix\.exs$/, /_test\.exs$/, 'mix test'],
  [/^[^/]+\.(sln|csproj)$/, /Tests?\.cs$/, 'dotnet test'],
  [/^Package\.swift$/, /Tests\.swift$/, 'swift test'],
  [/^pubspec\.yaml$/, /_test\.dart$/, 'dart test'],
  [/^(Makefile\.PL|cpanfile|dist\.ini)$/, /^t\/.*\.t$/, 'prove -l -r t'],
  [/\.bats$/, /\.bats$/, 'bats --tap -r .'],
];

/** Returns the suites of a repository that has tests, but none for a runner that troupe looks for. */
export async function detectOtherSuites(tree: CommitFiles, steps: CiStep[]): Promise<FoundSuite[]> {
  const files = tree.files.filter((path) => !isFixtureOrVendored(path));
  if (!files.some((path) => /(^|[/._-])(tests?|specs?|t)[/._-]|\.bats$|Tests?\./i.test(path)))
    return [];
  const own = await findCiSuites(steps, tree, () => true);
  if (own.length > 0) return own;
  return usualCommands
    .filter((patterns) =>
      [patterns[0], patterns[1]].every((name) => files.some((path) => name.test(path))),
    )
    .slice(0, 1)
    .map(([, , command]) => createDefaultSuite('command', '.', command));
}

/** The projects that are not part of one of `parents`, nor a fixture of some test. */
function findOutermost(projects: string[], parents: string[]): Set<string> {
  const isMember = (dir: string): boolean =>
    parents.some((parent) => parent !== dir && isInside(dir, parent));
  return new Set(projects.filter((dir) => !isMember(dir) && !testFolder.test(dir)));
}

/** Whether any file matches the pattern. Assumed true if there are too many to read. */
async function hasMatchingFile(
  sources: string[],
  pattern: RegExp,
  tree: CommitFiles,
): Promise<boolean> {
  for (const path of sources.slice(0, maxFilesRead)) {
    if (pattern.test((await tree.read(path)) ?? '')) return true;
  }
  return sources.length > maxFilesRead;
}
