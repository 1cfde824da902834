import type { Github } from '../api/client.ts';
import type { Issue, IssueEvent } from '../api/types.ts';

// Checks who labelled an issue, and finds the text that they saw. The author can edit an issue
// after a maintainer labelled it, and agents must not get that later text.

/** A request for a run, made by a label from someone with write access. */
export interface LabelRequest {
  event: IssueEvent;
  /** The pipeline that a label such as `troupe:tdd` names. */
  pipeline?: string;
  /** The issue's text when it was labelled. Undefined if that cannot be known. */
  text: Pick<Issue, 'title' | 'body'> | undefined;
}

interface EditHistory {
  body: string;
  lastEditedAt: string | null;
  userContentEdits: { nodes: (Revision | null)[] | null } | null;
}

interface Revision {
  editedAt: string;
  deletedAt: string | null;
  /** The revision's whole text, despite the name. */
  diff: string | null;
}

/** GitHub keeps this many revisions: the original and the latest ones. */
const maxRevisions = 100;

const historyQuery = `query($owner: String!, $name: String!, $number: Int!) {
  repository(owner: $owner, name: $name) {
    issue(number: $number) { body lastEditedAt userContentEdits(first: ${maxRevisions}) { nodes { editedAt deletedAt diff } } }
  }
}`;

/** Returns the issue's labels of the form `label` or `label:PIPELINE`, in lower case. */
export function getTriggerLabels({ labels = [] }: Issue, label: string): string[] {
  const names = labels.map((entry) =>
    (typeof entry === 'string' ? entry : (entry.name ?? '')).toLowerCase(),
  );
  return names.filter(
    (name) => name === label.toLowerCase() || name.startsWith(`${label.toLowerCase()}:`),
  );
}

/**
 * Reads the request that the labels make. Returns undefined unless someone with write access was
 * the last to add one of them.
 */
export async function readLabelRequest(
  github: Github,
  issue: Issue,
  label: string,
): Promise<LabelRequest | undefined> {
  const events = await github.list<IssueEvent>(`/issues/${issue.number}/events`);
  const trusted: IssueEvent[] = [];
  for (const name of getTriggerLabels(issue, label)) {
    const latest = events.findLast(
      (event) => event.event === 'labeled' && event.label?.name.toLowerCase() === name,
    );
    if (latest && (await github.canWrite(latest.actor))) trusted.push(latest);
  }
  const oldestFirst = events.filter((event) => trusted.includes(event));
  const event = oldestFirst.at(-1);
  if (!event) return undefined;

  const pipeline = oldestFirst
    .map((each) => each.label?.name.slice(label.length + 1).trim())
    .findLast(Boolean);
  const title =
    events.slice(events.indexOf(event)).find(({ rename }) => rename)?.rename?.from ?? issue.title;
  const history = await readEditHistory(github, issue.number);
  const body = history
    ? getBodyAt(history, Date.parse(event.created_at))
    : await getTrustedBody(github, issue, event);
  return { event, pipeline, text: body === undefined ? undefined : { title, body } };
}

/**
 * Returns the current body unless an untrusted author may have edited it. This is for servers
 * without edit history, where any update after the label may hide an edit.
 */
async function getTrustedBody(
  github: Github,
  issue: Issue,
  labelled: IssueEvent,
): Promise<string | undefined> {
  const isUntouched = Date.parse(issue.updated_at) <= Date.parse(labelled.created_at);
  return isUntouched || (await github.canWrite(issue.user)) ? (issue.body ?? '') : undefined;
}

/** Reads an issue's edit history. Returns undefined if the server has no GraphQL. */
async function readEditHistory(github: Github, number: number): Promise<EditHistory | undefined> {
  const [owner, name] = github.repo.split('/');
  const response = await github.graphql<{ repository: { issue: EditHistory | null } | null }>(
    historyQuery,
    { owner, name, number },
  );
  return response?.repository?.issue ?? undefined;
}

/** Returns the issue's body at `time`, or undefined if the history does not show it. */
export function getBodyAt(
  { body, lastEditedAt, userContentEdits }: EditHistory,
  time: number,
): string | undefined {
  if (lastEditedAt === null || Date.parse(lastEditedAt) < time) return body;

  const newestFirst = userContentEdits?.nodes ?? [];
  // Stop at a hidden (null) revision too, because it may be the one that was labelled.
  const index = newestFirst.findIndex(
    (revision) => !revision || Date.parse(revision.editedAt) < time,
  );
  const revision = newestFirst[index];
  const mayFollowGap = index === maxRevisions - 1;
  if (!revision || revision.deletedAt || mayFollowGap) return undefined;
  return revision.diff ?? undefined;
}
