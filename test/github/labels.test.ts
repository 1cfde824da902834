import { getBodyAt } from '../../src/github/watch/labels.ts';

const labelledAt = 1000;
const revision = (time, diff, fields) => ({
  editedAt: new Date(time).toISOString(),
  deletedAt: null,
  diff,
  ...fields,
});
const laterEdits = (count) => Array(count).fill(revision(2000, 'Later'));
const original = revision(0, 'Original');

test.each([
  [
    'the revision before the label',
    [...laterEdits(1), revision(500, 'Labelled'), original],
    'Labelled',
  ],
  ['the original, while the history is complete', [...laterEdits(98), original], 'Original'],
  [
    'a revision that a full history still holds',
    [...laterEdits(98), revision(500, 'Labelled'), original],
    'Labelled',
  ],
  ['unknown once GitHub may have dropped revisions', [...laterEdits(99), original], undefined],
  [
    'unknown if its revision was deleted',
    [...laterEdits(1), revision(500, 'deleted', { deletedAt: '2027-01-01' }), original],
    undefined,
  ],
  ['unknown if a revision is hidden', [...laterEdits(1), null, original], undefined],
  ['unknown if all are hidden', null, undefined],
])('the labelled text of an edited issue is %s', (_name, nodes, expected) => {
  const history = {
    body: 'Later',
    lastEditedAt: new Date(2000).toISOString(),
    userContentEdits: { nodes },
  };
  expect(getBodyAt(history, labelledAt)).toBe(expected);
});
