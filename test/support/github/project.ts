import { execFileSync, spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { mkdirSync, mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { git, writeFiles } from '../troupe.ts';

export const repoName = 'octo/shop';

const toUser = (login) => ({ login, type: login.endsWith('[bot]') ? 'Bot' : 'User' });

/**
 * The fake's repository, with methods for what people do on it. `maintainer` may write, `triager`
 * may only label, and anyone else is a stranger.
 */
export class Project {
  permissions = { maintainer: 'write', triager: 'read', 'troupe-bot': 'write' };
  /** Issues and pull requests, which share their numbers. */
  threads = [];
  checks = [];
  statuses = [];
  /** The jobs of GitHub Actions, each in a workflow run of its own. */
  jobs = [];
  /** The bytes of each uploaded file, by its id. */
  uploads = new Map();
  #ticks = 0;

  constructor(root, files) {
    this.root = root;
    this.gitDir = join(root, `${repoName}.git`);
    mkdirSync(this.gitDir, { recursive: true });
    git(this.gitDir, 'init', '--quiet', '--bare', '--initial-branch=main');
    if (files) this.commit('main', files);
  }

  get pulls() {
    return this.threads.filter(({ head }) => head);
  }

  get branches() {
    return git(this.gitDir, 'for-each-ref', '--format=%(refname)')
      .split('\n')
      .map((ref) => ref.replace('refs/heads/', ''));
  }

  getTip(branch) {
    const args = ['for-each-ref', '--format=%(objectname)', `refs/heads/${branch}`];
    return execFileSync('git', args, { cwd: this.gitDir, encoding: 'utf8' }).trim();
  }

  isMergeable({ head, base = 'main' }) {
    return (
      spawnSync('git', ['merge-tree', '--write-tree', base, head], { cwd: this.gitDir }).status !==
      1
    );
  }

  /** Uploads a file as for a comment, and returns the path of its link. */
  upload(bytes) {
    const id = randomUUID();
    this.uploads.set(id, bytes);
    return `/user-attachments/assets/${id}`;
  }

  read(branch, path) {
    return git(this.gitDir, 'show', `${branch}:${path}`);
  }

  /** Pushes a commit as a person. A new branch starts from main. */
  commit(branch, files) {
    const dir = mkdtempSync(join(this.root, 'checkout-'));
    git(
      dir,
      'clone',
      '--quiet',
      ...(this.getTip(branch) ? ['--branch', branch] : []),
      this.gitDir,
      '.',
    );
    writeFiles(dir, files);
    git(dir, 'add', '--all');
    git(dir, 'commit', '--quiet', '--message', 'Work by a person');
    git(dir, 'push', '--quiet', 'origin', `HEAD:refs/heads/${branch}`);
    return this.getTip(branch);
  }

  open(by, fields) {
    const lists = {
      labels: [],
      conversation: [],
      events: [],
      reviews: [],
      inline: [],
      revisions: [],
    };
    const thread = {
      number: this.threads.length + 1,
      state: 'open',
      body: null,
      ...this.#stamp(by),
      ...lists,
      ...fields,
    };
    thread.updated_at = thread.created_at;
    this.threads.push(thread);
    return thread;
  }

  label(thread, by, name = 'troupe') {
    thread.labels = [...new Set([...thread.labels, name])];
    this.#event(thread, by, { event: 'labeled', label: { name } });
  }

  rename(thread, by, title) {
    this.#event(thread, by, { event: 'renamed', rename: { from: thread.title, to: title } });
    thread.title = title;
  }

  edit(thread, body) {
    if (thread.revisions.length === 0)
      thread.revisions.push({ editedAt: thread.created_at, diff: thread.body });
    thread.revisions.unshift({ editedAt: this.#stamp('', thread).created_at, diff: body });
    thread.body = body;
  }

  comment(thread, by, body) {
    return this.#add(thread, 'conversation', by, { body });
  }

  review(pull, by, state, body) {
    return this.#add(pull, 'reviews', by, { state, body });
  }

  commentInline(pull, by, body, fields) {
    return this.#add(pull, 'inline', by, {
      body,
      path: 'src/add.js',
      line: 1,
      diff_hunk: '@@ -0,0 +1 @@\n+export const add',
      ...fields,
    });
  }

  /** Adds a failed check. As on GitHub, this does not change the pull request's `updated_at`. */
  failCheck(pull, name, summary) {
    const failure = { status: 'completed', conclusion: 'failure', output: { summary } };
    this.checks.push({ id: ++this.#ticks, head_sha: this.getTip(pull.head), name, ...failure });
  }

  /** Adds a failed job of GitHub Actions. Its check run has the same id, and no output. */
  failJob(pull, name, { log, annotations = [] }) {
    const job = {
      id: ++this.#ticks,
      head_sha: this.getTip(pull.head),
      name,
      status: 'completed',
      conclusion: 'failure',
    };
    const output = {
      title: null,
      summary: null,
      text: null,
      annotations_count: annotations.length,
    };
    this.checks.push({ ...job, output, app: { slug: 'github-actions' } });
    this.jobs.push({ job, log, annotations });
  }

  #event(thread, by, fields) {
    const { user: actor, ...stamp } = this.#stamp(by, thread);
    thread.events.push({ ...stamp, actor, ...fields });
  }

  #add(thread, list, by, fields) {
    const stamp = this.#stamp(by, thread);
    const item = {
      ...stamp,
      html_url: `https://github.test/${repoName}/issues/${thread.number}#${stamp.id}`,
      ...fields,
    };
    thread[list].push(item);
    return item;
  }

  /** Returns the id, author and time of a new item. Each one advances the clock by a minute. */
  #stamp(by, thread) {
    const time = new Date(Date.UTC(2026, 0, 1, 0, ++this.#ticks)).toISOString().replace('.000', '');
    if (thread) thread.updated_at = time;
    return { id: this.#ticks, user: toUser(by), created_at: time };
  }
}
