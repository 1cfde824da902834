import type { NewBase, RunState } from '../core/state.ts';
import { formatCodeBlock, joinParagraphs, pluralize, truncate } from '../core/text.ts';
import { rebase } from '../git/rebase.ts';
import type { Store } from '../git/store.ts';
import { runBaseline } from '../verify/baseline.ts';
import { type CleanRunner, readReport } from '../verify/clean-runner.ts';
import { createLocks } from '../verify/locks.ts';
import { moveTestPolicy } from '../verify/new-base.ts';
import { checkSuite } from '../verify/suite.ts';
import type { AgentRunner } from './agent-runner.ts';
import { proposeChange } from './changes.ts';
import type { Attempt, StageResult } from './contract.ts';
import { updateLockfiles } from './lockfiles.ts';
import { toRetryContext } from './progress.ts';
import type { ChangeTask } from './stage.ts';

// The sync step carries a run's work over to a new base. The finish then verifies it there.

const task = {
  role: {
    summary:
      'You are a senior engineer. Finished work is being rebased on a branch that has moved on, and the two must fit together.',
    instructions: `Keep what both sides meant: the branch's changes are the user's own, and the work must still meet its requirement. Do not bring back what the branch has removed, keep the tests of both sides, and change nothing that the rebase does not call for.`,
  },
  access: 'code',
  reads: ['prd', 'design', 'map', 'sources'],
} satisfies Partial<ChangeTask>;

const markerLine = /^(<{7}|>{7}) [0-9a-f]{40}/m;
const conflictBlock = /^<{7} [0-9a-f]{40}[^]*?^>{7} [0-9a-f]{40}.*\r?\n?/m;
const maxDiffLength = 20_000;

export async function syncWork(
  agents: AgentRunner,
  runner: CleanRunner,
  before: RunState,
  onto: NewBase,
  attempt: Attempt,
): Promise<StageResult> {
  const { store } = runner;
  const { notify } = toRetryContext(attempt);
  const { base, branch, work = before.commit } = onto;
  notify(`Carrying the work over to ${branch} as it is now`);
  const { commit, conflicts, rewritten } = await rebase(store, before.base, work, onto);

  // 'fix' takes the baseline as it is. A test that fails there makes the result red, not paused.
  const fresh = await runBaseline(runner, { ...before, base, start: base }, 'fix', {
    notify,
    count: () => undefined,
  });
  const tests = await moveTestPolicy(runner, before, { ...onto, commit, fresh });
  let state: RunState = {
    ...before,
    base,
    start: before.start === before.base ? base : (rewritten.get(before.start) ?? base),
    commit,
    tests: { ...tests, writtenAt: tests.writtenAt && (rewritten.get(tests.writtenAt) ?? commit) },
    smoke: before.smoke && { ...before.smoke, passedOn: null },
  };

  const done = [`rebased on ${branch}`];
  if (conflicts.length > 0) {
    notify(`Resolving conflicts in ${conflicts.slice(0, 5).join(', ')}`);
    const assignment = await describeConflicts(store, onto, work, conflicts);
    const resolved = await resolveConflicts(agents, runner, state, conflicts, assignment);
    // No commit of the branch may hold the markers.
    const keep = <Id>(id: Id): Id | string => (id === commit ? resolved : id);
    state = {
      ...state,
      start: keep(state.start),
      commit: await updateLockfiles(runner, commit, resolved),
      tests: { ...state.tests, writtenAt: keep(state.tests.writtenAt) },
    };
    done.push(`resolved conflicts in ${pluralize(conflicts.length, 'file')}`);
  }

  const repaired = await repair(agents, runner, before, state, branch);
  if (repaired) {
    state.commit = await updateLockfiles(runner, state.commit, repaired);
    done.push('fixed what that broke');
  }
  await store.refs.keep(state.commit);
  const changes = { base, start: state.start, commit: state.commit };
  return {
    status: 'done',
    note: done.join(', '),
    usage: agents.usage,
    changes: { ...changes, tests: state.tests, smoke: state.smoke },
  };
}

