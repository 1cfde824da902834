import { basename, posix } from 'node:path';
import type { RunSpec } from '../core/run.ts';
import type { RunState } from '../core/state.ts';
import { isManifest } from '../environment/install/manifests.ts';
import { type Store, symlinkMode } from '../git/store.ts';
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

/** What a writing agent may change. Everything else is locked. */
export interface WriteAccess {
  access: 'code' | 'tests' | 'smoke';
  /** The test that an engineer disputes, where the task is QA's review of that dispute. */
  disputed?: string;
  /** QA works beside the engineers, so the tests inside source files are not its to change. */
  apart?: boolean;
}

/** Says why a path may not be changed, if so. */
export type LockRule = (path: string) => string | undefined;

export async function createLockRule(
  store: Store,
  run: RunSpec,
  state: RunState,
  task: WriteAccess,
): Promise<LockRule> {
  const rules = {
    code: () => [
      createEngineerRule(store, run, state),
      createCheckRule(store, run, state, state.commit),
    ],
    tests: () => [
      createTesterRule(store, state),
      ...(task.apart ? [createApartRule(store, state)] : []),
      createCheckRule(store, run, state, state.start),
      ...(task.disputed ? [] : [createRequiredTestsRule(store, run, state)]),
    ],
    smoke: () => [createSmokeRule(store, state)],
  };
  const all = [createSubmoduleRule(run), ...(await Promise.all(rules[task.access]()))];
  return (path) => all.map((rule) => rule(path)).find(Boolean);
}

/** The commands whose exit code the engine trusts. */
export function listCheckCommands(run: RunSpec, { tests, smoke }: RunState): CheckCommands {
  const unknownRunners = tests.suites
    .filter((suite) => ['junit', 'command'].includes(suite.runner))
    .map((suite) => suite.command);
  const ofStages = (run.commandStages ?? []).map((stage) => stage.command);
  return {
    checks: [...run.settings.checks, ...ofStages, ...unknownRunners],
    smoke: smoke ? [smoke.command] : [],
  };
}

/** Whether a file outside the usual test folders is named like a test or its helper. */
export function isNamedForTests(path: string): boolean {
  const words = /^(src|lib)\//.test(path)
    ? /(?<![a-z])(test|spec)/i
    : /(?<![a-z])(test|spec|helper|fixture|mock|fake)/i;
  return words.test(path);
}

/** Whether QA may add to this file, although it is not a test. */
export function isSharedWithQa(path: string): boolean {
  return isManifest(path) || hasLockedParts(path) || basename(path) === '.gitignore';
}

function createSubmoduleRule(run: RunSpec): LockRule {
  return (path) =>
    run.submodules.some((submodule) => isInside(path, submodule))
      ? 'it belongs to a submodule.'
      : undefined;
}

async function createEngineerRule(store: Store, run: RunSpec, state: RunState): Promise<LockRule> {
  const { start, tests, smoke } = state;
  const [users, seenByQa, findAliases] = await Promise.all([
    readPathSet(store, start),
    readPathSet(store, tests.writtenAt ?? start),
    createAliasFinder(store, state),
  ]);
  const isUnlocked = createUnlockMatcher(run);

  function isLockedTest(path: string): boolean {
    const role = getFileRole(path, tests.suites);
    if (tests.files.includes(path)) return role !== 'code' || !hasLockedParts(path);
    // QA's tests may lean on a helper that an engineer wrote before them.
    if (role !== 'code' && (users.has(path) || (role === 'test-support' && seenByQa.has(path))))
      return true;
    return (
      users.has(path) &&
      findAliases(path).some((alias) =>
        ['test', 'settings'].includes(getFileRole(alias, tests.suites)),
      )
    );
  }

  return (path) => {
    if (smoke?.files.includes(path)) return 'it is the smoke check. If it is wrong, dispute it.';
    if (isUnlocked(path)) return undefined;
    if (getFileRole(path, tests.suites) === 'settings') {
      return tests.suites.length > 0
        ? 'it configures the test runner, which only QA may do.'
        : undefined;
    }
    return isLockedTest(path)
      ? 'only QA may change a test. If it is wrong, dispute it.'
      : undefined;
  };
}

async function createTesterRule(
  store: Store,
  { commit, tests, smoke }: RunState,
): Promise<LockRule> {
  const existing = await readPathSet(store, commit);
  return (path) => {
    if (smoke?.files.includes(path)) return 'it is the smoke check.';
    const isShared = isSharedWithQa(path) || tests.files.includes(path);
    return existing.has(path) && getFileRole(path, tests.suites) === 'code' && !isShared
      ? 'only engineers may change source code.'
      : undefined;
  };
}

async function createApartRule(store: Store, { commit, tests }: RunState): Promise<LockRule> {
  const existing = await readPathSet(store, commit);
  return (path) =>
    path.endsWith('.rs') &&
    existing.has(path) &&
    !tests.files.includes(path) &&
    getFileRole(path, tests.suites) === 'code'
      ? 'an engineer is changing the source code right now. Write your tests in a file under tests/.'
      : undefined;
}

/** Locks the tests that the user requires to pass. Only the review of a dispute may change them. */
async function createRequiredTestsRule(
  store: Store,
  run: RunSpec,
  state: RunState,
): Promise<LockRule> {
  const { tests } = state;
  const toFix = tests.failing === 'fix' ? await readReport(store, tests.baseline) : null;
  const { cases = [], loadErrors = [] } = toFix ?? {};
  const failed = [...cases.filter((test) => test.status === 'failed'), ...loadErrors].map(
    (failure) => failure.file,
  );
  const required = new Set([...failed, ...(await listIncludedPaths(store, state))]);
  const isUnlocked = createUnlockMatcher(run);
  return (path) => {
    const isRequired =
      required.has(path) &&
      ['test', 'test-support'].includes(getFileRole(path, tests.suites)) &&
      !isUnlocked(path);
    return isRequired
      ? 'the user requires these tests to pass unchanged. Put yours in a new file.'
      : undefined;
  };
}

async function createSmokeRule(
  store: Store,
  { commit, tests, smoke }: RunState,
): Promise<LockRule> {
  const existing = await readPathSet(store, commit);
  return (path) => {
    if (smoke?.files.includes(path)) return undefined;
    const configuresTests = getFileRole(path, tests.suites) === 'settings' || isManifest(path);
    return existing.has(path) || configuresTests
      ? 'a smoke check may only add scripts of its own.'
      : undefined;
  };
}

/** Locks the scripts and settings that the checks used at `commit`. */
async function createCheckRule(
  store: Store,
  run: RunSpec,
  state: RunState,
  commit: string,
): Promise<LockRule> {
  const commands = listCheckCommands(run, state);
  if (commands.checks.length + commands.smoke.length === 0) return () => undefined;
  const [manifest, makefile] = (
    await store.readBlobs([`${commit}:package.json`, `${commit}:Makefile`])
  ).map((blob) => blob?.toString());
  const checks = expandCommands(commands.checks, manifest, makefile);
  const existing = await readPathSet(store, commit);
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
      ? 'it configures a check that the work must pass.'
      : undefined;
  };
}

async function readPathSet(store: Store, commit: string): Promise<Set<string>> {
  return new Set(await store.listFiles(commit));
}

/** Finds the other paths by which symlinks in the repository lead to a file. */
async function createAliasFinder(
  store: Store,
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
