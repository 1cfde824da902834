import fc from 'fast-check';
import { formatProblem } from '../../src/pipeline/problem.ts';
import { compile, loop } from './support.ts';

const clean = `stages:
  - qa_write
  - senior_engineer
  - loop:
      max: 3
      until: CHANGES REQUESTED
      stages:
        - reviewer
  - summariser
`;

test.each([
  ['CRLF', clean.replaceAll('\n', '\r\n')],
  ['a byte-order mark', `\uFEFF${clean}`],
  ['document markers', `---\n${clean}...\n`],
  ['a closing ---', `---\n${clean}---\n`],
  ['comments in another script', clean.replaceAll('\n', ' # 説明\n')],
  ['trailing blanks', clean.replaceAll('\n', ' \t\n\n')],
  ['a quoted number', clean.replace('3', '"3"')],
  [
    'other spellings of stages',
    clean.replace('qa_write', 'QA-Write').replace('r_e', 'r E').replace('iser', 'izer'),
  ],
  ['another spelling of a verdict', clean.replace('CHANGES REQUESTED', 'changes_requested')],
  ['an invisible character in a name', clean.replace('qa_write', 'qa_write\u200B')],
  ['a number with a zero in front', clean.replace('3', '03')],
  [
    'flow style',
    '{stages: [qa_write, senior_engineer, {loop: {max: 3, until: CHANGES REQUESTED, stages: [reviewer]}}, summariser]}',
  ],
  [
    'anchors and merges',
    `base: &base { max: 3, stages: [x] }\nwho: &who reviewer\n${clean.replace('max: 3', '<<: *base').replace('- reviewer', '- *who')}`,
  ],
])('%s makes no difference', (_name, text) => {
  expect(compile(text)).toEqual({ steps: compile(clean).steps, problems: [], warnings: [] });
});

const firstProblem = (pipeline) => formatProblem(compile(pipeline).problems[0]);

test.each([
  ['stages:\n  - pm\n\t- architect\n', /^pipeline.yaml:3:1 .*tab/],
  ['stages:\n\u00a0\u00a0- pm\n', /^pipeline.yaml:2:1 .*no-break spaces/],
  [
    clean.replace('max: 3', 'max: 3\n      max: 4'),
    /^pipeline.yaml:6:7 Duplicate key 'max', first given on line 5/,
  ],
  [clean.replace('max: 3', 'max:\u00a03'), /^pipeline.yaml:5:1 .*no-break spaces/],
  ['stages:\n\u3000- pm\n', /^pipeline.yaml:2:1 .*or wide ones/],
  ['stages:\n  - loop: { <<: 3 }\n', /^pipeline.yaml:2:13 A '<<' needs a group of keys/],
  ['```yaml\nstages: [pm]\n```\n', /^pipeline.yaml:1:1 .*Markdown fence/],
  [
    'stages:\n<<<<<<< HEAD\n  - pm\n=======\n>>>>>>> other\n',
    /^pipeline.yaml:2:1 A merge conflict/,
  ],
  ['', /^pipeline.yaml:1:1 The file is empty/],
  ['# nothing yet\n', /^pipeline.yaml:1:1 The file is empty/],
  ['stages: [pm]\n---\nstages: [pm]\n', /^pipeline.yaml:2:1 A second YAML document/],
  ['stages: *none', /^pipeline.yaml:1:9 '\*none' names no earlier anchor/],
  ['\uFEFF# one\r\nstages:\r\n  - pn\r\n', /^pipeline.yaml:3:5 Unknown stage 'pn'/],
  ['x-steps: &s\n  - pn\nstages: *s\n', /^pipeline.yaml:2:5 Unknown stage 'pn'/],
  ['stages: ["\\e[2Jpm"]', /Unknown stage '\uFFFD\[2Jpm'/],
])('%j gets its line and cause', (text, message) => {
  expect(firstProblem(text)).toMatch(message);
});

describe('limits', () => {
  const nested = (depth, max) => (depth === 0 ? 'test_fix' : loop([nested(depth - 1, max)], max));
  const doubling = Array.from(
    { length: 40 },
    (_, level) => `a${level + 1}: &a${level + 1} [*a${level}, *a${level}]\n`,
  ).join('');

  test.each([
    ['2,000 stages', Array(2000).fill('pm')],
    ['100 rounds of 10', [loop([loop(['senior_engineer', 'test_fix', 'reviewer'], 10)], 100)]],
    ['a loop for each of 2,000 stages', Array(2000).fill(loop(['test_fix'], 2))],
    ['commas in a comment', `# ${'a,'.repeat(120_000)}\nstages: [pm]`],
    ['10 levels', [nested(10, 2)]],
    [
      'a loop used 300 times by alias',
      `stages:\n  - &l {loop: {max: 2, until: APPROVED, stages: [test_fix]}}\n${'  - *l\n'.repeat(300)}`,
    ],
  ])('allow %s', (_name, pipeline) => {
    expect(compile(pipeline).problems).toEqual([]);
  });

  test.each([
    ['2,000 stages', Array(2001).fill('pm')],
    ['10,000 stage runs', [nested(3, 100)]],
    ['10 deep', [nested(11, 1)]],
    ['256 KB', `#${' '.repeat(256 * 1024)}`],
    ['50,000 values', `stages: [${'a,'.repeat(120_000)}]`],
    ['1,000 aliases', `stages: [&a pm${', *a'.repeat(1001)}]`],
    ['256 KB of text', `a0: &a0 [pm]\n${doubling}stages: *a40`],
    ['256 KB of text', `a0: &a0 []\n${doubling}stages: [pm]`],
    [
      '256 KB of text',
      `a: &a [${'{ loop: 1 }, '.repeat(300)}]\nstages:\n${'- parallel: { stages: *a }\n'.repeat(900)}`,
    ],
    ['256 KB of text', `a: &a ${'x'.repeat(100_000)}\nstages: [*a, *a, *a]`],
    ['500 keys', Array.from({ length: 501 }, (_, index) => `k${index}: 1\n`).join('')],
    ['nested too deeply', `stages: ${'['.repeat(5000)}${']'.repeat(5000)}`],
    ['inside its own anchor', 'stages: &s [{ parallel: { stages: *s } }]'],
  ])('refuse with "%s"', (message, pipeline) => {
    expect(firstProblem(pipeline)).toContain(message);
  });
});

test('a damaged file gives either steps or problems with positions, and never an exception', () => {
  const insertion = fc.constantFrom(
    '',
    '\t',
    '\n',
    ' ',
    ':',
    '- ',
    '[',
    '{',
    '"',
    '&a ',
    '*a',
    '<<: ',
    '!!set ',
    '? ',
    '|',
    '#',
    '\0',
    '__proto__: ',
  );
  const edits = fc.array(fc.tuple(fc.nat(clean.length), fc.nat(12), insertion), {
    minLength: 1,
    maxLength: 4,
  });
  const holds = fc.property(edits, (changes) => {
    const text = changes.reduce(
      (damaged, [at, cut, put]) => damaged.slice(0, at) + put + damaged.slice(at + cut),
      clean,
    );
    const { steps, problems } = compile(text);
    expect(steps === undefined).toBe(problems.length > 0);
    for (const problem of problems)
      expect(formatProblem(problem)).toMatch(/^pipeline.yaml:[1-9]\d*:[1-9]\d* \S/);
  });
  fc.assert(holds, { seed: 9, numRuns: 500 });
});
