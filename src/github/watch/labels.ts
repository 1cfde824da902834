import type { Github } from '../api/client.ts';
import type { Comment, Issue, IssueEvent } from '../api/types.ts';

/** A request for a run, by someone with write access. */
export interface LabelRequest {
  event: IssueEvent;
  /** What a label such as `troupe:tdd` chose. */
  pipeline?: string;
  /** As it stood then. Undefined if it may have been changed since, and the earlier text cannot be had. */
  text: Pick<Issue, 'title' | 'body'> | undefined;
}

const clockToleranceMs = 1000;

/** The issue's labels that are `label` or `label:PIPELINE`. GitHub ignores their case. */
export function getTriggerLabels({ labels = [] }: Issue, label: string): string[] {
  const names = labels.map((entry) =>
    (typeof entry === 'string' ? entry : (entry.name ?? '')).toLowerCase(),
  );
  return names.filter(
    (name) => name === label.toLowerCase() || name.startsWith(`${label.toLowerCase()}:`),
  );
}

/** Undefined unless one of those labels was last put there by someone with write access. */
export async function readLabelRequest(
  github: Github,
  issue: Issue,
  label: string,
  comments: Comment[],
): Promise<LabelRequest | undefined> {
  const events = await github.list<IssueEvent>(`/issues/${issue.number}/events`);
  const trusted: IssueEvent[] = [];
  for (const name of getTriggerLabels(issue, label)) {
    const latest = events.findLast(
      (event) => event.event === 'labeled' && event.label?.name.toLowerCase() === name,
    );
    if (latest && (await github.canWrite(latest.actor))) trusted.push(latest);
  }
  const inOrder = events.filter((event) => trusted.includes(event));
  const event = inOrder.at(-1);
  if (!event) return undefined;

  const pipeline = inOrder
    .map((each) => each.label?.name.slice(label.length + 1).trim())
    .findLast(Boolean);
  const title =
    events.slice(events.indexOf(event)).find(({ rename }) => rename)?.rename?.from ?? issue.title;
  const history = await readEditHistory(github, issue.number);
  const body = history
    ? getBodyAt(history, Date.parse(event.created_at))
    : await getTrustedBody(github, issue, [...events, ...comments]);
  return { event, pipeline, text: body === undefined ? undefined : { title, body } };
}

/** REST has no history. An update that no event or comment accounts for is taken for an edit. */
async function getTrustedBody(
  github: Github,
  issue: Issue,
  activity: { created_at?: string }[],
): Promise<string | undefined> {
  const updatedAt = Date.parse(issue.updated_at);
  const isAccountedFor = activity.some(
    ({ created_at: at = '' }) => Date.parse(at) + clockToleranceMs > updatedAt,
  );
  return isAccountedFor || (await github.canWrite(issue.user)) ? (issue.body ?? '') : undefined;
}

export interface EditHistory {
  body: string;
  lastEditedAt: string | null;
  userContentEdits: { nodes: (Revision | null)[] | null } | null;
}

interface Revision {
  editedAt: string;
  deletedAt: string | null;
  /** The whole text, despite its name. */
  diff: string | null;
}

/** Past this many, GitHub keeps the original text and the latest revisions, and drops those in between. */
const maxRevisions = 100;

const historyQuery = `query($owner: String!, $name: String!, $number: Int!) {
  repository(owner: $owner, name: $name) {
    issue(number: $number) { body lastEditedAt userContentEdits(first: ${maxRevisions}) { nodes { editedAt deletedAt diff } } }
  }
}`;

/** Undefined where the server has no GraphQL. */
export async function readEditHistory(
  github: Github,
  number: number,
): Promise<EditHistory | undefined> {
  const [owner, name] = github.repo.split('/');
  const answer = await github.graphql<{ repository: { issue: EditHistory | null } | null }>(
    historyQuery,
    {
      owner,
      name,
      number,
    },
  );
  return answer?.repository?.issue ?? undefined;
}

/** The issue's body as it stood at `time`, or undefined if the history cannot tell. */
export function getBodyAt(
  { body, lastEditedAt, userContentEdits }: EditHistory,
  time: number,
): string | undefined {
  if (!lastEditedAt || Date.parse(lastEditedAt) < time) return body;

  const newestFirst = userContentEdits?.nodes ?? [];
  // A revision that is withheld may be the very one.
  const index = newestFirst.findIndex(
    (revision) => !revision || Date.parse(revision.editedAt) < time,
  );
  const revision = newestFirst[index];
  const mayFollowGap = index === maxRevisions - 1;
  if (!revision || revision.deletedAt || mayFollowGap) return undefined;
  return revision.diff ?? undefined;
}
