import type { Scope } from '../activities/scope.ts';
import type { Objection } from '../agents/agent.ts';
import { defuse } from '../core/defuse.ts';
import type { Module, RunState } from '../core/state.ts';
import { joinParagraphs } from '../core/text.ts';
import { createLocks } from '../verify/locks.ts';
import { lockQaTests } from '../verify/test-policy.ts';
import type { Crew } from './agent-runner.ts';
import { updateLockfiles } from './lockfiles.ts';
import { type WorkOutput, workSchemas } from './output-schemas.ts';
import type { ChangeTask, WorkResult } from './stage.ts';

export interface Assignment {
  task: ChangeTask;
  module?: Module;
  /** Where the agent starts, if that is past the state's commit. */
  start?: string;
  validate?: (committed: Committed) => Promise<string | undefined>;
}

export interface Committed {
  /** The one that the agent started from, if it changed nothing. */
  commit: string;
  message: string;
  form: WorkOutput;
  work: WorkResult;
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
  const locks = await createLocks(scope, state, task);

  async function commitOf(form: WorkOutput, tree: string): Promise<Committed> {
    const message = commitMessage(form.summary, task.subject);
    const changed = (await store.listChanges(await store.getTree(start), tree)).map(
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
    form: workSchemas[task.access],
    locks,
    async validate(form, written) {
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
      const text = assignment.validate && (await assignment.validate(await commitOf(form, tree)));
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
  const commit = await updateLockfiles(scope, state.commit, written);
  if (task.access === 'code') return { commit };
  if (task.access === 'tests') {
    // A ruling may find that the disputed test should not exist at all.
    const retired = [
      ...done.flatMap(({ form }) => form.retired_tests ?? []),
      ...(task.disputed ? [task.disputed] : []),
    ];
    const tests = await lockQaTests(scope, state, {
      commit,
      retired,
      isDisputeReview: task.disputed !== undefined,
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

const longestSubject = 72;

/** The agent's summary, under the task's own subject unless its first line makes a good one. */
export function commitMessage(summary: string, fallbackSubject: string): string {
  const text = defuse(summary.replaceAll(/[^\P{Cc}\n\t]/gu, '')).trim();
  const [first = '', ...rest] = text.split('\n');
  const isSubject = first.length <= longestSubject && first.trim().split(/\s+/).length >= 3;
  const subject = isSubject ? first.trim().replace(/\.$/, '') : fallbackSubject;
  const body = isSubject ? rest.join('\n').trim() : text;
  // A lone word, such as "Done", tells nothing.
  return `${joinParagraphs(subject, text.includes(' ') && body)}\n`;
}
