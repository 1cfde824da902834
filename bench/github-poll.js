// Counts a watcher's requests to GitHub while nothing changes, with 250 labelled issues that
// already had runs, 250 comments and 20 pull requests. The real command runs against the tests'
// fake GitHub.
// Run: node bench/github-poll.js
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { program } from './support/troupe.js';
import { importSupport } from './support/test-helpers.js';

const { startGithub } = await importSupport('github/server');

const maxRequests = 3;
/**
 * The first poll reads everything. The next few read it again, in case it changed within the same
 * second.
 */
const warmUpPolls = 5;
const idlePolls = 20;

const github = await startGithub({ files: { 'README.md': '' } });
populate(github.project);

const home = mkdtempSync(join(tmpdir(), 'troupe-bench-'));
const env = {
  ...process.env,
  ...github.env,
  TROUPE_HOME: home,
  OPENAI_API_KEY: 'never-used',
  OPENAI_BASE_URL: github.env.GITHUB_API_URL,
};
const watcher = spawn(
  process.execPath,
  [program, 'watch', '--repo', 'octo/shop', '--interval', '1'],
  { cwd: home, env, stdio: 'inherit' },
);
try {
  while (countRequestsByPoll().length <= warmUpPolls + idlePolls && watcher.exitCode === null)
    await sleep(200);
  const counts = countRequestsByPoll();
  const idle = counts.slice(warmUpPolls, warmUpPolls + idlePolls);
  console.log(
    `Requests in the first ${warmUpPolls} polls: ${counts.slice(0, warmUpPolls).join(', ')}`,
  );
  console.log(
    `Requests in each of ${idle.length} idle polls: at most ${Math.max(...idle)} (target: ${maxRequests})`,
  );
  process.exitCode = idle.length === idlePolls && Math.max(...idle) <= maxRequests ? 0 : 1;
} finally {
  if (watcher.kill()) await once(watcher, 'exit');
  spawnSync(process.execPath, [program, 'server', 'stop'], { env });
  github.close();
  rmSync(home, { recursive: true, force: true });
}

function populate(project) {
  for (let count = 0; count < 250; count++) {
    const issue = project.open('maintainer', { title: `Issue ${count}` });
    project.label(issue, 'maintainer');
    project.comment(issue, 'troupe-bot', `<!-- troupe 00 status run-${count} -->\nDone`);
  }
  for (let count = 0; count < 20; count++) {
    project.commit(`troupe/run-${count}`, { 'README.md': String(count) });
    project.open('troupe-bot', {
      title: 'Done',
      head: `troupe/run-${count}`,
      body: `<!-- troupe 00 pull run-${count} -->`,
    });
  }
  for (let count = 0; count < 250; count++) project.comment(project.pulls[0], 'stranger', 'Thanks');
}

/**
 * Counts the requests of each poll. A poll starts with the first pages of the issues and the pull
 * requests, in either order.
 */
function countRequestsByPoll() {
  const isOpening = ({ name, query }) => /^GET .*\/(issues|pulls)$/.test(name) && !query.page;
  const starts = github.requests
    .flatMap((request, index) => (isOpening(request) ? [index] : []))
    .filter((_, index) => index % 2 === 0);
  return starts.map((start, index) => (starts[index + 1] ?? github.requests.length) - start);
}
