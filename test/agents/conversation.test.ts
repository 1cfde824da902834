import { toMessages } from '../../src/agents/journal.ts';

test('half of a character, as a cut leaves it, never reaches a model server', () => {
  const cut = '🎉 passed 🎉'.slice(0, -1);
  const messages = toMessages([
    { kind: 'prompt', system: '', text: cut },
    { kind: 'results', messages: [{ role: 'tool', callId: '1', text: cut }], usable: true },
  ]);
  expect(messages).toEqual([
    { role: 'user', text: '🎉 passed ' },
    { role: 'tool', callId: '1', text: '🎉 passed ' },
  ]);
});
