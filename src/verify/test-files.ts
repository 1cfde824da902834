import type { Suite } from '../core/test-report.ts';
import type { Store, TreeEntry } from '../git/store.ts';
import { getFileRole } from './locks/roles.ts';
import { findExamplesFolder, isFixtureOrVendored, isHelper } from './runners/layout.ts';

export type TextFile = TreeEntry & { text: string };

/** The options by which a runner leaves tests out, with their values. */
export const choosesTests: RegExp =
  /(?<![\w-])(-k|-m(?= +["']?not\b)|--(deselect|ignore(-glob)?|test-(name|skip)-pattern|f?grep|testNamePattern|testPathIgnorePatterns|exclude(-tag)?|skip)|-(run|skip)|-Dtest)[ =]+("[^"]*"|'[^']*'|\S+)|(?<![\w-])(-short|-DskipTests|--test-only)\b/g;

const maxFileBytes = 1_000_000;
/** The name of a program that tests, in any language, and what such a program holds. */
const testProgram =
  /(^|[/._-])(tests?|specs?)[/._-](.*\.)?(c|cc|cpp|[cm]?[jt]sx?|py|rb|php|(ba)?sh|lua|exs|dart|zig|hs|ml|R|jl)$|(Tests?|Spec)\.(java|kt|cs|swift|scala|php)$|\.(bats|t)$/;
const declaresTest =
  /\bassert|\bexpect\(|@[Tt]est\b|\bdef test|^func Test(?!Main\b)|#\[(\w+::)*test\b|^\s*(it|test|TEST\w*)\s*[('"]|^use Test2?::/m;
/** A shell script has no word for an assertion, so its name must say that it is a test. */
const shellTest = /(^|\/)(test[-_][^/]+|[^/]+[._-]test)\.(ba)?sh$/;
const shellAssertion = /^\s*(if +(! +)?)?(\[\[? |test |diff |cmp )|\bgrep -q|\bexit 1\b/m;
/** Tests in C or shell often only print, or return a status. */
const testWithoutAssertions = /^tests?\/[^/]*test[^/]*\.(c|cc|cpp|(ba)?sh)$/;

/** Returns the repository's own files that hold tests, whether or not any command runs them. */
export async function readTestFiles(
  store: Store,
  commit: string,
  suites: Suite[],
  isWanted: (path: string) => boolean = () => true,
): Promise<TextFile[]> {
  const entries = (await store.listEntries(commit)).filter(({ path }) => {
    if (!isWanted(path) || isFixtureOrVendored(path) || findExamplesFolder(path)) return false;
    const role = getFileRole(path, suites);
    return role === 'test' || (role !== 'settings' && testProgram.test(path) && !isHelper(path));
  });
  return (await store.readSmallTexts(entries, maxFileBytes)).filter(
    ({ path, text }) =>
      declaresTest.test(text) || (shellTest.test(path) && shellAssertion.test(text)),
  );
}

/** Returns the path of any file that holds tests, even if it asserts nothing. */
export async function findTestFile(store: Store, commit: string): Promise<string | undefined> {
  return (
    (await readTestFiles(store, commit, []))[0]?.path ??
    (await store.listFiles(commit)).find((path) => testWithoutAssertions.test(path))
  );
}
