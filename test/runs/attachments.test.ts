import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { readAttachments } from '../../src/runs/attachments.ts';
import { useEngine } from '../support/engine.ts';
import { call, submit } from '../support/model-server.ts';
import { inTurn, team } from '../support/team.ts';

const engine = useEngine();
const data =
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==';
const png = Buffer.from(data, 'base64');
const image = { type: 'image', mediaType: 'image/png', data };
const pdf = `%PDF-1.1
1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj
2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj
3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 300 99]/Contents 4 0 R/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>endobj
4 0 obj<</Length 39>>stream
BT /F 9 Tf 9 9 Td (Seats are red) Tj ET
endstream endobj
trailer<</Root 1 0 R>>`;

const read = (files) => {
  const folder = engine.folder(files);
  return readAttachments(
    Object.keys(files).map((name) => join(folder, name)),
    '',
    () => {},
  );
};

test('attachments reach the model, and read_file returns an image as one', async () => {
  const attachments = await read({
    sketch: png,
    'notes.txt': '\uFEFFUse ```blue```',
    'spec.pdf': pdf,
  });
  const script = team({
    senior_engineer: inTurn([call('read_file', { path: 'logo.png' })], [submit()]),
  });
  const { requests } = await engine.run(script, {
    stages: ['senior_engineer'],
    files: { 'logo.png': png },
    attachments,
  });
  const [prompt, , result] = requests[1].messages;
  expect(prompt.parts).toContainEqual(image);
  expect(requests[0].prompt).toMatch(/notes.txt\n````\nUse ```blue```\n````[\s\S]*Seats are red/);
  expect(result.parts).toContainEqual(image);
});

test.each([
  ['a.bin', Buffer.from([0, 1, 2]), 'not an image, a PDF or UTF-8 text'],
  ['a.txt', Buffer.from('Caf\xe9', 'latin1'), 'not an image, a PDF or UTF-8 text'],
  ['a.txt', ' \n', 'holds no text'],
  ['a.png', Buffer.concat([png, Buffer.alloc(4e6)]), 'at most 3.75 MB'],
  ['.env', 'A=1', 'holds secrets'],
])('%s is refused with the cause (%#)', async (name, content, cause) => {
  await expect(read({ [name]: content })).rejects.toThrow(cause);
});

describe('a link in the requirement', () => {
  const paths = [];
  const server = createServer((request, response) => {
    paths.push(request.url);
    const location = `http://127.0.0.1:${server.address().port}/private`;
    if (request.url === '/moved') response.writeHead(302, { location }).end();
    else response.end('<!doctype html><script>track()</script><nav>Home</nav><p>Use cursors.</p>');
  });
  beforeAll(() => once(server.listen(0, '127.0.0.1'), 'listening'));
  afterAll(() => void server.close());

  /** Takes one name for a public one, and leads it to this test's server. */
  const policy = async (host) =>
    host === 'docs.shop' ? '127.0.0.1' : Promise.reject(new Error('private'));
  async function follow(text, given) {
    const warnings = [];
    paths.length = 0;
    const typed = text.replaceAll('PORT', server.address().port);
    return {
      attached: await readAttachments([], typed, (line) => warnings.push(line), given),
      warnings,
    };
  }

  test('is fetched once, as text, unless it is in code', async () => {
    const { attached } = await follow(
      'See http://docs.shop:PORT/a. As http://docs.shop:PORT/a says, parse `http://docs.shop:PORT/b`',
      policy,
    );
    expect(attached).toMatchObject([{ content: 'Use cursors.' }]);
    expect(paths).toEqual(['/a']);
  });

  test('is not followed to a private address', async () => {
    const { warnings } = await follow('See http://127.0.0.1:PORT/a');
    expect(warnings).toEqual([expect.stringContaining('not a public one')]);
    expect(paths).toEqual([]);
  });

  test('nor through a redirect', async () => {
    await follow('See http://docs.shop:PORT/moved', policy);
    expect(paths).toEqual(['/moved']);
  });
});
