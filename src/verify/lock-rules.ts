import { basename, posix } from 'node:path';
import type { Scope } from '../activities/scope.ts';
import type { RunState } from '../core/state.ts';
import type { ChangeTask } from '../engine/stage.ts';
import { isManifest } from '../environment/dependencies/manifests.ts';
import { symlinkMode } from '../git/store.ts';
import { readReport } from './clean-runner.ts';
import { listIncludedPaths } from './expectations.ts';
import {
  type CheckCommands,
  expandCommands,
  findCheckPrograms,
  isLinterSettings,
} from './locks/check-scripts.ts';
import { hasLockedParts } from './locks/parts.ts';
import { getFileRole } from './locks/roles.ts';
import { isInside } from './runners/layout.ts';
import { createUnlockMatcher } from './unlock.ts';

/** Why a path may not be changed, if so. */
export type LockRule = (path: string) => string | undefined;

export async function createLockRule(
  scope: Scope,
  state: RunState,
  task: Pick<ChangeTask, 'access' | 'disputed'>,
): Promise<LockRule> {
  const rules = {
    code: () => [createEngineerRule(scope, state), createCheckRule(scope, state, state.commit)],
    tests: () => [
      createTesterRule(scope, state),
      createCheckRule(scope, state, state.start),
      ...(task.disputed ? [] : [createRequiredTestsRule(scope, state)]),
    ],
    smoke: () => [createSmokeRule(scope, state)],
  };
  const all = [createSubmoduleRule(scope), ...(await Promise.all(rules[task.access]()))];
  return (path) => all.map((rule) => rule(path)).find(Boolean);
}

/** The commands whose word the engine takes. */
export function listCheckCommands({ run }: Scope, { tests, smoke }: RunState): CheckCommands {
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

function createSubmoduleRule({ run }: Scope): LockRule {
  return (path) =>
    run.submodules.some((submodule) => isInside(path, submodule))
      ? 'it belongs to a submodule.'
      : undefined;
}

async function createEngineerRule(scope: Scope, state: RunState): Promise<LockRule> {
  const { start, tests, smoke } = state;
  const [users, seenByQa, aliasesOf] = await Promise.all([
    readPathSet(scope, start),
    readPathSet(scope, tests.writtenAt ?? start),
    createAliasFinder(scope, state),
  ]);
  const isUnlocked = createUnlockMatcher(scope.run);

  function isLockedTest(path: string): boolean {
    const role = getFileRole(path, tests.suites);
    if (tests.files.includes(path)) return role !== 'code' || !hasLockedParts(path);
    // QA's tests may lean on a helper that an engineer wrote before them.
    if (role !== 'code' && (users.has(path) || (role === 'test-support' && seenByQa.has(path))))
      return true;
    return (
      users.has(path) &&
      aliasesOf(path).some((alias) =>
        ['test', 'settings'].includes(getFileRole(alias, tests.suites)),
      )
    );
  }

  return (path) => {
    if (smoke?.files.includes(path)) return 'it is the smoke check. If it is wrong, dispute it.';
    if (isUnlocked(path)) return undefined;
    if (getFileRole(path, tests.suites) === 'settings') {
      return tests.suites.length > 0
        ? 'it steers the test runner, which only QA may do.'
        : undefined;
    }
    return isLockedTest(path)
      ? 'only QA may change a test. If it is wrong, dispute it.'
      : undefined;
  };
}

async function createTesterRule(
  scope: Scope,
  { commit, tests, smoke }: RunState,
): Promise<LockRule> {
  const existing = await readPathSet(scope, commit);
  return (path) => {
    if (smoke?.files.includes(path)) return 'it is the smoke check.';
    const isShared =
      isManifest(path) ||
      hasLockedParts(path) ||
      basename(path) === '.gitignore' ||
      tests.files.includes(path);
    return existing.has(path) && getFileRole(path, tests.suites) === 'code' && !isShared
      ? "the product's code is the engineers'."
      : undefined;
  };
}

/** The tests that the user made the job are the user's word, which only a ruling on a dispute may change. */
async function createRequiredTestsRule(scope: Scope, state: RunState): Promise<LockRule> {
  const { tests } = state;
  const toFix = tests.failing === 'fix' ? await readReport(scope, tests.baseline) : null;
  const { cases = [], loadErrors = [] } = toFix ?? {};
  const failed = [...cases.filter((test) => test.status === 'failed'), ...loadErrors].map(
    (failure) => failure.file,
  );
  const required = new Set([...failed, ...(await listIncludedPaths(scope, state))]);
  const isUnlocked = createUnlockMatcher(scope.run);
  return (path) => {
    const isRequired =
      required.has(path) &&
      ['test', 'test-support'].includes(getFileRole(path, tests.suites)) &&
      !isUnlocked(path);
    return isRequired
      ? 'its tests are the job that the user set. Put yours in a new file.'
      : undefined;
  };
}

async function createSmokeRule(
  scope: Scope,
  { commit, tests, smoke }: RunState,
): Promise<LockRule> {
  const existing = await readPathSet(scope, commit);
  return (path) => {
    if (smoke?.files.includes(path)) return undefined;
    const configuresTests = getFileRole(path, tests.suites) === 'settings' || isManifest(path);
    return existing.has(path) || configuresTests
      ? 'a smoke check may only add scripts of its own.'
      : undefined;
  };
}

/** Locks what stood behind the checks at `commit`. */
async function createCheckRule(scope: Scope, state: RunState, commit: string): Promise<LockRule> {
  const { store, run } = scope;
  const commands = listCheckCommands(scope, state);
  if (commands.checks.length + commands.smoke.length === 0) return () => undefined;
  const [manifest, makefile] = (
    await store.readBlobs([`${commit}:package.json`, `${commit}:Makefile`])
  ).map((blob) => blob?.toString());
  const checks = expandCommands(commands.checks, manifest, makefile);
  const existing = await readPathSet(scope, commit);
  const programs = findCheckPrograms({
    checks,
    smoke: expandCommands(commands.smoke, manifest, makefile),
  }).filter((path) => existing.has(path));
  // In a new repository, someone has to set the linter up.
  const isSetUp = (await store.listFiles(state.start)).length > 0;
  const isUnlocked = createUnlockMatcher(run);
  return (path) => {
    const configures = programs.includes(path) || (isSetUp && isLinterSettings(path, checks));
    return configures && !isUnlocked(path)
      ? 'it steers a check that the work must pass.'
      : undefined;
  };
}

async function readPathSet({ store }: Scope, commit: string): Promise<Set<string>> {
  return new Set(await store.listFiles(commit));
}

/** Gives the other paths by which symlinks in the repository lead to a file. */
async function createAliasFinder(
  { store }: Scope,
  { start }: RunState,
): Promise<(path: string) => string[]> {
  const entries = (await store.listEntries(start)).filter((entry) => entry.mode === symlinkMode);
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