async function describeConflicts(
  store: Store,
  { ancestor, base, branch }: NewBase,
  work: string,
  conflicts: string[],
): Promise<string> {
  const quoteDiff = async (to: string): Promise<string> =>
    formatCodeBlock(truncate(await store.diff(ancestor, to, conflicts), maxDiffLength), 'diff');
  return joinParagraphs(
    `Resolve the conflicts in: ${conflicts.join(', ')}`,
    `Between the conflict markers, ${branch} comes first and the work second. A file with no markers is binary, or was deleted or renamed on one side; it is as ${branch} has it.`,
    `What ${branch} changed in these files:\n${await quoteDiff(base)}`,
    `What the work changed in them:\n${await quoteDiff(work)}`,
  );
}

/** Has an agent resolve the conflicts in the state's commit, and returns that commit as amended. */
async function resolveConflicts(
  agents: AgentRunner,
  runner: CleanRunner,
  state: RunState,
  conflicts: string[],
  assignment: string,
): Promise<string> {
  const { store, run } = runner;
  const locks = await createLocks(store, run, state, task);

  /** A file that engineers may not change is open only between its markers. */
  async function findErrors(resolved: string): Promise<string | undefined> {
    const { undone } = await locks.enforce(await store.getTree(resolved));
    const errors: string[] = [];
    for (const path of conflicts) {
      const [marked = '', text = ''] = await Promise.all(
        [state.commit, resolved].map((commit) => store.readFile(commit, path)),
      );
      const isLocked = undone.some((change) => change.path === path);
      if (markerLine.test(text)) errors.push(`${path} still has conflict markers.`);
      else if (isLocked && markerLine.test(marked) && !differsOnlyInConflicts(marked, text))
        errors.push(`${path} is locked: change only what is between its conflict markers.`);
    }
    return errors.join('\n') || undefined;
  }

  const { commit } = await proposeChange(agents, runner, state, {
    task: { ...task, assignment, subject: 'Resolve conflicts', mustSatisfy: true },
    conflicts,
    validate: (proposal) => findErrors(proposal.commit),
  });
  const log = await store.git(['log', '-1', '--format=%P%n%B', state.commit]);
  const [parent = '', ...message] = log.split('\n');
  return store.commit(await store.getTree(commit), [parent], message.join('\n'));
}

function differsOnlyInConflicts(marked: string, resolved: string): boolean {
  // Joining two lists can add or remove a comma beside the conflict.
  const normalise = (text: string): string => text.replaceAll(/[\s,]+/g, '');
  const [first = '', ...others] = marked.split(conflictBlock).map(normalise);
  const text = normalise(resolved);
  let position = first.length;
  for (const part of others) {
    const found = text.indexOf(part, position);
    if (found < 0) return false;
    position = found + part.length;
  }
  return text.startsWith(first) && text.endsWith(others.at(-1) ?? '');
}

/**
 * If each side passes alone and the two fail together, has an agent fix that. Returns its commit if
 * the suite then passes.
 */
async function repair(
  agents: AgentRunner,
  runner: CleanRunner,
  before: RunState,
  state: RunState,
  branch: string,
): Promise<string | undefined> {
  const suite = await checkSuite(runner, state);
  if (suite.passed) return undefined;
  const baseline = await readReport(runner.store, state.tests.baseline);
  const isBaseBroken = baseline && baseline.status !== 'passed' && state.tests.failing === null;
  if (isBaseBroken || !(await checkSuite(runner, before)).passed) return undefined;

  const findFailure = async ({ commit }: { commit: string }): Promise<string | undefined> => {
    const { passed, details } = await checkSuite(runner, { ...state, commit });
    return passed ? undefined : `The suite still fails.\n\n${details}`;
  };
  const proposal = await proposeChange(agents, runner, state, {
    task: {
      ...task,
      intent: 'fix',
      subject: `Adapt the work to ${branch}`,
      assignment: `The work passed the suite before it was rebased on ${branch}, and fails now. Fix the source code.\n\n${suite.details}`,
    },
    validate: findFailure,
  });
  return (await findFailure(proposal)) ? undefined : proposal.commit;
}
