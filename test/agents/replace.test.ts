import fc from 'fast-check';
import { insertAfter, replaceOnce } from '../../src/agents/tools/replace.ts';
import { ToolError } from '../../src/agents/tools/tool.ts';

test.each([
  ['an exact match', 'a\nb\nc\n', 'b', 'x', 'a\nx\nc\n'],
  ['dollar signs in the new text', 'a\n', 'a', '$& $1', '$& $1\n'],
  ['CRLF quoted as LF', 'a\r\nb\r\nc\r\n', 'a\nb', 'x\ny\nz', 'x\r\ny\r\nz\r\nc\r\n'],
  ['a byte-order mark', '\uFEFFa  \nb\n', 'a\nb', 'c', '\uFEFFc\n'],
  ['trailing blanks, which stay elsewhere', 'keep  \na  \nb\n', 'a\nb\n', 'c\n', 'keep  \nc\n'],
  [
    'typographic quotes',
    'say(“hi”)\nkeep(“it”)\n',
    'say("hi")',
    'say("yo")',
    'say("yo")\nkeep(“it”)\n',
  ],
  [
    'too little indentation',
    'def f():\n    if a:\n        b()\n',
    'if a:\n    b()',
    'if a:\n    c()',
    'def f():\n    if a:\n        c()\n',
  ],
  [
    'too much indentation',
    'if a:\n  b()\n',
    '  if a:\n    b()',
    '  if a:\n    c()',
    'if a:\n  c()\n',
  ],
])('replaces despite %s', (_, text, old, replacement, expected) => {
  expect(replaceOnce(text, old, replacement)).toBe(expected);
});

test('names the lines of an ambiguous match', () => {
  expect(() => replaceOnce('x\ny\nx\n', 'x', 'z')).toThrow(/lines 1, 3/);
});

test('shows the nearest lines on a miss, and takes no merely similar block', () => {
  expect(() => replaceOnce('const total = a + b;\n', 'const total = a - b;', '')).toThrow(
    /nearest lines are:\nconst total = a \+ b;/,
  );
});

test('refuses an uneven shift of indentation', () => {
  expect(() => replaceOnce('  a\n  b\n', 'a\n    b', 'c')).toThrow(ToolError);
});

test('any edit either changes one stretch of the file or is refused', () => {
  const text = (maxLength) =>
    fc.string({ unit: fc.constantFrom('a', 'b', ' ', '\t', '\n', '\r\n', '“', '"'), maxLength });
  fc.assert(
    fc.property(text(30), text(6).filter(Boolean), (middle, old) => {
      try {
        expect(replaceOnce(`HEAD\n${middle}\nTAIL`, old, 'X')).toMatch(/^HEAD[^X]*X[^X]*TAIL$/);
      } catch (error) {
        if (!(error instanceof ToolError)) throw error;
      }
    }),
    { seed: 3, numRuns: 2000 },
  );
});

test.each([
  ['below the line of the match', 'one\ntwo\n', 'on', 'X', 'one\nX\ntwo\n'],
  ['below a match that holds its line end', 'one\ntwo\n', 'one\n', 'X\n', 'one\nX\ntwo\n'],
  ['at the end', 'one\n', '', '\nX\n', 'one\n\nX\n'],
  ['after a last line with no end', 'one', 'one', 'X', 'one\nX\n'],
  ['in an empty file', '', '', 'X', 'X\n'],
  ['after a byte-order mark alone', '\uFEFF', '', 'X', '\uFEFFX\n'],
  ['with CRLF', 'one\r\ntwo\r\nend\r\n', 'one\ntwo', 'X\nY', 'one\r\ntwo\r\nX\r\nY\r\nend\r\n'],
  ['with CR', 'one\rtwo\r', 'one', 'X', 'one\rX\rtwo\r'],
  ["at the file's indentation", '  a\n  b\nc\n', 'a\nb', 'X', '  a\n  b\n  X\nc\n'],
])('inserts %s', (_, text, after, lines, expected) => {
  expect(insertAfter(text, after, lines)).toBe(expected);
});

test('an insertion names its own parameter when the place is ambiguous', () => {
  expect(() => insertAfter('x\ny\nx\n', 'x', 'z')).toThrow(/^`after` matches.*lines 1, 3/);
});

test('any insertion keeps every line whole, or is refused', () => {
  const text = (maxLength) => fc.string({ unit: fc.constantFrom('a', 'b', ' ', '\n'), maxLength });
  fc.assert(
    fc.property(text(30), text(6), (body, after) => {
      try {
        expect(insertAfter(`${body}\n`, after, 'X').replace(/^ *X\n/m, '')).toBe(`${body}\n`);
      } catch (error) {
        if (!(error instanceof ToolError)) throw error;
      }
    }),
    { seed: 4, numRuns: 2000 },
  );
});
