import { readFollowUpNotes } from '../../src/runs/documents.ts';

const store = { readText: async (id) => `text of ${id}` };

test('a follow-up of a follow-up still has the first requirement and design', async () => {
  const documents = {
    'earlier requirement': 'first',
    'earlier design': 'design',
    requirement: 'second',
    report: 'report',
  };
  expect(await readFollowUpNotes(store, documents)).toEqual({
    'earlier requirement': expect.stringMatching(/^text of first\n[^]*\ntext of second$/),
    'earlier design': 'text of design',
  });
});
