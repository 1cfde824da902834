import { basename, posix } from 'node:path';
import type { ChangeTask } from '../../registry/context.ts';
import type { RunState } from '../../registry/state.ts';
import { hasLockedParts, roleOf } from '../../runners/index.ts';
import { isInside } from '../../runners/layout.ts';
import { isManifest } from '../../workspace/open-shell.ts';
import { symlinkMode } from '../../workspace/store.ts';
import type { Scope } from '../scope.ts';
import { expanded, type Guarded, isLinterSettings, programsOf } from './check-scripts.ts';
import { readReport } from './clean-runs.ts';
import { includedPaths } from './expectations.ts';
import { unlockedBy } from './unlock.ts';

/** Why a path may not be changed, if so. */
export type Rule = (path: string) => string | undefined;

export async function ruleFor(
  scope: Scope,
  state: RunState,
  task: Pick<ChangeTask, 'access' | 'disputed'>,
): Promise<Rule> {
  const rules = {
    code: () => [engineerRule(scope, state), checkRule(scope, state, state.commit)],
    tests: () => [
      testerRule(scope, state),
      checkRule(scope, state, state.start),
      ...(task.disputed ? [] : [jobRule(scope, state)]),
    ],
    smoke: () => [smokeRule(scope, state)],
  };
  const all = [submoduleRule(scope), ...(await Promise.all(rules[task.access]()))];
  return (path) => all.map((rule) => rule(path)).find(Boolean);
}

/** The commands whose word the engine takes. */
export function guardedCommands({ run }: Scope, { tests, smoke }: RunState): Guarded {
  const unknownRunners = tests.suites
    .filter((suite) => suite.runner === 'junit')
    .map((suite) => suite.command);
  const ofStages = (run.commandStages ?? []).map((stage) => stage.command);
  return {
    checks: [...run.settings.checks, ...ofStages, ...unknownRunners],
    smoke: smoke ? [smoke.command] : [],
  };
}

/** For a file outside the usual places of tests. */
export function isNamedForTests(path: string): boolean {
  const words = /^(src|lib)\//.test(path)
    ? /(?<![a-z])(test|spec)/i
    : /(?<![a-z])(test|spec|helper|fixture|mock|fake)/i;
  return words.test(path);
}

function submoduleRule({ run }: Scope): Rule {
  return (path) =>
    run.submodules.some((submodule) => isInside(path, submodule))
      ? 'it belongs to a submodule.'
      : undefined;
}

async function engineerRule(scope: Scope, state: RunState): Promise<Rule> {
  const { start, tests, smoke } = state;
  const [users, seenByQa, aliasesOf] = await Promise.all([
    pathsOf(scope, start),
    pathsOf(scope, tests.writtenAt ?? start),
    linksIn(scope, state),
  ]);
  const isUnlocked = unlockedBy(scope.run);

  function isLockedTest(path: string): boolean {
    const role = roleOf(path, tests.suites);
    if (tests.files.includes(path)) return role !== 'code' || !hasLockedParts(path);
    // QA's tests may lean on a helper that an engineer wrote before them.
    if (role !== 'code' && (users.has(path) || (role === 'test-support' && seenByQa.has(path))))
      return true;
    return (
      users.has(path) &&
      aliasesOf(path).some((alias) => ['test', 'settings'].includes(roleOf(alias, tests.suites)))
    );
  }

  return (path) => {
    if (smoke?.files.includes(path)) return 'it is the smoke check. If it is wrong, dispute it.';
    if (isUnlocked(path)) return undefined;
    if (roleOf(path, tests.suites) === 'settings') {
      return tests.suites.length > 0
        ? 'it steers the test runner, which only QA may do.'
        : undefined;
    }
    return isLockedTest(path)
      ? 'only QA may change a test. If it is wrong, dispute it.'
      : undefined;
  };
}

async function testerRule(scope: Scope, { commit, tests, smoke }: RunState): Promise<Rule> {
  const existing = await pathsOf(scope, commit);
  return (path) => {
    if (smoke?.files.includes(path)) return 'it is the smoke check.';
    const isShared =
      isManifest(path) ||
      hasLockedParts(path) ||
      basename(path) === '.gitignore' ||
      tests.files.includes(path);
    return existing.has(path) && roleOf(path, tests.suites) === 'code' && !isShared
      ? "the product's code is the engineers'."
      : undefined;
  };
}

/** The tests that the user made the job are the user's word, which only a ruling on a dispute may change. */
async function jobRule(scope: Scope, state: RunState): Promise<Rule> {
  const { tests } = state;
  const toFix = tests.failing === 'fix' ? await readReport(scope, tests.baseline) : null;
  const { cases = [], loadErrors = [] } = toFix ?? {};
  const failed = [...cases.filter((test) => test.status === 'failed'), ...loadErrors].map(
    (failure) => failure.file,
  );
  const job = new Set([...failed, ...(await includedPaths(scope, state))]);
  const isUnlocked = unlockedBy(scope.run);
  return (path) => {
    const isJob =
      job.has(path) &&
      ['test', 'test-support'].includes(roleOf(path, tests.suites)) &&
      !isUnlocked(path);
    return isJob ? 'its tests are the job that the user set. Put yours in a new file.' : undefined;
  };
}

async function smokeRule(scope: Scope, { commit, tests, smoke }: RunState): Promise<Rule> {
  const existing = await pathsOf(scope, commit);
  return (path) => {
    if (smoke?.files.includes(path)) return undefined;
    const steersTests = roleOf(path, tests.suites) === 'settings' || isManifest(path);
    return existing.has(path) || steersTests
      ? 'a smoke check may only add scripts of its own.'
      : undefined;
  };
}

/** Locks what stood behind the checks at `commit`. */
async function checkRule(scope: Scope, state: RunState, commit: string): Promise<Rule> {
  const { store, run } = scope;
  const guarded = guardedCommands(scope, state);
  if (guarded.checks.length + guarded.smoke.length === 0) return () => undefined;
  const [manifest, makefile] = (
    await store.readBlobs([`${commit}:package.json`, `${commit}:Makefile`])
  ).map((blob) => blob?.toString());
  const checks = expanded(guarded.checks, manifest, makefile);
  const existing = await pathsOf(scope, commit);
  const programs = programsOf({
    checks,
    smoke: expanded(guarded.smoke, manifest, makefile),
  }).filter((path) => existing.has(path));
  // In a new repository, someone has to set the linter up.
  const isSetUp = (await store.files(state.start)).length > 0;
  const isUnlocked = unlockedBy(run);
  return (path) => {
    const steers = programs.includes(path) || (isSetUp && isLinterSettings(path, checks));
    return steers && !isUnlocked(path) ? 'it steers a check that the work must pass.' : undefined;
  };
}

async function pathsOf({ store }: Scope, commit: string): Promise<Set<string>> {
  return new Set(await store.files(commit));
}

/** Gives the other paths by which symlinks in the repository lead to a file. */
async function linksIn({ store }: Scope, { start }: RunState): Promise<(path: string) => string[]> {
  const entries = (await store.entries(start)).filter((entry) => entry.mode === symlinkMode);
  const texts = await store.readBlobs(entries.map((entry) => entry.id));
  const links = entries.map(({ path }, index) => ({
    path,
    target: posix.join(posix.dirname(path), String(texts[index]), '.'),
  }));
  return (path) =>
    links
      .filter(({ target }) => target !== '.' && isInside(path, target))
      .map((link) => link.path + path.slice(link.target.length));
}
