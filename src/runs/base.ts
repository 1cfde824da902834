import { existsSync } from 'node:fs';
import { readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import type { BaseStatus, RunStatus } from '../core/run.ts';
import { type BaseBranch, findCommit, isAncestor, readBaseBranch } from '../git/base-branch.ts';
import { getRunFolder, readTarget, type Target } from '../git/run-folder.ts';

// How a finished run stands to the branch that it started from.

export type Comparison = BaseBranch & Pick<BaseStatus, 'state'>;

/** A merge that the user has asked for. `revision` is the run's when it was refused. */
export interface MergeRequest {
  isPending?: true;
  error?: string;
  revision?: number;
}

export async function compareWithBase(target: Target): Promise<Comparison> {
  const { repo, delivered } = target;
  const base = await readBaseBranch(target);
  if (!delivered) return { ...base, state: 'moved' };
  const latest = (await findCommit(repo, `refs/heads/${delivered.branch}`)) ?? delivered.commit;
  // The run's own branch is checked out, and stands in for a base that is not known.
  if (base.name === delivered.branch) return { ...base, name: null, state: 'current' };
  const changedNothing = latest === target.head && !target.stack?.length;
  if (changedNothing) return { ...base, state: 'current' };
  if (await isAncestor(repo, latest, base.tip)) return { ...base, state: 'merged' };
  const isCurrent = !base.isRewritten && (!base.tip || (await isAncestor(repo, base.tip, latest)));
  return { ...base, state: isCurrent ? 'current' : 'moved' };
}

/** Adds `base` to a finished run's status, with a warning if that has moved or a merge failed. */
export async function withBaseStatus(status: RunStatus): Promise<RunStatus> {
  const { id, outcome, pullRequest, revision } = status;
  const isFinished = !['running', 'paused', 'cancelled'].includes(outcome) && !pullRequest;
  const target = isFinished ? await readTarget(id) : undefined;
  if (!target || !existsSync(join(target.repo, '.git'))) return status;
  const [{ name, state, isRewritten }, request] = await Promise.all([
    compareWithBase(target),
    readMergeRequest(id),
  ]);

  const warnings = [...status.warnings];
  const branch = name ?? 'HEAD';
  if (state === 'moved') {
    const change = isRewritten
      ? `${branch} has moved and no longer holds the commit that the run started from, which \`git merge\` would bring back.`
      : `${branch} has moved since the run started, and the two have not been tested together.`;
    warnings.push(`${change} \`troupe sync ${id}\` brings the work up to date.`);
  }
  if (state !== 'merged' && request?.revision === revision)
    warnings.push(`Not merged. ${request.error}`);
  return { ...status, warnings, base: { branch: name, state, isMerging: !!request?.isPending } };
}

export async function readMergeRequest(id: string): Promise<MergeRequest | undefined> {
  return readFile(getMergeFile(id), 'utf8').then(JSON.parse, () => undefined);
}

export function writeMergeRequest(id: string, request: MergeRequest | undefined): Promise<void> {
  const file = getMergeFile(id);
  return request ? writeFileAtomic(file, JSON.stringify(request)) : rm(file, { force: true });
}

function getMergeFile(id: string): string {
  return join(getRunFolder(id), 'merge.json');
}
