import { once } from 'node:events';
import { chmodSync, existsSync, lstatSync, readdirSync, statSync, symlinkSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { text as readAll } from 'node:stream/consumers';
import { builtInStages } from '../../../src/registry/index.ts';
import { serveProject } from './project.ts';

const original = '\uFEFF# mine\r\nstages:\r\n  - pm\r\n';
const edited = 'stages:\n  - architect\n';

async function send(url, method, path, { headers = {}, body = undefined } = {}) {
  const { port, searchParams } = new URL(url);
  const authorization = `Bearer ${searchParams.get('token')}`;
  const sent = request({
    host: '127.0.0.1',
    port,
    method,
    path,
    agent: false,
    headers: { authorization, ...headers },
  });
  const [response] = await once(sent.end(body), 'response');
  const text = await readAll(response);
  return {
    status: response.statusCode,
    headers: response.headers,
    text,
    json: () => JSON.parse(text),
  };
}

const load = async (url) => (await send(url, 'GET', '/api/project')).json();

async function save(url, text, { version = undefined, headers = {} } = {}) {
  const body = JSON.stringify({ text, version: version ?? (await load(url)).disk.version });
  return send(url, 'PUT', '/api/pipeline', { headers, body });
}

describe('loading', () => {
  test('gives the exact text, the registry with the stages of the project, and the modes', async () => {
    const notes = '---\nkind: document\n---\nWrite notes.\n';
    const { url } = await serveProject({
      'pipeline.yaml': original,
      '.troupe/stages/notes.md': notes,
    });
    const { file, disk, stages, modes } = await load(url);
    expect([file, disk.text]).toEqual(['pipeline.yaml', original]);
    expect(stages.map(({ name }) => name)).toEqual([
      ...builtInStages.map(({ name }) => name),
      'notes',
    ]);
    expect(modes.map(({ name }) => name)).toEqual(['auto', 'standard', 'tdd', 'quick', 'edit']);
  });

  test('names an invalid stage file, and still gives the other stages', async () => {
    const { url } = await serveProject({
      '.troupe/stages/odd.md': '---\nkind: dance\n---\nDance.\n',
    });
    const { otherProblems, stages } = await load(url);
    expect(otherProblems).toEqual([expect.stringContaining('odd.md')]);
    expect(stages.map(({ name }) => name)).toContain('pm');
  });

  test.each([
    ['not UTF-8', Buffer.from('# caf\xe9\nstages: [pm]\n', 'latin1')],
    ['larger than the limit', `# ${'x'.repeat(300_000)}`],
  ])('gives no text to edit of a file that is %s', async (fault, content) => {
    const { url } = await serveProject({ 'pipeline.yaml': content });
    expect((await load(url)).disk).toMatchObject({
      text: '',
      fault: expect.stringContaining(fault),
    });
  });
});

describe('saving', () => {
  test('creates the file, and leaves nothing else behind', async () => {
    const { url, root, read } = await serveProject();
    expect((await save(url, edited)).status).toBe(200);
    expect([readdirSync(root), read()]).toEqual([['pipeline.yaml'], edited]);
  });

  test('writes the file in effect', async () => {
    const { url, root, read } = await serveProject({ '.troupe/pipeline.yaml': original });
    await save(url, edited);
    expect([read('.troupe/pipeline.yaml'), existsSync(join(root, 'pipeline.yaml'))]).toEqual([
      edited,
      false,
    ]);
  });

  test('keeps a link a link, and keeps the permissions', async () => {
    const { url, root, read } = await serveProject({ 'shared.yaml': original });
    chmodSync(join(root, 'shared.yaml'), 0o640);
    symlinkSync('shared.yaml', join(root, 'pipeline.yaml'));
    await save(url, edited);
    expect(lstatSync(join(root, 'pipeline.yaml')).isSymbolicLink()).toBe(true);
    expect([read('shared.yaml'), statSync(join(root, 'shared.yaml')).mode & 0o777]).toEqual([
      edited,
      0o640,
    ]);
  });

  test('with no change does not touch the file', async () => {
    const { url, root } = await serveProject({ 'pipeline.yaml': original });
    const { ino, mtimeMs } = statSync(join(root, 'pipeline.yaml'));
    expect((await save(url, original)).status).toBe(200);
    expect(statSync(join(root, 'pipeline.yaml'))).toMatchObject({ ino, mtimeMs });
  });

  test('refuses an invalid pipeline', async () => {
    const { url, read } = await serveProject({ 'pipeline.yaml': original });
    const reply = await save(url, 'stages: [code_reviewer]\n');
    expect([reply.status, read()]).toEqual([400, original]);
    expect(reply.json().error).toContain("Unknown stage 'code_reviewer'");
  });

  test('lets only one of two tabs write over the same version', async () => {
    const { url, read } = await serveProject({ 'pipeline.yaml': original });
    const { version } = (await load(url)).disk;
    const replies = await Promise.all(
      [edited, 'stages: [qa_write]\n'].map((text) => save(url, text, { version })),
    );
    expect(replies.map(({ status }) => status).sort()).toEqual([200, 409]);
    expect(replies.map((reply) => reply.json().disk.text)).toEqual([read(), read()]);
  });
});

describe('guards', () => {
  test.each([
    ['no token', { authorization: '' }],
    ['a wrong token', { authorization: `Bearer ${'0'.repeat(32)}` }],
    ['another origin', { origin: 'https://example.test' }],
    ['another port as its origin', { origin: 'http://127.0.0.1:1' }],
    ['a hidden origin', { origin: 'null' }],
    ['another host name', { host: 'example.test' }],
  ])('a request with %s can neither read nor write', async (_name, headers) => {
    const { url, read } = await serveProject({ 'pipeline.yaml': original });
    expect((await send(url, 'GET', '/api/project', { headers })).status).toBe(403);
    expect((await save(url, edited, { headers })).status).toBe(403);
    expect(read()).toBe(original);
  });

  test('each launch has its own token', async () => {
    const [first, second] = [await serveProject(), await serveProject()];
    expect(new URL(first.url).search).not.toBe(new URL(second.url).search);
  });

  test('a body past the cap is refused before it is sent', async () => {
    const { url } = await serveProject();
    expect(
      (await send(url, 'PUT', '/api/pipeline', { headers: { 'content-length': 600_000 } })).status,
    ).toBe(413);
  });

  test.each(['{', 'null', '{"text":1,"version":""}'])('the body %s is refused', async (body) => {
    const { url } = await serveProject();
    expect((await send(url, 'PUT', '/api/pipeline', { body })).status).toBe(400);
  });

  test('the page may load nothing from elsewhere, and nothing outside it is served', async () => {
    const { url } = await serveProject();
    const { status, headers } = await send(url, 'GET', '/');
    expect(status).toBe(200);
    expect(headers['content-security-policy']).toMatch(
      /^default-src 'none'; script-src 'self';.*frame-ancestors 'none'/,
    );
    for (const path of ['/../troupe.js', '/%2e%2e/troupe.js', '/..%2ftroupe.js']) {
      expect([400, 404]).toContain((await send(url, 'GET', path)).status);
    }
  });
});
