import { repoName } from './project.ts';

const repo = '/repos/{owner}/{repo}';
const maxBodyLength = 65_536;
const notFound = [404, { message: 'Not Found' }];
const noChecksPermission = [403, { message: 'Resource not accessible by personal access token' }];
const invalid = (message) => [
  422,
  { message: 'Validation Failed', errors: [{ code: 'custom', message }] },
];

/**
 * Creates the REST routes that troupe uses. Each returns `[status, body]`; the server splits lists
 * into pages.
 */
export function createRoutes(project, options) {
  const toThread = ({ id, number, state, title, body, user, created_at, updated_at, head }) => {
    const html_url = `https://github.test/${repoName}/${head ? 'pull' : 'issues'}/${number}`;
    return { id, number, state, title, body, user, created_at, updated_at, html_url };
  };
  const toIssue = (thread) => ({
    ...toThread(thread),
    comments: thread.conversation.length,
    labels: thread.labels.map((name) => ({ name })),
    pull_request: thread.head && {},
  });
  const toPull = (thread) => ({
    ...toThread(thread),
    node_id: `PR_${thread.number}`,
    draft: thread.draft ?? false,
    head: {
      ref: thread.head,
      sha: project.getTip(thread.head),
      repo: { full_name: thread.fork ?? repoName },
    },
    base: { ref: thread.base ?? 'main' },
  });
  const toReview = ({ created_at, ...review }) => ({ ...review, submitted_at: created_at });

  const listThreads = (threads, { state = 'open', sort }) =>
    threads
      .filter((thread) => state === 'all' || thread.state === state)
      .sort((a, b) =>
        sort === 'updated' ? b.updated_at.localeCompare(a.updated_at) : b.number - a.number,
      );
  const onIssue = (handle) => (request) => {
    const thread = project.threads[request.issue_number - 1];
    return thread ? handle(thread, request) : notFound;
  };
  const onPull = (handle) => (request) => {
    const thread = project.threads[request.pull_number - 1];
    return thread?.head ? handle(thread, request) : notFound;
  };
  const onComment = (handle) => (request) => {
    const isWanted = ({ id }) => id === Number(request.comment_id);
    const thread = project.threads.find(({ conversation }) => conversation.some(isWanted));
    return thread ? handle(thread.conversation.find(isWanted), thread, request) : notFound;
  };
  const withBodyLimit = (handle) => (request) =>
    request.body.body?.length > maxBodyLength ? invalid('body is too long') : handle(request);

  const findJob = (id) => project.jobs.find(({ job }) => job.id === Number(id));

  /** GitHub works out whether a pull request can be merged only once it is asked. */
  const askedStates = new Set();
  function getMergeable(pull) {
    const state = `${project.getTip(pull.head)} ${project.getTip('main')}`;
    if (project.isMergeable(pull)) return true;
    if (askedStates.has(state)) return false;
    askedStates.add(state);
    return null;
  }

  /** The HTML of a private repository's text has signed links to its uploads. */
  const toHtml = ({ body }, { headers }) =>
    headers.accept.includes('full+json')
      ? (body ?? '').replaceAll(/assets\/[\w-]+/g, '$&?v=1&amp;jwt=signed')
      : undefined;

  function createPull({ body: { title, body, head, base, draft } }) {
    if (!project.getTip(head)) return invalid('head is invalid');
    if (project.getTip(head) === project.getTip(base))
      return invalid(`No commits between ${base} and ${head}`);
    if (project.pulls.some((pull) => pull.head === head && pull.state === 'open')) {
      return invalid(`A pull request already exists for octo:${head}.`);
    }
    if (draft && !options.drafts)
      return invalid('Draft pull requests are not supported in this repository.');
    return [201, toPull(project.open(options.login, { title, body, head, base, draft }))];
  }

  const optional = {
    'GET /user': () => [200, { login: options.login, user_view_type: 'private' }],
    [`GET ${repo}/commits/{ref}/check-runs`]: ({ ref }) => {
      if (options.fineGrained) return noChecksPermission;
      const checks = project.checks.filter(({ head_sha }) => head_sha === ref);
      return [200, { total_count: checks.length, check_runs: checks }];
    },
    [`GET ${repo}/check-runs/{check_run_id}/annotations`]: ({ check_run_id }) =>
      options.fineGrained ? noChecksPermission : [200, findJob(check_run_id)?.annotations ?? []],
    [`GET ${repo}/actions/runs`]: ({ query }) => {
      const runs = project.jobs
        .filter(({ job }) => job.head_sha === query.head_sha)
        .map(({ job }) => ({ ...job, workflow_id: job.id, run_attempt: 1 }));
      return [200, { total_count: runs.length, workflow_runs: runs }];
    },
    [`GET ${repo}/actions/runs/{run_id}/jobs`]: ({ run_id }) => [
      200,
      { total_count: 1, jobs: [findJob(run_id).job] },
    ],
    [`GET ${repo}/actions/jobs/{job_id}/logs`]: ({ job_id }) =>
      findJob(job_id)?.log ? [302, `/logs/${job_id}`] : notFound,
    [`GET ${repo}/commits/{ref}/status`]: () => [200, { statuses: project.statuses }],
  };
  return {
    ...(options.minimal ? {} : optional),
    [`GET ${repo}`]: () => [
      200,
      {
        full_name: repoName,
        default_branch: 'main',
        private: options.private ?? false,
        clone_url: options.cloneUrl,
        permissions: options.minimal ? undefined : { push: options.mayPush },
      },
    ],
    [`GET ${repo}/collaborators/{username}/permission`]: ({ username }) => [
      200,
      { permission: project.permissions[username] ?? 'none' },
    ],
    [`GET ${repo}/issues`]: ({ query }) => [200, listThreads([...project.threads], query), toIssue],
    [`GET ${repo}/issues/{issue_number}`]: onIssue((thread, request) => [
      200,
      { ...toIssue(thread), body_html: toHtml(thread, request) },
    ]),
    [`GET ${repo}/issues/{issue_number}/events`]: onIssue(({ events }) => [200, events]),
    [`GET ${repo}/issues/{issue_number}/comments`]: onIssue(({ conversation }, request) => [
      200,
      conversation,
      (comment) => ({ ...comment, body_html: toHtml(comment, request) }),
    ]),
    [`POST ${repo}/issues/{issue_number}/comments`]: withBodyLimit(
      onIssue((thread, { body }) => [201, project.comment(thread, options.login, body.body)]),
    ),
    [`PATCH ${repo}/issues/comments/{comment_id}`]: withBodyLimit(
      onComment((comment, _thread, { body }) => [200, Object.assign(comment, body)]),
    ),
    [`DELETE ${repo}/issues/comments/{comment_id}`]: onComment((comment, { conversation }) => {
      conversation.splice(conversation.indexOf(comment), 1);
      return [204];
    }),
    [`GET ${repo}/pulls`]: ({ query }) => [
      200,
      listThreads(
        project.pulls.filter(({ head }) => !query.head || query.head === `octo:${head}`),
        query,
      ),
      toPull,
    ],
    [`POST ${repo}/pulls`]: withBodyLimit(createPull),
    [`GET ${repo}/pulls/{pull_number}`]: onPull((pull) => [
      200,
      { ...toPull(pull), mergeable: getMergeable(pull) },
    ]),
    [`PATCH ${repo}/pulls/{pull_number}`]: withBodyLimit(
      onPull((pull, { body }) => [200, toPull(Object.assign(pull, body))]),
    ),
    [`GET ${repo}/pulls/{pull_number}/reviews`]: onPull(({ reviews }) => [200, reviews, toReview]),
    [`GET ${repo}/pulls/{pull_number}/comments`]: onPull(({ inline }) => [200, inline]),
    [`POST ${repo}/pulls/{pull_number}/comments/{comment_id}/replies`]: withBodyLimit(
      onPull((pull, { comment_id, body }) => {
        const first = pull.inline.find(
          ({ id, in_reply_to_id }) => id === Number(comment_id) && !in_reply_to_id,
        );
        if (
          pull.reviews.some(
            ({ user, state }) => user.login === options.login && state === 'PENDING',
          )
        )
          return invalid('user_id can only have one pending review per pull request');
        return first
          ? [
              201,
              project.commentInline(pull, options.login, body.body, { in_reply_to_id: first.id }),
            ]
          : notFound;
      }),
    ),
  };
}

/** Handles troupe's one query and two mutations. The OpenAPI description does not cover GraphQL. */
export function graphql(project, { query, variables }) {
  if (query.startsWith('mutation')) {
    project.pulls.find(({ number }) => variables.id === `PR_${number}`).draft = query.includes(
      'convertPullRequestToDraft',
    );
    return { data: {} };
  }
  const { body, revisions } = project.threads[variables.number - 1];
  const issue = {
    body: body ?? '',
    lastEditedAt: revisions[0]?.editedAt ?? null,
    userContentEdits: { nodes: revisions },
  };
  return { data: { repository: { issue } } };
}

/** What GraphQL answers, with status 200, once its limit is used up. */
export const graphqlRateLimit = {
  errors: [
    {
      type: 'RATE_LIMIT',
      code: 'graphql_rate_limit',
      message: 'API rate limit already exceeded for user ID 1.',
    },
  ],
};
