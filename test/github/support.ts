import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { openGithub } from '../../src/github/api/client.ts';
import { repoName, useGithub } from '../support/github/index.ts';

/** Returns a function that starts a fake, and points this process at it from a new home. */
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

/** The ways in which a write goes wrong, as interceptors. Only the last leaves it undone. */
export const mishaps = {
  'a lost answer': async (perform) => {
    await perform();
  },
  'an error after the write': async (perform) => {
    await perform();
    return { status: 502, body: { message: 'Bad gateway' } };
  },
  'an error before the write': () => ({ status: 503, body: { message: 'Unavailable' } }),
};

/** Lets the mishap befall each write the first time that it is made, and returns the names of those that it befell. */
export function atEachWrite(fake, mishap) {
  const befallen = [];
  fake.intercept = (request, perform) => {
    const name = `${request.name} ${request.body?.body ?? ''}`;
    if (!request.isWrite || befallen.includes(name)) return perform();
    befallen.push(name);
    return mishap(perform);
  };
  return befallen;
}
