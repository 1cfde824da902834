import { defuse } from '../core/defuse.ts';
import { feedbackAnswers, type Module, type RunState } from '../core/state.ts';
import { joinParagraphs, truncate } from '../core/text.ts';
import { formatChange } from '../verify/checks/format.ts';
import type { CleanRunner } from '../verify/clean-runner.ts';
import { createLocks } from '../verify/locks.ts';
import { lockQaTests } from '../verify/test-policy.ts';
import type { AgentRunner } from './agent-runner.ts';
import { addGitignore } from './gitignore.ts';
import { addLockfile, updateLockfiles } from './lockfiles.ts';
import { type WorkOutput, workSchemas } from './output-schemas.ts';
import { recordQaNotes } from './report/agent-notes.ts';
import type { ChangeTask, WorkResult } from './stage.ts';

// A change is made in two steps. Proposing it leaves the run as it was; accepting it gives the next state.

export interface ChangeRequest {
  task: ChangeTask;
  module?: Module;
  /** Where the agent starts, if that is past the state's commit. */
  start?: string;
  /** Files with conflicts to resolve, which are open even if they are tests or settings. */
  conflicts?: string[];
  /** Says what is wrong with a proposal, if anything. The agent then gets a few more tries. */
  validate?: (proposal: Proposal) => Promise<string | undefined>;
}

/** An agent's work as a commit that the run has not taken yet. */
export interface Proposal {
  /** The one that the agent started from, if it changed nothing. */
  commit: string;
  message: string;
  output: WorkOutput;
  work: WorkResult;
}

const maxSubjectLength = 72;
const maxSummaryLength = 1000;
const maxSummariesKept = 8;

/** Runs one agent that may write, under the locks that the state calls for, and commits what it was allowed to change. */
export async function proposeChange(
  agents: AgentRunner,
  { store, run }: CleanRunner,
  state: RunState,
  { task, module, start = state.commit, conflicts = [], validate }: ChangeRequest,
): Promise<Proposal> {
  async function toProposal(output: WorkOutput, tree: string): Promise<Proposal> {
    const { summary, dispute } = output;
    const message = writeCommitMessage(summary, task.subject);
    const changed = (await store.listChanges(await store.getTree(start), tree)).map(
      (change) => change.path,
    );
    const commit = changed.length > 0 ? await store.commit(tree, [start], message) : start;
    return { commit, message, output, work: { summary, changed, dispute } };
  }

  const result = await agents.run({
    task,
    module,
    state: { ...state, commit: start },
    outputSchema: workSchemas[task.access],
    locks: await createLocks(store, { ...run, unlock: [...run.unlock, ...conflicts] }, state, task),
    findBlocker: (output) => output.blocked,
    async validate(output, tree) {
      const text = validate && (await validate(await toProposal(output, tree)));
      return text ? { text, fatal: task.mustSatisfy } : undefined;
    },
  });
  return toProposal(result.output, result.tree);
}

/**
 * What changes in the run's state when work is accepted: the commit, and whatever that locks.
 * `merged` holds all of the proposals, and `stage` is their author.
 */
export async function acceptChange(
  runner: CleanRunner,
  state: RunState,
  {
    task,
    stage,
    merged,
    proposals,
  }: { task: ChangeTask; stage: string; merged: string; proposals: Proposal[] },
): Promise<Partial<RunState>> {
  const updated = await updateLockfiles(runner, state.commit, merged);
  // QA's work may be joined with the engineers', which has the rest of the manifest.
  const locked = task.access === 'code' ? await addLockfile(runner, state, updated) : updated;
  const formatted = await formatChange(runner, state.base, state.commit, locked);
  const commit = await addGitignore(runner.store, state, formatted);
  if (task.access === 'code') {
    const added = proposals.map(({ work }) => ({
      stage,
      text: truncate(work.summary, maxSummaryLength),
      changed: work.changed.length,
    }));
    const summaries = [...(state.summaries ?? []), ...added].slice(-maxSummariesKept);
    if (!state.feedback) return { commit, summaries };
    return { commit, summaries, documents: await addAnswers(runner, state, proposals) };
  }
  if (task.access === 'tests') {
    const { disputed } = task;
    // The review of a dispute may find that the test should not exist at all.
    const retired = [
      ...proposals.flatMap(({ output }) => output.retired_tests ?? []),
      ...(disputed ? [disputed] : []),
    ];
    const policy = await lockQaTests(runner, state, {
      commit,
      retired,
      isDisputeReview: disputed !== undefined,
    });
    const tests = proposals.reduce(
      (noted, { output, work }) => recordQaNotes(noted, output, work.changed),
      policy,
    );
    return { commit, tests: disputed ? tests : { ...tests, author: stage } };
  }
  const files = new Set([
    ...(state.smoke?.files ?? []),
    ...proposals.flatMap(({ work }) => work.changed),
  ]);
  const { command = '', start, pages = state.smoke?.pages } = proposals[0]?.output ?? {};
  return {
    commit,
    smoke: {
      command,
      start: start || state.smoke?.start,
      pages,
      files: [...files],
      passedOn: null,
    },
  };
}

async function addAnswers(
  { store }: CleanRunner,
  { documents }: RunState,
  proposals: Proposal[],
): Promise<RunState['documents']> {
  const earlier = documents[feedbackAnswers] && (await store.readText(documents[feedbackAnswers]));
  const text = joinParagraphs(earlier, ...proposals.map(({ output }) => output.summary));
  return { ...documents, [feedbackAnswers]: await store.saveText(text) };
}

/** The agent's summary, under the task's own subject unless its first line makes a good one. */
export function writeCommitMessage(summary: string, fallbackSubject: string): string {
  const text = defuse(summary.replaceAll(/[^\P{Cc}\n\t]/gu, '')).trim();
  const [first = '', ...rest] = text.split('\n');
  const isSubject = first.length <= maxSubjectLength && first.trim().split(/\s+/).length >= 3;
  const subject = isSubject ? first.trim().replace(/\.$/, '') : fallbackSubject;
  const body = isSubject ? rest.join('\n').trim() : text;
  // A lone word, such as "Done", tells nothing.
  return `${joinParagraphs(subject, text.includes(' ') && body)}\n`;
}
