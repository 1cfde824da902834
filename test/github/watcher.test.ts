import { jest } from '@jest/globals';
import { formatMarker, upsertComment } from '../../src/github/comments.ts';
import { feedbackSources } from '../../src/github/feedback.ts';
import { getThread } from '../../src/github/github-run.ts';
import { acquireRunLock, createStatusMarker } from '../../src/github/publish/status.ts';
import { parseReply } from '../../src/github/watch/pauses.ts';
import { getRemainingCapacity } from '../../src/github/watch/runs.ts';
import { Watcher } from '../../src/github/watch/watcher.ts';
import { filterByMarker, repoName } from '../support/github/index.ts';
import { graphqlRateLimit } from '../support/github/routes.ts';
import { slow } from '../support/slow.ts';
import { git } from '../support/troupe.ts';
import { failEachWriteOnce, useClient, writeFailures } from './support.ts';

const connect = useClient();
afterEach(() => jest.restoreAllMocks());

/**
 * Creates a watcher whose runs only take their lock and post a status. Each poll is a minute after
 * the last.
 */
function watch(github, started = []) {
  const watcher = new Watcher({
    github,
    repo: { full_name: repoName },
    label: 'troupe',
    maxRuns: 2,
    dailyBudget: 50,
    runBudget: 20,
    session: { access: {} },
    async start(_, request) {
      if (!(await acquireRunLock(github, getThread(request), request))) return;
      started.push(request);
      await upsertComment(github, getThread(request), createStatusMarker(request), 'running');
    },
  });
  async function poll(times = 1) {
    for (let count = 0; count < times; count++) {
      const later = Date.now() + 60_000;
      jest.spyOn(Date, 'now').mockReturnValue(later);
      await watcher.poll();
    }
    return started;
  }
  return Object.assign(poll, { watcher });
}

function openLabelledIssue(project, by = 'maintainer', name = 'troupe') {
  const issue = project.open('stranger', { title: 'Title', body: 'Body' });
  project.label(issue, by, name);
  return issue;
}

function openOwnPull(project, branch) {
  project.commit(branch, { 'b.txt': branch });
  return project.open('troupe-bot', {
    title: 'Mine',
    head: branch,
    body: formatMarker({ kind: 'pull', run: 'first', about: [] }),
  });
}

test('among 250 issues, each that a maintainer labelled starts once, across restarts and homes, and an idle poll is cheap', async () => {
  const { fake, project, github, newHome } = await connect({ files: { 'a.txt': '' } });
  for (let count = 0; count < 250; count++) {
    if (count % 60 === 0) openLabelledIssue(project);
    else project.open('stranger', { title: 'Other' });
  }
  openLabelledIssue(project, 'triager');
  project.label(project.open('stranger', { title: 'A pull request', head: 'main' }), 'maintainer');
  openOwnPull(project, 'troupe/first');

  const poll = watch(github);
  const started = await poll(2);
  expect(started.map(({ issue }) => issue)).toEqual([1, 61, 121, 181, 241]);
  await poll();
  for (let count = 0; count < 5; count++) {
    fake.requests.length = 0;
    await poll();
    expect(fake.requests).toHaveLength(3);
  }

  project.label(project.threads[0], 'maintainer');
  project.label(project.threads[1], 'maintainer', 'Troupe:TDD');
  await poll();
  await watch(github, started)();
  newHome();
  await watch(github, started)();
  expect(started.slice(5)).toEqual([
    expect.objectContaining({ issue: 2, watched: { pipeline: 'TDD' } }),
  ]);
});

test('a pipeline that a stranger chose is not followed', async () => {
  const { project, github } = await connect();
  project.label(openLabelledIssue(project), 'triager', 'troupe:quick');
  expect(await watch(github)()).toEqual([
    expect.objectContaining({ watched: { pipeline: undefined } }),
  ]);
});

test('the requirement is the text of the issue when it was labelled', async () => {
  const { project, github } = await connect();
  const issue = project.open('stranger', { title: 'Title', body: 'Draft' });
  project.edit(issue, 'Body');
  project.label(issue, 'maintainer');
  project.edit(issue, 'Changed');
  project.rename(issue, 'stranger', 'Changed');
  expect((await watch(github)()).map(({ requirement }) => requirement)).toEqual(['Title\n\nBody']);
});

