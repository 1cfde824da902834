import fc from 'fast-check';
import { replaceOnce } from '../../src/agents/tools/replace.ts';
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
