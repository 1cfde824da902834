import { getErrorMessage } from '../../core/errors.ts';
import { getFirstLine, joinParagraphs } from '../../core/text.ts';
import type { Github } from '../api/client.ts';
import { Refusal } from '../api/refusals.ts';
import type { Pull } from '../api/shapes.ts';
import { harmless } from '../comments.ts';
import type { Job } from '../job.ts';
import { bears, type Marker, markerIn, markerLine } from '../markers.ts';
import { foldedDocument, reportOf, type Result, verdictOf } from './wording.ts';

/** A follow-up rewrites what stands between the marker and this. */
const endOfVerdict = '<!-- end of verdict -->';

/** Safe to repeat: the branch's pull request is adopted, and brought up to date. */
export async function openPullRequest(
  github: Github,
  job: Job,
  branch: string,
  result: Result,
): Promise<Pull> {
  const marker: Marker = { kind: 'pull', run: job.id, about: job.issue ? [String(job.issue)] : [] };
  const body = pullRequestBody(marker, job, result);
  const fields = {
    title: getFirstLine(harmless(job.title), 250),
    head: branch,
    base: job.base,
    body,
  };

  const find = async (): Promise<Pull | undefined> => {
    const pulls = await github.list<Pull>('/pulls', {
      head: `${job.repo.split('/')[0]}:${branch}`,
      state: 'all',
    });
    return pulls.find(
      (pull) => pull.head.ref === branch && (pull.state === 'open' || bears(pull, marker)),
    );
  };
  const create = async (draft: boolean): Promise<Pull> => {
    try {
      return await github.send<Pull>('POST', '/pulls', { ...fields, draft });
    } catch (error) {
      if (!(error instanceof Refusal) || error.status !== 422) throw error;
      // Some plans have no drafts in private repositories.
      if (draft && /draft/i.test(error.message)) return create(false);
      return (await find()) ?? Promise.reject(error);
    }
  };

  const pull = await github.createOnce(find, () => create(result.outcome !== 'green'));
  if (bears(pull, marker) && pull.body !== body) await rewrite(github, pull, body, result);
  return pull;
}

/** Puts a follow-up's verdict at the top of a pull request of troupe's. Other people's are left as they wrote them. */
export async function renewVerdict(
  github: Github,
  job: Job,
  pull: Pull,
  result: Result,
): Promise<void> {
  const old = pull.body ?? '';
  if (!markerIn(pull) || !old.includes(endOfVerdict)) return;
  const source = `That is from the follow-up \`${job.id}\`, whose report is in its comment. The report below is the first run's.`;
  const body = `${old.split(/\r?\n/, 1)[0]}\n${joinParagraphs(verdictOf(result), source, old.slice(old.indexOf(endOfVerdict)))}`;
  await rewrite(github, pull, body, result);
}

export function pullRequestBody(
  marker: Marker,
  { issue }: Pick<Job, 'issue'>,
  result: Result,
): string {
  const { prd, design } = result.documents;
  const closing = issue !== undefined && `Closes #${issue}`;
  const evidence = [reportOf(result), foldedDocument('PRD', prd), foldedDocument('Design', design)];
  return `${markerLine(marker)}\n${joinParagraphs(verdictOf(result), endOfVerdict, closing, ...evidence)}`;
}

async function rewrite(
  github: Github,
  pull: Pull,
  body: string,
  { outcome }: Result,
): Promise<void> {
  const isDraft = outcome !== 'green';
  if (isDraft !== Boolean(pull.draft)) await setDraft(github, pull, isDraft);
  if (pull.body !== body) await github.send('PATCH', `/pulls/${pull.number}`, { body });
}

/** REST can neither make nor unmake a draft. A failure is only told, since the verdict at the top is right either way. */
async function setDraft(github: Github, { node_id: id }: Pull, isDraft: boolean): Promise<void> {
  const mutation = isDraft ? 'convertPullRequestToDraft' : 'markPullRequestReadyForReview';
  const query = `mutation($id: ID!) { ${mutation}(input: { pullRequestId: $id }) { clientMutationId } }`;
  const tell = (cause: string): void =>
    github.patience.notify(`The pull request's draft state could not be changed: ${cause}`);
  try {
    if (!id || !(await github.graphql(query, { id })))
      tell('GitHub does not allow it here, or not with this token.');
  } catch (error) {
    tell(getErrorMessage(error));
  }
}