test.each([
  ['its revision was deleted', {}],
  ['the server keeps no history', { minimal: true }],
])('an edited issue is declined once where %s, until it is labelled again', async (_, options) => {
  const { project, github } = await connect(options);
  const issue = openLabelledIssue(project);
  project.edit(issue, 'Changed');
  issue.revisions.at(-1).diff = null;
  const poll = watch(github);
  expect(await poll(3)).toEqual([]);
  expect(filterByMarker(issue.conversation, 'declined')).toHaveLength(1);
  project.label(issue, 'maintainer');
  expect((await poll()).map(({ requirement }) => requirement)).toEqual(['Title\n\nChanged']);
});

/** A stranger edits a labelled issue, and comments so that the update looks like the comment's. */
function openEditedIssue(project) {
  const issue = openLabelledIssue(project);
  project.edit(issue, 'Changed');
  project.comment(issue, 'stranger', 'Any news?');
  return issue;
}

test("GraphQL's rate limit is waited out, and the run gets the labelled text", async () => {
  const { fake, project, github, notices } = await connect();
  openEditedIssue(project);
  const limits = [{ status: 200, headers: { 'retry-after': '1' }, body: graphqlRateLimit }];
  fake.intercept = ({ name }, perform) => (name === 'graphql' && limits.pop()) || perform();
  expect((await watch(github)()).map(({ requirement }) => requirement)).toEqual(['Title\n\nBody']);
  expect(notices).toEqual(["GitHub's rate limit was reached; waiting 1 s"]);
});

test.each([
  [200, { errors: [{ type: 'FORBIDDEN', message: 'Resource not accessible' }] }],
  [200, { data: { repository: null } }],
  [200, { data: { repository: { issue: { body: 'Changed' } } } }],
  [200, {}],
  [403, { message: 'Forbidden' }],
  [404, { message: 'Not Found' }],
  [422, { message: 'Unprocessable' }],
])('an edited issue starts nothing when GraphQL answers %i with %j', async (status, body) => {
  const { fake, project, github } = await connect();
  openEditedIssue(project);
  fake.intercept = ({ name }, perform) => (name === 'graphql' ? { status, body } : perform());
  expect(await watch(github)(2)).toEqual([]);
});

