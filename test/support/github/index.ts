import { loadDescription } from './description.ts';
import { startGithub } from './server.ts';

export { repoName } from './project.ts';
export { token } from './server.ts';

export const description = await loadDescription();

/** Returns a function that starts a fake. After each test, all that it was asked and answered must have fitted GitHub's description. */
export function useGithub() {
  const started = [];
  afterEach(() => {
    const fakes = started.splice(0);
    for (const fake of fakes) fake.close();
    expect([...new Set(fakes.flatMap(({ faults }) => faults))]).toEqual([]);
  });
  return async (options) => {
    started.push(await startGithub({ description, ...options }));
    return started.at(-1);
  };
}

/** What troupe wrote among these comments, of one kind. */
export function written(comments, kind) {
  return comments.filter(
    ({ body, user }) =>
      user.login === 'troupe-bot' && new RegExp(`^<!-- troupe \\w+ ${kind} `).test(body),
  );
}
