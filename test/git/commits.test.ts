import { execFileSync } from 'node:child_process';
import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { applyCommitStyle, readCommitStyle } from '../../src/git/commit-style.ts';
import { createCommits } from '../../src/git/commits.ts';
import { git, writeFiles } from '../support/troupe.ts';
import { commitAll, useCheckouts } from './checkouts.ts';

const { folder, repository, begin } = useCheckouts();

function configure(dir, settings) {
  for (const [key, value] of Object.entries(settings)) git(dir, 'config', key, value);
}

test("commits are signed if the user's git signs, and delivering again makes the same ones", async () => {
  const [dir, key] = [repository(), join(folder(), 'key')];
  // ECDSA signatures differ every time.
  execFileSync('ssh-keygen', ['-q', '-t', 'ecdsa', '-N', '', '-f', key]);
  configure(dir, { 'commit.gpgSign': 'yes', 'gpg.format': 'ssh', 'user.signingKey': key });
  const { finish, warnings } = await begin(dir);
  const first = await finish();
  expect(git(dir, 'cat-file', 'commit', first.branch)).toContain('BEGIN SSH SIGNATURE');
  expect(await finish()).toEqual(first);
  expect(warnings).toEqual([]);
});

test.each([
  ['fails', 'exit 1', 'failed to sign'],
  ['never answers', 'sleep 600', 'no answer in'],
])('if the signer %s, the commits are unsigned and the user is told', async (kind, script, why) => {
  const [dir, tools, warnings] = [repository(), folder(), []];
  writeFiles(tools, { signer: `#!/bin/sh\n${script}\n` });
  chmodSync(join(tools, 'signer'), 0o755);
  configure(dir, { 'commit.gpgSign': 'true', 'gpg.program': join(tools, 'signer') });
  const step = { tree: git(dir, 'rev-parse', 'HEAD^{tree}'), message: 'Work\n' };
  const commit = await createCommits(dir, null, [step], {
    time: 1_700_000_000_000,
    maxSigningMs: kind === 'fails' ? undefined : 200,
    warn: (text) => warnings.push(text),
  });
  expect(git(dir, 'cat-file', 'commit', commit)).not.toContain('gpgsig');
  expect(warnings).toEqual([expect.stringMatching(`unsigned.*${why}`)]);
});

const conventional = ['feat(api): add paging', 'fix: close the file', 'chore: tidy'];

test.each([
  [conventional, 'Add export', 'src/a.js', 'feat: add export'],
  [conventional, 'Add tests', 'test/a.test.js', 'test: add tests'],
  [conventional, 'Fix the total', 'src/a.js', 'fix: fix the total'],
  [conventional, 'perf(db): Cache rows', 'src/a.js', 'perf(db): cache rows'],
  [['net: Drop IPX', 'os: Add Root', 'io: Fix it'], 'Add Copy', 'src/io/a.go', 'io: Add Copy'],
  [['add paging.', 'close the file.', 'tidy.'], 'README has more', 'a', 'README has more.'],
  [['Add paging', 'fix: close the file', 'Tidy'], 'Add export', 'a', 'Add export'],
])('after %j, %j is written in the same style', async (subjects, subject, path, expected) => {
  const dir = repository({});
  for (const earlier of subjects) commitAll(dir, earlier);
  const style = await readCommitStyle(dir, 'HEAD');
  expect(applyCommitStyle(style, `${subject}\n\nWhy.\n`, [path])).toBe(`${expected}\n\nWhy.\n`);
});

test('a delivery follows the style of the log', async () => {
  const dir = repository();
  for (const subject of conventional) commitAll(dir, subject);
  const { branch } = await (await begin(dir)).finish();
  expect(git(dir, 'log', '-1', '--format=%s', branch)).toBe('feat: do the work');
});