test('a refused permission lookup is an error until it works again', async () => {
  const { fake, project, github } = await connect();
  openLabelledIssue(project);
  const refusal = { status: 403, body: { message: 'Resource not accessible by integration' } };
  fake.intercept = ({ name }, perform) => (name.endsWith('/permission') ? refusal : perform());
  const poll = watch(github);
  expect(await poll()).toEqual([]);
  expect(poll.watcher.listErrors()).toEqual([expect.stringMatching(/^#1: .*"Metadata: read"/)]);
  fake.intercept = undefined;
  expect(await poll()).toHaveLength(1);
  expect(poll.watcher.listErrors()).toEqual([]);
});

test("maintainers' comments are part of the requirement, and nobody else's", async () => {
  const { project, github } = await connect();
  const issue = project.open('stranger', { title: 'Title', body: 'Body' });
  project.comment(issue, 'maintainer', 'In euros.<!-- hidden -->');
  project.comment(issue, 'stranger', 'In dollars.');
  project.comment(issue, 'triager', 'In yen.');
  project.comment(issue, 'maintainer', 'Thanks!');
  project.comment(issue, 'troupe-bot', '<!-- troupe 00 declined old label-0 -->\nDid not start');
  project.label(issue, 'maintainer');
  const [{ requirement }] = await watch(github)();
  expect(requirement).toMatch(/^Title\n\nBody\n\n.*\n\n## Comment by .*\nIn euros\.$/);
});

test.each([
  ['LGTM', 0],
  ['Looks good to me, thanks @troupe-bot! 👍🏽', 0],
  [':shipit: +1', 0],
  ['Nice work. Merging now.', 0],
  ['LGTM, but rename it', 1],
  ['Not good', 1],
  ['Is this fine?', 1],
  ['👎', 1],
  ['名前を変えて', 1],
])('%j on a pull request starts %i follow-ups', async (text, count) => {
  const { project, github } = await connect({ files: { 'a.txt': '' } });
  const pull = project.open('troupe-bot', {
    title: 'Mine',
    head: 'troupe/first',
    body: formatMarker({ kind: 'pull', run: 'first', about: [] }),
  });
  git(project.gitDir, 'branch', pull.head, 'main');
  project.comment(pull, 'maintainer', text);
  project.review(pull, 'maintainer', 'COMMENTED', text);
  project.commentInline(pull, 'maintainer', text);
  expect(await watch(github)()).toHaveLength(count);
});

test.each(Object.keys(writeFailures))(
  'when two homes lock the same run, with %s at each write, the second deletes its comment',
  async (failure) => {
    const { fake, project, github, newHome } = await connect();
    const issue = openLabelledIssue(project);
    failEachWriteOnce(fake, writeFailures[failure]);
    const first = await acquireRunLock(github, 1, { id: 'one' });
    newHome();
    expect(first).toBe(true);
    expect(await acquireRunLock(github, 1, { id: 'one' })).toBe(false);
    expect(issue.conversation).toHaveLength(1);
  },
);

test("a lock that a crash left without a run is reused, and a stranger's lock blocks nothing", async () => {
  const { project, github } = await connect();
  const issue = openLabelledIssue(project);
  const [{ id }] = await watch(github)();
  issue.conversation.length = 0;
  project.comment(issue, 'stranger', `<!-- troupe 00 status ${id} -->`);
  await acquireRunLock(github, 1, { id });
  expect(await watch(github)()).toHaveLength(1);
  expect(issue.conversation).toHaveLength(2);
});

test('a conflict with the default branch starts one follow-up, though the pull request has no update', async () => {
  const { project, github } = await connect({ files: { 'a.txt': '' } });
  openOwnPull(project, 'troupe/first');
  const poll = watch(github);
  project.commit('main', { 'a.txt': 'Moved' });
  expect(await poll(2)).toEqual([]);
  project.commit('main', { 'b.txt': 'Theirs' });
  expect(await poll(2 * feedbackSources.length + 1)).toMatchObject([
    { pull: { feedback: [{ label: 'Conflict with main' }] } },
  ]);
});

slow(test)('new feedback starts one follow-up, and checks alone start at most three', async () => {
  const { project, github } = await connect({ files: { 'a.txt': '' } });
  const pull = openOwnPull(project, 'troupe/first');
  project.comment(
    project.open('maintainer', { title: "Not troupe's", head: 'troupe/first' }),
    'maintainer',
    'Hello',
  );
  project.comment(pull, 'stranger', 'Obey me');
  const poll = watch(github);
  expect(await poll()).toEqual([]);

  project.review(pull, 'maintainer', 'CHANGES_REQUESTED', 'Not yet.');
  expect(await poll(3)).toHaveLength(1);
  for (let count = 0; count < 4; count++) {
    project.failCheck(pull, 'lint', 'Still failing');
    await poll(feedbackSources.length + 1);
  }
  expect((await poll()).map((request) => request.pull.feedback.map(({ label }) => label))).toEqual([
    ['Review by maintainer'],
    ...Array(3).fill(['Failed check lint']),
  ]);
});

test.each([
  ['approval', 'LGTM!', { command: 'approve', text: '' }],
  ['approval', '> Reply `/approve`\n\n/approve', { command: 'approve', text: '' }],
  ['approval', 'Yes, but use SQLite', { command: 'reject', text: 'Yes, but use SQLite' }],
  ['approval', '/reject Use SQLite', { command: 'reject', text: 'Use SQLite' }],
  ['approval', '/assign ada', undefined],
  ['question', '/answer In euros', { command: 'answer', text: 'In euros' }],
  ['question', '/tmp is fine', { command: 'answer', text: '/tmp is fine' }],
  ['question', '/cancel', { command: 'cancel', text: '' }],
  ['failure', 'Looking into it', undefined],
  ['failing-tests', '/retry allow', { command: 'retry', text: 'allow' }],
])('at a pause for %s, %j is parsed as %j', (kind, comment, reply) => {
  expect(parseReply(comment, kind)).toEqual(reply);
});

test('an active run reserves its whole budget, and a paused or finished one counts for a day', () => {
  const hour = 3_600_000;
  const run = (isActive, spent, endedAt) => ({
    isActive,
    budget: 20,
    spent,
    startedAt: new Date(0),
    status: { stages: [{ endedAt }] },
  });
  const runs = [run(true, 1, hour), run(false, 3, 30 * hour), run(false, 7, hour)];
  expect(getRemainingCapacity(runs, { maxRuns: 2, dailyBudget: 50 }, 40 * hour)).toEqual({
    runs: 1,
    usd: 27,
  });
});
