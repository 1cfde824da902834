import { applyEdit } from '../../../src/web/builder/editing/edit.ts';

const newLoop = { loop: { max: 3, until: 'APPROVED', stages: [] } };
const add = (at, value) => ({ kind: 'add', at, value });
const remove = (at) => ({ kind: 'remove', at });
const move = (from, to) => ({ kind: 'move', from, to });
const set = (at, key, value) => ({ kind: 'set', at, key, value });
const lines = (...parts) => `${parts.join('\n')}\n`;

const commented = lines(
  '# Our pipeline',
  'owner: "platform"',
  'stages:',
  '  # Planning',
  '',
  '  # why pm',
  "  - 'pm'   # beside pm",
  '           # and more',
  '  - loop:  # the loop',
  '      max: 3  # enough',
  '      until: "APPROVED"',
  '      stages:',
  '        # why reviewer',
  '        - reviewer',
  '# The end',
);

describe('comments', () => {
  test('travel into a loop with their stage, and a heading stays', () => {
    expect(applyEdit(commented, move([0], [1, 1]))).toBe(
      lines(
        '# Our pipeline',
        'owner: "platform"',
        'stages:',
        '  # Planning',
        '',
        '  - loop:  # the loop',
        '      max: 3  # enough',
        '      until: "APPROVED"',
        '      stages:',
        '        # why reviewer',
        '        - reviewer',
        '        # why pm',
        "        - 'pm'   # beside pm",
        '                 # and more',
        '# The end',
      ),
    );
  });

  test('go with a removed stage', () => {
    expect(applyEdit(commented, remove([1, 0]))).toBe(
      commented.replace(/stages:\n {8}# why reviewer\n {8}- reviewer/, 'stages: []'),
    );
  });

  test('and quotes stay on a changed setting', () => {
    expect(applyEdit(commented, set([1], 'max', 12))).toBe(commented.replace('max: 3', 'max: 12'));
    expect(applyEdit(commented, set([1], 'until', 'CHANGES REQUESTED'))).toBe(
      commented.replace('APPROVED', 'CHANGES REQUESTED'),
    );
  });

  test('and other keys outlive a start from a mode', () => {
    const replaced = applyEdit(commented, {
      kind: 'replace',
      source: '# A mode\nstages:\n  - qa_write\n',
    });
    expect(replaced).toBe(
      lines(
        '# Our pipeline',
        'owner: "platform"',
        'stages:',
        '  # Planning',
        '',
        '  - qa_write',
        '# The end',
      ),
    );
  });

  test('are not touched by an edit that changes nothing', () => {
    expect(applyEdit(commented, set([1], 'max', 3))).toBe(commented);
  });
});

test.each([
  ['an empty file', '', add([0], 'pm'), 'stages:\n  - pm\n'],
  ['a file of comments', '# no stages yet\n', add([0], 'pm'), '# no stages yet\nstages:\n  - pm\n'],
  ['a bare key', 'stages: # soon\nname: x\n', add([0], 'pm'), 'stages: # soon\n  - pm\nname: x\n'],
  ['empty brackets', 'stages: [] # soon\n', add([0], 'pm'), 'stages: # soon\n  - pm\n'],
  [
    'BOM, CRLF and no last line end',
    '\uFEFFstages:\r\n  - a\r\n  - b',
    move([1], [0]),
    '\uFEFFstages:\r\n  - b\r\n  - a',
  ],
  [
    'document markers',
    '---\nstages:\n  - a\n...\n',
    add([1], 'b'),
    '---\nstages:\n  - a\n  - b\n...\n',
  ],
  ['blank lines', 'stages:\n  - a\n\n  - b\n\n  - c\n', remove([1]), 'stages:\n  - a\n\n  - c\n'],
  ['a name that reads as a number', 'stages: [a]\n', add([1], '12'), 'stages: [a, "12"]\n'],
  [
    'lists that are not set in',
    'stages:\n- a\n',
    add([1], { parallel: { stages: ['b'] } }),
    'stages:\n- a\n- parallel:\n    stages:\n    - b\n',
  ],
  [
    'an indent of four',
    'stages:\n    - a\n',
    add([1], { parallel: { stages: ['b'] } }),
    'stages:\n    - a\n    - parallel:\n          stages:\n              - b\n',
  ],
  ['a flow list', 'stages: [ a, "b" ] # all\n', move([1], [0]), 'stages: [ "b", a ] # all\n'],
  [
    'a loop for a flow list',
    'stages: [a]\n',
    add([1], newLoop),
    'stages: [a, { loop: { max: 3, until: APPROVED, stages: [] } }]\n',
  ],
  [
    'a tall flow list',
    'stages: [\n  a, # one\n  # two\n  b\n]\n',
    move([1], [0]),
    'stages: [\n  # two\n  b,\n  a # one\n]\n',
  ],
  [
    'a comment for a flow list',
    'stages:\n- a # one\n- parallel: {stages: [b]}\n',
    move([0], [1, 0]),
    'stages:\n- parallel: {stages: [\n      a, # one\n      b\n    ]}\n',
  ],
  [
    'a missing key',
    'stages:\n  - loop:\n      stages: [a]\n',
    set([0], 'max', 2),
    'stages:\n  - loop:\n      stages: [a]\n      max: 2\n',
  ],
  [
    'a key with no value',
    'stages:\n  - loop:\n      max: # how many?\n',
    set([0], 'max', 2),
    'stages:\n  - loop:\n      max: 2 # how many?\n',
  ],
  [
    'a missing list',
    'stages:\n  - loop: { max: 2 }\n',
    add([0, 0], 'a'),
    'stages:\n  - loop: { max: 2, stages: [a] }\n',
  ],
])('%s', (_name, before, edit, after) => {
  expect(applyEdit(before, edit)).toBe(after);
});

describe('anchors', () => {
  const anchored = lines(
    'x-n: &n 3',
    'stages:',
    '  - &r reviewer',
    '  - loop: &l { max: *n, stages: [a] }',
    '  - *r',
    '  - loop: *l',
  );

  test('stay through an edit that does not concern them', () => {
    expect(applyEdit(anchored, add([4], 'pm'))).toBe(`${anchored}  - pm\n`);
  });

  test('have their aliases written out when the anchor goes', () => {
    expect(applyEdit(anchored, remove([0]))).toBe(
      anchored.replace('  - &r reviewer\n', '').replace('*r', 'reviewer'),
    );
  });

  test('never carry an edit to a second block', () => {
    expect(applyEdit(anchored, add([1, 1], 'b'))).toBe(
      anchored.replace('[a]', '[a, b]').replace('*l', '{ max: 3, stages: [ a ] }'),
    );
    expect(applyEdit(anchored, set([3], 'max', 5))).toBe(
      anchored.replace('*l', '{ max: 5, stages: [ a ] }'),
    );
  });

  test('that are merged in are overridden, not changed', () => {
    const merged = lines(
      'x-loop: &l { max: 3, stages: [a] }',
      'stages:',
      '  - loop:',
      '      <<: *l',
    );
    expect(applyEdit(merged, set([0], 'max', 5))).toBe(`${merged}      max: 5\n`);
    expect(applyEdit(merged, add([0, 1], 'b'))).toBe(`${merged}      stages: [ a, b ]\n`);
  });
});

test.each(['stages: [a', 'jobs: {}\n', 'stages: 3\n'])(
  'a broken file is not edited: %j',
  (text) => {
    expect(() => applyEdit(text, add([0], 'pm'))).toThrow('cannot be edited');
  },
);

test('YAML that cannot be edited in place is refused', () => {
  expect(() => applyEdit('? stages\n: - a\n  - b\n', remove([0]))).toThrow('without rewriting');
});
