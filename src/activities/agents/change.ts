import type { Objection } from '../../agent/agent.ts';
import type { ChangeTask, Work } from '../../registry/context.ts';
import type { Module, RunState } from '../../registry/state.ts';
import { guardTests } from '../green/guard.ts';
import { withLockfiles } from '../green/lockfiles.ts';
import { locksFor } from '../green/locks.ts';
import type { Scope } from '../scope.ts';
import { commitMessage } from './commit-message.ts';
import type { Crew } from './crew.ts';
import { type WorkForm, workForms } from './forms.ts';

export interface Assignment {
  task: ChangeTask;
  module?: Module;
  /** Where the agent starts, if that is past the state's commit. */
  start?: string;
  vet?: (committed: Committed) => Promise<string | undefined>;
}

export interface Committed {
  /** The one that the agent started from, if it changed nothing. */
  commit: string;
  message: string;
  form: WorkForm;
  work: Work;
}

/** Runs one agent that may write, under the locks that the state calls for, and commits what it lawfully changed. */
export async function makeChange(
  scope: Scope,
  crew: Crew,
  state: RunState,
  assignment: Assignment,
): Promise<Committed> {
  const { task, module, start = state.commit } = assignment;
  const { store } = scope;
  const locks = await locksFor(scope, state, task);

  async function commitOf(form: WorkForm, tree: string): Promise<Committed> {
    const message = commitMessage(form.summary, task.subject);
    const changed = (await store.changes(await store.treeOf(start), tree)).map(
      (change) => change.path,
    );
    const commit = changed.length > 0 ? await store.commit(tree, [start], message) : start;
    return {
      commit,
      message,
      form,
      work: { summary: form.summary, changed, dispute: form.dispute },
    };
  }

  const { submission, tree } = await crew.run({
    task,
    module,
    state: { ...state, commit: start },
    form: workForms[task.access],
    locks,
    async vet(form, written) {
      const { tree, undone } = await locks.enforce(written);
      const objections: Objection[] = [];
      if (undone.length > 0) {
        scope.notify(
          `Undid changes to what is locked: ${undone
            .slice(0, 5)
            .map(({ path }) => path)
            .join(', ')}`,
        );
        const lines = undone.slice(0, 20).map(({ path, why }) => `${path}: ${why}`);
        objections.push({
          text: `You changed what is locked, and that has been undone:\n${lines.join('\n')}`,
        });
      }
      const text = assignment.vet && (await assignment.vet(await commitOf(form, tree)));
      if (text) objections.push({ text, binding: task.mustSatisfy });
      return { tree, objections };
    },
  });
  return commitOf(submission, tree);
}

/** What changes in the run's state when work is accepted: the commit, and whatever it puts under lock. */
export async function accept(
  scope: Scope,
  state: RunState,
  task: ChangeTask,
  written: string,
  done: Committed[],
  stage: string,
): Promise<Partial<RunState>> {
  const commit = await withLockfiles(scope, state.commit, written);
  if (task.access === 'code') return { commit };
  if (task.access === 'tests') {
    // A ruling may find that the disputed test should not exist at all.
    const retired = [
      ...done.flatMap(({ form }) => form.retired_tests ?? []),
      ...(task.disputed ? [task.disputed] : []),
    ];
    const tests = await guardTests(scope, state, {
      commit,
      retired,
      isRuling: task.disputed !== undefined,
    });
    return { commit, tests: task.disputed ? tests : { ...tests, author: stage } };
  }
  const files = new Set([
    ...(state.smoke?.files ?? []),
    ...done.flatMap(({ work }) => work.changed),
  ]);
  return {
    commit,
    smoke: { command: done[0]?.form.command ?? '', files: [...files], passedOn: null },
  };
}
