import type { Github } from '../api/client.ts';
import type { Comment, Issue, IssueEvent } from '../api/shapes.ts';
import { bodyAt, readEditHistory } from './edit-history.ts';

/** A request for a run, by someone with write access. */
export interface Labelling {
  event: IssueEvent;
  /** What a label such as `troupe:tdd` chose. */
  pipeline?: string;
  /** As it stood then. Undefined if it may have been changed since, and the earlier text cannot be had. */
  text: Pick<Issue, 'title' | 'body'> | undefined;
}

const clockSlackMilliseconds = 1000;

/** The issue's labels that are `label` or `label:PIPELINE`. GitHub ignores their case. */
export function requestLabels({ labels = [] }: Issue, label: string): string[] {
  const names = labels.map((entry) =>
    (typeof entry === 'string' ? entry : (entry.name ?? '')).toLowerCase(),
  );
  return names.filter(
    (name) => name === label.toLowerCase() || name.startsWith(`${label.toLowerCase()}:`),
  );
}

/** Undefined unless one of those labels was last put there by someone with write access. */
export async function readLabelling(
  github: Github,
  issue: Issue,
  label: string,
  comments: Comment[],
): Promise<Labelling | undefined> {
  const events = await github.list<IssueEvent>(`/issues/${issue.number}/events`);
  const vouched: IssueEvent[] = [];
  for (const name of requestLabels(issue, label)) {
    const latest = events.findLast(
      (event) => event.event === 'labeled' && event.label?.name.toLowerCase() === name,
    );
    if (latest && (await github.canWrite(latest.actor))) vouched.push(latest);
  }
  const inOrder = events.filter((event) => vouched.includes(event));
  const event = inOrder.at(-1);
  if (!event) return undefined;

  const pipeline = inOrder
    .map((each) => each.label?.name.slice(label.length + 1).trim())
    .findLast(Boolean);
  const title =
    events.slice(events.indexOf(event)).find(({ rename }) => rename)?.rename?.from ?? issue.title;
  const history = await readEditHistory(github, issue.number);
  const body = history
    ? bodyAt(history, Date.parse(event.created_at))
    : await bodyIfTrusted(github, issue, [...events, ...comments]);
  return { event, pipeline, text: body === undefined ? undefined : { title, body } };
}

/** REST has no history. An update that no event or comment accounts for is taken for an edit. */
async function bodyIfTrusted(
  github: Github,
  issue: Issue,
  happenings: { created_at?: string }[],
): Promise<string | undefined> {
  const updatedAt = Date.parse(issue.updated_at);
  const isAccountedFor = happenings.some(
    ({ created_at: at = '' }) => Date.parse(at) + clockSlackMilliseconds > updatedAt,
  );
  return isAccountedFor || (await github.canWrite(issue.user)) ? (issue.body ?? '') : undefined;
}
