import type { Github } from '../api/client.ts';
import type { Comment, Issue, IssueEvent } from '../api/shapes.ts';

/** A request for a run, by someone with write access. */
export interface Labelling {
  event: IssueEvent;
  /** What a label such as `troupe:tdd` chose. */
  pipeline?: string;
  /** As it stood then. Undefined if it may have been changed since, and the earlier text cannot be had. */
  text: Pick<Issue, 'title' | 'body'> | undefined;
}

interface History {
  body: string;
  lastEditedAt: string | null;
  /** Newest first; `diff` is the whole text, or null if that revision was deleted. */
  userContentEdits?: { nodes: { editedAt: string; diff: string | null }[] };
}

const historyQuery = `query($owner: String!, $name: String!, $number: Int!) {
  repository(owner: $owner, name: $name) {
    issue(number: $number) { body lastEditedAt userContentEdits(first: 100) { nodes { editedAt diff } } }
  }
}`;
const clockSlack = 1000;

/** The issue's labels that are `label` or `label:PIPELINE`. GitHub ignores their case. */
export function requestLabels({ labels = [] }: Issue, label: string): string[] {
  const names = labels.map((entry) => (typeof entry === 'string' ? entry : (entry.name ?? '')).toLowerCase());
  return names.filter((name) => name === label.toLowerCase() || name.startsWith(`${label.toLowerCase()}:`));
}

/** Undefined unless one of those labels was last put there by someone with write access. */
export async function readLabelling(github: Github, issue: Issue, label: string, comments: Comment[]): Promise<Labelling | undefined> {
  const events = await github.list<IssueEvent>(`/issues/${issue.number}/events`);
  const vouched: IssueEvent[] = [];
  for (const name of requestLabels(issue, label)) {
    const latest = events.findLast((event) => event.event === 'labeled' && event.label?.name.toLowerCase() === name);
    if (latest && (await github.canWrite(latest.actor))) vouched.push(latest);
  }
  const inOrder = events.filter((event) => vouched.includes(event));
  const event = inOrder.at(-1);
  if (!event) return undefined;

  const pipeline = inOrder.map((each) => each.label?.name.slice(label.length + 1).trim()).findLast(Boolean);
  const title = events.slice(events.indexOf(event)).find(({ rename }) => rename)?.rename?.from ?? issue.title;
  const body = await bodyAt(github, issue, Date.parse(event.created_at), [...events, ...comments]);
  return { event, pipeline, text: body === undefined ? undefined : { title, body } };
}

async function bodyAt(github: Github, issue: Issue, time: number, happenings: { created_at?: string }[]): Promise<string | undefined> {
  const [owner, name] = github.repo.split('/');
  const answer = await github.graphql<{ repository?: { issue?: History } }>(historyQuery, { owner, name, number: issue.number });
  const history = answer?.repository?.issue;
  if (history) {
    if (!history.lastEditedAt || Date.parse(history.lastEditedAt) < time) return history.body;
    return history.userContentEdits?.nodes.find(({ editedAt }) => Date.parse(editedAt) < time)?.diff ?? undefined;
  }

  // REST has no history. An update that no event or comment accounts for is taken for an edit.
  const updatedAt = Date.parse(issue.updated_at);
  const isAccountedFor = happenings.some(({ created_at: at = '' }) => Date.parse(at) + clockSlack > updatedAt);
  return isAccountedFor || (await github.canWrite(issue.user)) ? (issue.body ?? '') : undefined;
}
