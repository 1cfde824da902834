import { chatCall, functionCall, toolUse } from './services.ts';
import { delta, request, useCleanEnvironment, useServers, writeEvents } from './support.ts';

const serve = useServers();
useCleanEnvironment();

const half = '{"summary": "Do';
const streams = {
  chat: [delta({ content: 'Now.' }), chatCall(0, half)],
  responses: [
    { type: 'response.output_text.delta', delta: 'Now.' },
    { type: 'response.output_item.added', item: functionCall('c0') },
    { type: 'response.function_call_arguments.delta', delta: half },
  ],
  messages: [
    { type: 'content_block_start', index: 0, content_block: { type: 'text', text: '' } },
    { type: 'content_block_delta', index: 0, delta: { type: 'text_delta', text: 'Now.' } },
    { type: 'content_block_start', index: 1, content_block: toolUse('c0', {}) },
    {
      type: 'content_block_delta',
      index: 1,
      delta: { type: 'input_json_delta', partial_json: half },
    },
  ],
};

test.each(Object.keys(streams))('a reply through %s can be read before it ends', async (api) => {
  const { open } = await serve((response) => writeEvents(response, streams[api]));
  const stop = new AbortController();
  let draft;
  function onPiece(read) {
    draft = read();
    if (draft.calls.length > 0) stop.abort(new Error('Seen'));
  }
  const replying = open('gateway/m', { api }).complete(request({ onPiece, signal: stop.signal }));
  await expect(replying).rejects.toThrow('Seen');
  expect(draft).toEqual({ text: 'Now.', calls: [{ name: 'submit', arguments: half }] });
});
