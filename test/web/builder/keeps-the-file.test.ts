import { statSync } from 'node:fs';
import { Server } from 'node:net';
import { join } from 'node:path';
import { applyEdit } from '../../../src/web/builder/editing/edit.ts';
import { serveProject } from './project.ts';

const original = `# Our pipeline
owner: platform
stages:
  - senior_engineer   # builds it
  - &judge reviewer
  - *judge
`;

/** Loads the file as the page does, and saves what `change` makes of it. */
async function loadAndSave(url, change) {
  const headers = { authorization: `Bearer ${new URL(url).searchParams.get('token')}` };
  const { disk } = await (await fetch(new URL('/api/project', url), { headers })).json();
  const body = JSON.stringify({ text: change(disk.text), version: disk.version });
  const response = await fetch(new URL('/api/pipeline', url), { method: 'PUT', headers, body });
  expect(await response.json()).not.toHaveProperty('error');
}

test('a comment, an anchor and an unknown key outlive a save, with no change and with one', async () => {
  const { url, root, read } = await serveProject({ 'pipeline.yaml': original });
  const { mtimeMs } = statSync(join(root, 'pipeline.yaml'));
  await loadAndSave(url, (text) => text);
  expect([read(), statSync(join(root, 'pipeline.yaml')).mtimeMs]).toEqual([original, mtimeMs]);

  await loadAndSave(url, (text) => applyEdit(text, { kind: 'add', at: [3], value: 'test_runner' }));
  expect(read()).toBe(`${original}  - test_runner\n`);
});

test('the server listens on loopback alone', async () => {
  const listen = import.meta.jest.spyOn(Server.prototype, 'listen');
  try {
    await serveProject();
    expect(listen.mock.contexts.map((server) => server.address().address)).toEqual(['127.0.0.1']);
  } finally {
    listen.mockRestore();
  }
});
