import type { Github } from '../api/client.ts';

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
const revisionsKept = 100;

const query = `query($owner: String!, $name: String!, $number: Int!) {
  repository(owner: $owner, name: $name) {
    issue(number: $number) { body lastEditedAt userContentEdits(first: ${revisionsKept}) { nodes { editedAt deletedAt diff } } }
  }
}`;

/** Undefined where the server has no GraphQL. */
export async function readEditHistory(
  github: Github,
  number: number,
): Promise<EditHistory | undefined> {
  const [owner, name] = github.repo.split('/');
  const answer = await github.graphql<{ repository: { issue: EditHistory | null } | null }>(query, {
    owner,
    name,
    number,
  });
  return answer?.repository?.issue ?? undefined;
}

/** The issue's body as it stood at `time`, or undefined if the history cannot tell. */
export function bodyAt(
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
  const mayFollowGap = index === revisionsKept - 1;
  if (!revision || revision.deletedAt || mayFollowGap) return undefined;
  return revision.diff ?? undefined;
}
