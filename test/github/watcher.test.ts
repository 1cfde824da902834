import { jest } from '@jest/globals';
import { formatMarker, upsertComment } from '../../src/github/comments.ts';
import { getThread } from '../../src/github/github-run.ts';
import { acquireRunLock, createStatusMarker } from '../../src/github/publish/status.ts';
import { Watcher } from '../../src/github/watch/watcher.ts';
import { repoName, written } from '../support/github/index.ts';
import { atEachWrite, mishaps, useClient } from './support.ts';

const connect = useClient();
afterEach(() => jest.restoreAllMocks());

/** A watcher whose runs do nothing but claim their thread and say so. Each poll comes a minute after the last. */
function watch(github, started = []) {
  const watcher = new Watcher({
    github,
    repo: { full_name: repoName },
    label: 'troupe',
    maxRuns: 2,
    dailyBudget: 50,
    runBudget: 20,
    async start(_, order) {
      if (!(await acquireRunLock(github, getThread(order), order))) return;
      started.push(order);
      await upsertComment(github, getThread(order), createStatusMarker(order), 'running');
    },
  });
  return async function poll(times = 1) {
    for (let count = 0; count < times; count++) {
      const later = Date.now() + 60_000;
      jest.spyOn(Date, 'now').mockReturnValue(later);
      await watcher.poll();
    }
    return started;
  };
}

function labelled(project, by = 'maintainer', name = 'troupe') {
  const issue = project.open('stranger', { title: 'Title', body: 'Body' });
  project.label(issue, by, name);
  return issue;
}

function ownPull(project, branch) {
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
    if (count % 60 === 0) labelled(project);
    else project.open('stranger', { title: 'Other' });
  }
  labelled(project, 'triager');
  project.label(project.open('stranger', { title: 'A pull request', head: 'main' }), 'maintainer');
  ownPull(project, 'troupe/first');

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
  project.label(labelled(project), 'triager', 'troupe:quick');
  expect(await watch(github)()).toEqual([
    expect.objectContaining({ watched: { pipeline: undefined } }),
  ]);
});

test('the text is that which was labelled', async () => {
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
  const issue = labelled(project);
  project.edit(issue, 'Changed');
  issue.revisions.at(-1).diff = null;
  const poll = watch(github);
  expect([await poll(3), written(issue.conversation, 'declined').length]).toEqual([[], 1]);
  project.label(issue, 'maintainer');
  expect((await poll()).map(({ requirement }) => requirement)).toEqual(['Title\n\nChanged']);
});

test.each(Object.keys(mishaps))(
  'of two homes that claim at once, with %s at each write, the later withdraws',
  async (mishap) => {
    const { fake, project, github, newHome } = await connect();
    const issue = labelled(project);
    atEachWrite(fake, mishaps[mishap]);
    const first = await acquireRunLock(github, 1, { id: 'one' });
    newHome();
    expect([
      first,
      await acquireRunLock(github, 1, { id: 'one' }),
      issue.conversation.length,
    ]).toEqual([true, false, 1]);
  },
);

test("a claim that a crash left without a run is taken up again, and a stranger's blocks nothing", async () => {
  const { project, github } = await connect();
  const issue = labelled(project);
  const [{ id }] = await watch(github)();
  issue.conversation.length = 0;
  project.comment(issue, 'stranger', `<!-- troupe 00 status ${id} -->`);
  await acquireRunLock(github, 1, { id });
  expect([(await watch(github)()).length, issue.conversation.length]).toEqual([1, 2]);
});

test('new feedback starts one follow-up, and checks alone start at most three', async () => {
  const { project, github } = await connect({ files: { 'a.txt': '' } });
  const pull = ownPull(project, 'troupe/first');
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
    await poll(6);
  }
  expect((await poll()).map((order) => order.pull.feedback.map(({ label }) => label))).toEqual([
    ['Review by maintainer'],
    ...Array(3).fill(['Failed check lint']),
  ]);
});
