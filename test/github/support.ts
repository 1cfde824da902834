import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { openGithub } from '../../src/github/api/client.ts';
import { repoName, useGithub } from '../support/github/index.ts';

/** Returns a function that starts a fake GitHub, and connects to it from a new TROUPE_HOME. */
export function useClient() {
  const startGithub = useGithub();
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'troupe-')));
  afterAll(() => rmSync(root, { recursive: true, force: true }));
  const newHome = () => (process.env.TROUPE_HOME = mkdtempSync(join(root, 'home-')));

  return async (options) => {
    const fake = await startGithub(options);
    Object.assign(process.env, fake.env);
    newHome();
    const notices = [];
    const github = await openGithub(repoName, { notify: (text) => notices.push(text) });
    return { fake, project: fake.project, github, notices, newHome };
  };
}

/** Interceptors for the ways in which a write can fail. Only in the last is nothing written. */
export const writeFailures = {
  'a lost response': async (perform) => {
    await perform();
  },
  'an error after the write': async (perform) => {
    await perform();
    return { status: 502, body: { message: 'Bad gateway' } };
  },
  'an error before the write': () => ({ status: 503, body: { message: 'Unavailable' } }),
};

/** Makes the first attempt at each write fail. Returns the list of the writes that failed. */
export function failEachWriteOnce(fake, failure) {
  const failed = [];
  fake.intercept = (request, perform) => {
    const name = `${request.name} ${request.body?.body ?? ''}`;
    if (!request.isWrite || failed.includes(name)) return perform();
    failed.push(name);
    return failure(perform);
  };
  return failed;
}
