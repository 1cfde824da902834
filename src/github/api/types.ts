// The parts of GitHub's objects that troupe reads.

/** The largest page that GitHub returns. */
export const pageSize = 100;

/** An account. Null if it has been deleted. */
export type User = { login: string; type?: string } | null | undefined;

export interface Repo {
  full_name?: string;
  clone_url: string;
  default_branch: string;
  archived?: boolean;
  private?: boolean;
  permissions?: { push?: boolean };
}

/** The fields that issues and pull requests share. */
export interface Thread {
  number: number;
  state: string;
  title: string;
  body?: string | null;
  user: User;
  html_url: string;
  updated_at: string;
  comments?: number;
}

export interface Issue extends Thread {
  labels?: (string | { name?: string })[];
  pull_request?: object;
}

export interface Pull extends Thread {
  node_id?: string;
  draft?: boolean;
  /** False if it conflicts with its base. Null while GitHub works that out, and absent in lists. */
  mergeable?: boolean | null;
  base?: { ref: string };
  head: { ref: string; sha: string; repo?: Pick<Repo, 'full_name'> | null };
}

export interface Comment {
  id: number;
  user: User;
  body?: string | null;
  html_url?: string;
  created_at?: string;
}

export interface Review extends Comment {
  state: string;
}

export interface InlineComment extends Comment {
  path: string;
  line?: number | null;
  original_line?: number | null;
  diff_hunk?: string;
  in_reply_to_id?: number;
  pull_request_review_id?: number | null;
}

export interface IssueEvent {
  id: number;
  event: string;
  actor: User;
  created_at: string;
  label?: { name: string };
  rename?: { from: string };
}

export interface CheckRun {
  id: number;
  name: string;
  conclusion: string | null;
  output?: { title?: string | null; summary?: string | null; text?: string | null };
  app?: { slug?: string } | null;
}

export interface Annotation {
  path: string;
  start_line: number;
  annotation_level: string | null;
  message: string | null;
}

export interface WorkflowRun {
  id: number;
  workflow_id: number;
  run_attempt?: number;
  conclusion: string | null;
}

export interface CommitStatus {
  id: number;
  context: string;
  state: string;
  description?: string | null;
}
