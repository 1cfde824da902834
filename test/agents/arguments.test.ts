import fc from 'fast-check';
import { z } from 'zod';
import { parseArguments, ToolError } from '../../src/agents/tools/tool.ts';
import { writeFileTool } from '../../src/agents/tools/write-file.ts';
import { writeCommitMessage } from '../../src/engine/changes.ts';
import { outputSchemas, workSchemas } from '../../src/engine/output-schemas.ts';

test.each([
  ['a trailing comma', '{"path": "a", "content": "b",}', 'b'],
  ['single quotes', "{'path': 'a', 'content': 'b'}", 'b'],
  ['a raw line break', '{"path": "a", "content": "b\nc"}', 'b\nc'],
])('repairs %s', (_, text, content) => {
  expect(parseArguments(text, z.object({ path: z.string(), content: z.string() }))).toEqual({
    path: 'a',
    content,
  });
});

test('arguments that are truncated anywhere are never repaired into half a file', () => {
  fc.assert(
    fc.property(
      fc.string({ unit: fc.constantFrom(...'ab{}[]"\\\n,:') }),
      fc.nat(),
      (content, pick) => {
        const whole = JSON.stringify({ path: 'a', content });
        expect(() => writeFileTool.parse(whole.slice(0, pick % whole.length))).toThrow(ToolError);
      },
    ),
    { seed: 4, numRuns: 1000 },
  );
});

test.each([
  '',
  '{}',
  '{"findings": [',
  '{"verdict": "APPROVED"}',
  '{"findings": null}',
  '{"findings": [{"severity": "major", "text": "x"}]}',
])('a review of %j is no approval', (text) =>
  expect(() => parseArguments(text, outputSchemas.review)).toThrow(ToolError),
);

test('blocking findings survive the cap on findings', () => {
  const findings = [
    ...Array(40).fill({ severity: 'note', text: 'x' }),
    { severity: 'Blocking', text: 'y' },
  ];
  expect(parseArguments(JSON.stringify({ findings }), outputSchemas.review).findings[0]).toEqual({
    severity: 'blocking',
    text: 'y',
  });
});

test('reasoning is taken out of a document', () => {
  expect(
    parseArguments('{"document": "<think>hm</think>\\n# PRD"}', outputSchemas.document),
  ).toEqual({
    document: '# PRD',
  });
});

test('reasoning never reaches a commit message', () => {
  const { summary } = parseArguments(
    '{"summary": "<think>Is this all of it?</think>\\nAdd the paging code"}',
    workSchemas.code,
  );
  expect(writeCommitMessage(summary, 'Build main')).toBe('Add the paging code\n');
});

test.each([
  [
    'a cycle',
    [
      ['a', ['b']],
      ['b', ['a']],
    ],
    /cycle: a, b/,
  ],
  ['an unknown dependency', [['a', ['c']]], /'c', which is not a module/],
  [
    'a name used twice',
    [
      ['a', []],
      ['a', []],
    ],
    /Two modules are named 'a'/,
  ],
])('a design with %s is sent back', (_, list, message) => {
  const modules = list.map(([name, needs]) => ({
    name,
    files: [],
    depends_on: needs,
    tier: 'junior',
  }));
  expect(() =>
    parseArguments(JSON.stringify({ document: 'x', modules }), outputSchemas.design),
  ).toThrow(message);
});
