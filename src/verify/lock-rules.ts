import { basename, posix } from 'node:path';
import type { RunSpec } from '../core/run.ts';
import type { RunState } from '../core/state.ts';
import { isManifest } from '../environment/install/manifests.ts';
import { expandCommands } from '../environment/scripts.ts';
import { type Store, symlinkMode } from '../git/store.ts';
import { findRepositoryChecks, listChecks } from './checks/run.ts';
import { readReport } from './clean-runner.ts';
import { listIncludedPaths } from './expectations.ts';
import {
  type CheckCommands,
  findCheckPrograms,
  findNamedSettings,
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

const maxManifests = 100;
/** Whole words, or src/species.js and latest.js would be tests. Beside the source code, `spec` alone is not enough. */
const helperElsewhere =
  /(?<![a-z])(test(s|ing|data|lib|kit|utils?|helpers?)?|specs?|helpers?|fixtures?|mocks?|fakes?)(?![a-z])/;
const helperInSource =
  /(^|\/)_*(tests?|testing|testdata|specs)_*\/|(?<![a-z])(test|spec)[-_.]?(util|helper|support|setup|fixture|data)s?(?![a-z])|(?<![a-z])setup[-_]?tests?(?![a-z])/;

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
  const own = task.access === 'tests' ? await listOwnFiles(store, state) : [];
  return (path) => (own.includes(path) ? undefined : all.map((rule) => rule(path)).find(Boolean));
}

/** The settings and other files that QA added, and that no engineer has changed since. */
export async function listOwnFiles(store: Store, { commit, tests }: RunState): Promise<string[]> {
  if (!tests.created?.length) return [];
  const entries = await store.listEntries(commit);
  return tests.created
    .filter(({ path, id }) => entries.some((entry) => entry.path === path && entry.id === id))
    .map(({ path }) => path);
}

/** The commands whose exit code the engine trusts. */
export async function listCheckCommands(
  store: Store,
  run: RunSpec,
  { base, tests, smoke }: RunState,
): Promise<CheckCommands> {
  const { formatters } = await findRepositoryChecks(store, run, base);
  const unknownRunners = tests.suites
    .filter((suite) => ['junit', 'command'].includes(suite.runner))
    .map((suite) => suite.command);
  const ofStages = (run.commandStages ?? []).map((stage) => stage.command);
  return {
    checks: [
      ...(await listChecks(store, run, base)),
      ...formatters.map(({ command }) => command),
      ...ofStages,
      ...unknownRunners,
    ],
    smoke: smoke ? [smoke.command] : [],
  };
}

/** Whether a file outside the usual test folders is named like a test or its helper. */
export function isNamedForTests(path: string): boolean {
  const words = path.replaceAll(/(?<=[a-z])(?=[A-Z])/g, '-').toLowerCase();
  return (/(^|\/)(src|lib)\/(?!test\/)/.test(words) ? helperInSource : helperElsewhere).test(words);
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
  const { lines, programs, settings } = await traceChecks(store, run, state, commit);
  // In a new repository, someone has to set the linter up.
  const existing = await readPathSet(store, state.start);
  const isSetUp = lines.length > 0 && existing.size > 0;
  const isOpen = await createOpenSettingsTest(store, run, state);
  const installers = findCheckPrograms({ checks: run.settings.install ?? [], smoke: [] });
  return (path) => {
    if (installers.includes(path) && existing.has(path) && !isOpen(path))
      return 'the install runs it.';
    const configures =
      programs.includes(path) ||
      (isSetUp && (settings.includes(path) || isLinterSettings(path, lines, existing.has(path))));
    return configures && !isOpen(path)
      ? 'it configures a check that the work must pass.'
      : undefined;
  };
}

/** Returns a test for the files behind a check that the user has opened: with `--unlock`, or by naming them in the requirement. */
export async function createOpenSettingsTest(
  store: Store,
  run: RunSpec,
  { documents, told = [] }: RunState,
): Promise<(path: string) => boolean> {
  const isUnlocked = createUnlockMatcher(run);
  // A check in the settings is the user's own demand, which only the flag lifts.
  if (!run.settings.detectChecks || !documents.requirement) return isUnlocked;
  const request = [await store.readText(documents.requirement), ...told].join('\n');
  const words = request.split(/[^\w./@-]+/).map((word) => word.replace(/\.$/, ''));
  return (path) => isUnlocked(path) || words.includes(path);
}

/** Follows the checks at `commit` to all the lines that they run, their script files, and the settings files that those name. */
export async function traceChecks(
  store: Store,
  run: RunSpec,
  state: RunState,
  commit: string,
): Promise<{ lines: string[]; programs: string[]; settings: string[] }> {
  const commands = await listCheckCommands(store, run, state);
  if (commands.checks.length + commands.smoke.length === 0)
    return { lines: [], programs: [], settings: [] };
  const existing = await store.listFiles(commit);
  const read = async (paths: string[]): Promise<(string | undefined)[]> =>
    (await store.readBlobs(paths.map((path) => `${commit}:${path}`))).map((blob) =>
      blob?.toString(),
    );
  const nested = existing.filter((path) => path.endsWith('/package.json')).slice(0, maxManifests);
  const [manifest, makefile, ...others] = await read(['package.json', 'Makefile', ...nested]);
  const checks = expandCommands(commands.checks, manifest, makefile);
  const smoke = expandCommands(commands.smoke, manifest, makefile);
  const programs = findCheckPrograms({ checks, smoke }).filter((path) => existing.includes(path));
  const ofChecks = findCheckPrograms({ checks, smoke: [] }).filter(
    (path) => programs.includes(path) && /lint|check|format|fmt|style|type/i.test(path),
  );
  const lines = [
    ...checks,
    ...others.flatMap((text) => expandCommands(checks, text, undefined).slice(checks.length)),
    ...(ofChecks.length > 0 ? await read(ofChecks) : []).map((text = '') => text),
  ];
  return { lines, programs, settings: findNamedSettings(lines, existing) };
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
