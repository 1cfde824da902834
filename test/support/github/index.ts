import { loadDescription } from './description.ts';
import { startGithub } from './server.ts';

export { repoName } from './project.ts';
export { token } from './server.ts';

/** A PNG of one pixel, to upload. */
export const pixel = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNkYPhfDwAChwGA60e6kgAAAABJRU5ErkJggg==',
  'base64',
);

export const description = await loadDescription();

/**
 * Returns a function that starts a fake GitHub. After each test, checks that every request and
 * response matched GitHub's OpenAPI description.
 */
export function useGithub() {
  const started = [];
  afterEach(() => {
    const fakes = started.splice(0);
    for (const fake of fakes) fake.close();
    expect([...new Set(fakes.flatMap(({ violations }) => violations))]).toEqual([]);
  });
  return async (options) => {
    started.push(await startGithub({ description, ...options }));
    return started.at(-1);
  };
}

/** Returns the comments that troupe wrote with a marker of this kind. */
export function filterByMarker(comments, kind) {
  return comments.filter(
    ({ body, user }) =>
      user.login === 'troupe-bot' && new RegExp(`^<!-- troupe \\w+ ${kind} `).test(body),
  );
}
