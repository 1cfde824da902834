import { strict } from './services.ts';
import { request, sendJson, useCleanEnvironment, useServers } from './support.ts';

const serve = useServers();
useCleanEnvironment();

const text = { type: 'text', text: 'A sketch' };
const image = { type: 'image', mediaType: 'image/png', data: 'iVBORw0KGgo=' };
const url = 'data:image/png;base64,iVBORw0KGgo=';
const calls = ['a', 'b'].map((id) => ({ id, name: 'read_file', arguments: '{}' }));
const messages = [
  { role: 'user', parts: [text, image] },
  { role: 'assistant', text: '', calls },
  { role: 'tool', callId: 'a', parts: [text, image] },
  { role: 'tool', callId: 'b', parts: [text] },
];

async function sendThrough(api) {
  const server = await serve((response) => sendJson(response, 401, {}));
  await expect(server.open('gateway/m', { api }).complete(request({ messages }))).rejects.toThrow();
  return server.requests[0].body;
}

test("Chat Completions gets a tool's image after the last result", async () => {
  const picture = { type: 'image_url', image_url: { url } };
  expect((await sendThrough('chat')).messages.slice(1)).toMatchObject([
    { role: 'user', content: [text, picture] },
    { role: 'assistant' },
    { role: 'tool', content: 'A sketch' },
    { role: 'tool', content: 'A sketch' },
    { role: 'user', content: [picture] },
  ]);
});

test('Responses gets images in messages and results', async () => {
  const content = [
    { type: 'input_text', text: 'A sketch' },
    { type: 'input_image', image_url: url },
  ];
  expect((await sendThrough('responses')).input).toMatchObject([
    { content },
    { call_id: 'a' },
    { call_id: 'b' },
    { output: content },
    { output: 'A sketch' },
  ]);
});

test('Messages gets images in messages and results', async () => {
  const content = [
    text,
    { type: 'image', source: { type: 'base64', media_type: 'image/png', data: image.data } },
  ];
  expect((await sendThrough('messages')).messages).toMatchObject([
    { content },
    { role: 'assistant' },
    { content: [{ content }, { content: 'A sketch' }] },
  ]);
});

const showsImage = (body) => JSON.stringify(body).includes(image.data);

test.each([
  [400, 'Invalid content type. image_url is only supported by certain models.'],
  [400, 'this model does not support image input'],
  [400, 'm is not a multimodal model'],
  [404, 'No endpoints found that support image input'],
  [500, 'image input is not supported - hint: you may need to provide the mmproj'],
])(
  'after a %d "%s", the model and the user are told, and no image is sent again',
  async (status, message) => {
    const { open, requests } = await serve(strict((body) => showsImage(body) && message, status));
    const later = request({ messages });
    await open().complete(request({ messages }));
    await open().complete(later);
    expect(requests.map(({ body }) => showsImage(body))).toEqual([true, false, false]);
    expect(requests[2].body.messages[1].content).toContain('you cannot see images');
    expect(later.warnings).toEqual([
      'gateway/m cannot see images, so its agents worked without them.',
    ]);
  },
);

test('one bad image does not mark a model as unable to see', async () => {
  const { open, requests } = await serve(
    strict((body) => requests.length === 1 && showsImage(body) && 'Could not process image'),
  );
  const first = request({ messages });
  await open().complete(first);
  await open().complete(request({ messages }));
  expect(requests.map(({ body }) => showsImage(body))).toEqual([true, false, true]);
  expect(first.warnings).toEqual([expect.stringContaining('refused an image')]);
});

test('the text protocol sends images too', async () => {
  const { open, requests } = await serve(strict(() => false));
  await open('gateway/m', {}, { tools: 'text' }).complete(
    request({ messages: messages.slice(0, 1) }),
  );
  expect(showsImage(requests[0].body)).toBe(true);
});
