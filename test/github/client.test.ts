import { parseRepositoryName } from '../../src/github/api/access.ts';
import { Github } from '../../src/github/api/client.ts';
import { getRateLimitSeconds } from '../../src/github/api/errors.ts';
import { commentOnce, listComments, upsertComment } from '../../src/github/comments.ts';
import {
  prepareGithubRun,
  readIssue,
  readOpenPull,
  readWritableRepo,
} from '../../src/github/prepare.ts';
import { description, filterByMarker, repoName, token } from '../support/github/index.ts';
import { failEachWriteOnce, useClient, writeFailures } from './support.ts';

const connect = useClient();
const marker = { kind: 'status', run: 'one', about: [] };

(description ? test : test.skip)(
  "GitHub's OpenAPI description is available, and invalid requests and responses are detected",
  () => {
    const pulls = 'POST /repos/{owner}/{repo}/pulls';
    expect(description.validateRequest(pulls, {}, { head: 'a', base: 'b' })).toEqual([]);
    expect(
      description.validateRequest(pulls, { sort: 'x' }, { head: 1, base: 'b', isDraft: true }),
    ).toHaveLength(3);
    expect(
      description.completeResponse(pulls, 201, { number: 'one', colour: 'red' }).violations,
    ).toHaveLength(2);
    expect(description.completeResponse(pulls, 200, {}).violations).toEqual([
      'undocumented status 200',
    ]);
  },
);

test.each(Object.keys(writeFailures))(
  'there is only one status comment among 250 others, with %s at each write',
  async (failure) => {
    const { fake, project, github } = await connect();
    const issue = project.open('stranger', { title: 'Busy' });
    for (let count = 0; count < 250; count++)
      project.comment(issue, 'stranger', '<!-- troupe 0123456789abcdef status one -->');
    const failed = failEachWriteOnce(fake, writeFailures[failure]);
    await upsertComment(github, 1, marker, 'running');
    await upsertComment(github, 1, marker, 'green');
    expect(failed).toHaveLength(2);
    expect(issue.conversation).toHaveLength(251);
    expect(filterByMarker(issue.conversation, 'status')[0].body).toMatch(/\ngreen$/);
  },
);

test('a truncated list is not treated as an empty one', async () => {
  const { fake, project, github } = await connect();
  project.comment(project.open('stranger', { title: 'Short' }), 'stranger', 'Hello');
  fake.intercept = () => {
    fake.intercept = undefined;
    return {
      status: 200,
      headers: { 'content-length': '99', connection: 'close' },
      body: Buffer.from('[{"id"'),
    };
  };
  expect(await listComments(github, 1)).toHaveLength(1);
});

test('both kinds of rate limit are waited out and reported', async () => {
  const { fake, project, github, notices } = await connect();
  const issue = project.open('stranger', { title: 'Limited' });
  const spent = {
    'x-ratelimit-remaining': '0',
    'x-ratelimit-reset': '2',
    date: new Date(1000).toUTCString(),
  };
  const limits = {
    GET: [{ status: 403, headers: spent, body: { message: 'API rate limit exceeded' } }],
    POST: [
      {
        status: 429,
        headers: { 'retry-after': '1' },
        body: { message: 'You have exceeded a secondary rate limit' },
      },
    ],
  };
  fake.intercept = ({ method }, perform) => limits[method].shift() ?? perform();
  await commentOnce(github, 1, marker, 'Hello');
  expect(issue.conversation).toHaveLength(1);
  expect(notices).toEqual(Array(2).fill("GitHub's rate limit was reached; waiting 1 s"));
});

test.each([
  [
    403,
    {
      'x-ratelimit-remaining': '0',
      'x-ratelimit-reset': '1801',
      date: new Date(1000).toUTCString(),
    },
    '',
    1800,
  ],
  [403, {}, 'You have exceeded a secondary rate limit', 60],
  [429, {}, '', 60],
  [200, { 'retry-after': '7' }, '{"errors":[{"type":"RATE_LIMITED"}]}', 7],
  [
    200,
    { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': '1800' },
    JSON.stringify({ body: '"type":"RATE_LIMITED"' }),
    undefined,
  ],
  [200, {}, '2026-01-01T00:00:00Z {"type":"RATE_LIMIT"}', undefined],
  [403, { 'x-ratelimit-remaining': '4000' }, 'Resource not accessible', undefined],
])('status %i with %j and %j means a wait of %s s', (status, headers, body, seconds) => {
  expect(getRateLimitSeconds(new Response(null, { status, headers }), body)).toBe(seconds);
});

test('errors name the missing repository, issue, commit or permission', async () => {
  const { fake, project, github } = await connect({ files: { 'a.txt': '' } });
  project.open('maintainer', { title: 'Closed', head: 'main', state: 'closed' });
  await expect(readWritableRepo(new Github('octo/other', token, {}))).rejects.toThrow(
    'There is no repository octo/other',
  );
  await expect(readWritableRepo(new Github(repoName, 'expired', {}))).rejects.toThrow(
    /rejected the token.*GITHUB_TOKEN/,
  );
  await expect(readIssue(github, 1)).rejects.toThrow('use --pr 1');
  await expect(readOpenPull(github, 1)).rejects.toThrow('#1 in octo/shop is closed');
  await expect(readOpenPull(github, 2)).rejects.toThrow('has no pull request #2');

  const repo = await readWritableRepo(github);
  project.commit('troupe/taken', { 'b.txt': '' });
  await expect(prepareGithubRun(github, repo, { id: 'taken', requirement: 'x' })).rejects.toThrow(
    'already has a branch troupe/taken',
  );
  const emptyRepo = { ...repo, default_branch: 'none' };
  await expect(
    prepareGithubRun(github, emptyRepo, { id: 'empty', requirement: 'x' }),
  ).rejects.toThrow('has no commit on none');

  fake.options.mayPush = false;
  await expect(readWritableRepo(github)).rejects.toThrow('no write access to octo/shop');
  // For a fine-grained token, GitHub reports its owner's role, so only a dry-run push shows this.
  await expect(prepareGithubRun(github, repo, { id: 'denied', requirement: 'x' })).rejects.toThrow(
    '"Contents: write"',
  );
});

test.each([
  ['octo/shop', 'octo/shop'],
  ['https://github.com/octo/shop.js.git', 'octo/shop.js'],
  ['git@github.com:octo/shop.git', 'octo/shop'],
  ['https://github.com/octo/shop/pull/3/files', 'octo/shop'],
  ['https://elsewhere.test/octo/shop', undefined],
  ['../shop', undefined],
  ['octo/..', undefined],
  ['a/b/c', undefined],
])('%s names the repository %s', (text, name) => {
  delete process.env.GITHUB_API_URL;
  expect(parseRepositoryName(text)).toBe(name);
});
