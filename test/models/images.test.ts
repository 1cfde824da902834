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
