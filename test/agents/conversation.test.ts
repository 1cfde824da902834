import { toContent, toMessages } from '../../src/agents/journal.ts';
import { createLoopBackend } from '../../src/agents/tool-loop.ts';

test('half of a character, as a cut leaves it, never reaches a model server', () => {
  const cut = '🎉 passed 🎉'.slice(0, -1);
  const messages = toMessages([
    { kind: 'prompt', system: '', text: cut },
    { kind: 'results', messages: [{ role: 'tool', callId: '1', text: cut }], usable: true },
  ]);
  expect(messages).toEqual([
    { role: 'user', parts: [{ type: 'text', text: '🎉 passed ' }] },
    { role: 'tool', callId: '1', parts: [{ type: 'text', text: '🎉 passed ' }] },
  ]);
});

test('an image comes back from the journal as it went in', () => {
  const parts = [
    { type: 'text', text: 'A sketch' },
    { type: 'image', mediaType: 'image/png', data: 'iVBORw0KGgo=' },
  ];
  const stored = JSON.parse(JSON.stringify({ kind: 'prompt', system: '', ...toContent(parts) }));
  expect(toMessages([stored])).toEqual([{ role: 'user', parts }]);
});

test('a resumed conversation keeps the system prompt and the tools that it began with', async () => {
  const tools = [{ name: 'submit', description: 'As it was', parameters: {} }];
  const entries = [{ kind: 'prompt', system: 'The old prompt', tools, text: 'Task' }];
  const model = { complete: (request) => Promise.reject(request) };
  const running = createLoopBackend(() => ({ model })).run(
    { system: 'The new prompt' },
    { open: () => Promise.reject(new Error('No checkout')) },
    [],
    {
      journal: { entries, append: async () => {} },
      signal: new AbortController().signal,
      emit() {},
      listen: async () => '',
    },
  );
  await expect(running).rejects.toMatchObject({ system: 'The old prompt', tools });
});
