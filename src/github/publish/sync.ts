import { join } from 'node:path';
import type { NewBase } from '../../core/state.ts';
import { joinParagraphs } from '../../core/text.ts';
import { importBase, importCommit, registerBase } from '../../git/base-branch.ts';
import { createCommits } from '../../git/commits.ts';
import { mergeFiles } from '../../git/rebase.ts';
import type { Target } from '../../git/run-folder.ts';
import type { Store } from '../../git/store.ts';
import type { Clone } from '../api/clone.ts';
import { type GithubRun, writeGithubRun } from '../github-run.ts';

// Brings a run's work up to date with the branch that its pull request goes into. The sync step
// rebases it. Pushed commits are never rewritten, so an open pull request gets the rebased files as
// one merge commit.

export type MergeParents = NonNullable<GithubRun['merges']>[string];

export class BranchSync {
  constructor(
    private readonly store: Store,
    private readonly clone: Clone,
    private readonly githubRun: GithubRun,
    private readonly target: Target,
    private readonly branch: string,
    private readonly baseBranch: string,
  ) {}

  /** Set if the work has been synced to the base branch, for a merge commit. */
  get parents(): MergeParents | undefined {
    return this.githubRun.merges?.[this.target.base];
  }

  /** For work that has not been pushed: returns the base branch if `work` conflicts with it. */
  async importConflictingBase(work: string): Promise<NewBase | undefined> {
    const tip = await this.clone.fetch(this.baseBranch, { shallow: false });
    if (tip === this.target.head) return undefined;
    const onto = await importBase(this.store, this.githubRun.id, tip, this.baseBranch);
    return (await mergeFiles(this.store, onto, work)).conflicts.length > 0 ? onto : undefined;
  }

  /** For a pushed branch: returns the base branch to merge, unless the branch has all of it. */
  async importBaseToMerge(branchTip: string): Promise<NewBase | undefined> {
    const { clone, branch, baseBranch } = this;
    const baseTip = await clone.fetch(baseBranch, { shallow: false });
    const forkPoint = await clone.findMergeBase([branch, baseBranch], [branchTip, baseTip]);
    if (forkPoint === baseTip) return undefined;
    const onto = await this.recordMerge(baseTip, forkPoint, { branchTip, baseTip });
    return { ...onto, branch: baseBranch, inheritedMessage: `Bring ${branch} up to date\n` };
  }

  /** Returns the run's own branch as a new base, after people have pushed `tip` to it. */
  async importBranch(tip: string): Promise<NewBase> {
    const { store, githubRun, branch, parents } = this;
    if (!parents) return importBase(store, githubRun.id, tip, branch);
    // What the base branch brought in is part of the work now, and must be carried over too.
    const onto = await this.recordMerge(tip, parents.branchTip, { ...parents, branchTip: tip });
    return { ...onto, branch, inheritedMessage: `Bring ${branch} up to date\n` };
  }

  /**
   * Makes the merge commit with the files of `delivered`, if one is due. Safe to repeat, because it
   * takes that commit's date.
   */
  async createMergeCommit(delivered: string): Promise<string | undefined> {
    const { clone, parents, branch, baseBranch } = this;
    if (!parents) return undefined;
    const { branchTip, baseTip } = parents;
    const isMerged =
      (await clone.isAncestor(branchTip, delivered)) &&
      (await clone.isAncestor(baseTip, delivered));
    if (isMerged) return undefined;

    const [seconds, tree, messages] = await Promise.all([
      clone.git(['log', '-1', '--no-show-signature', '--format=%ct', delivered]),
      clone.git(['rev-parse', `${delivered}^{tree}`]),
      clone.git([
        'log',
        '--no-show-signature',
        '--reverse',
        '--format=%B',
        `${this.target.head}..${delivered}`,
      ]),
    ]);
    const message = `${joinParagraphs(`Merge ${baseBranch} into ${branch}`, messages)}\n`;
    return createCommits(clone.dir, branchTip, [{ tree, message, merged: baseTip }], {
      time: Number(seconds) * 1000,
      signedFile: join(this.store.dir, 'signed-commits.json'),
    });
  }

  private async recordMerge(
    onto: string,
    ancestor: string,
    parents: MergeParents,
  ): Promise<Pick<NewBase, 'base' | 'ancestor'>> {
    const { store, githubRun, clone } = this;
    const base = await registerBase(store, githubRun.id, onto, []);
    await writeGithubRun({ ...githubRun, merges: { ...githubRun.merges, [base]: parents } });
    return { base, ancestor: (await importCommit(store, clone.dir, ancestor)).base };
  }
}
