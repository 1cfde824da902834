import { testSettings } from '../../src/core/settings.ts';
import { openSandbox } from '../../src/environment/sandbox/index.ts';
import { CleanRunner } from '../../src/verify/clean-runner.ts';
import { folderWith, get, serve } from '../environment/sandbox/support.ts';
import { startRun } from '../support/checkout.ts';

test.each([
  [
    'a granted service',
    (repo, port) => ({ grants: { [repo]: { ports: [port], env: [], files: [] } } }),
  ],
  ["the machine's ports", () => ({ mode: 'none' })],
])("a repository's tests take turns at %s, across runs", async (_, configure) => {
  const events = [];
  const { url, port } = await serve((request, response) => {
    events.push(request.url);
    response.end();
  });
  const repo = folderWith();
  const sandbox = await openSandbox({ mode: 'auto', ...configure(repo, port) });
  const command = `${get(`${url}/begin`)}; sleep 0.3; ${get(`${url}/end`)}`;
  const run = { settings: { tests: testSettings.parse({ command }) } };
  async function runTests() {
    const { store, pool, start } = await startRun(sandbox, folderWith(), { a: '' }, { repo });
    const caller = { notify: () => undefined, signal: new AbortController().signal };
    const runner = new CleanRunner(store, run, pool, new Map(), caller);
    await runner.runTests(start, await runner.detectSuites(start));
  }
  await Promise.all([runTests(), runTests()]);
  expect(events).toEqual(['/begin', '/end', '/begin', '/end']);
});
