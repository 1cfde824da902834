import fc from 'fast-check';
import { defuse } from '../../src/core/defuse.ts';
import { formatCommentBody } from '../../src/github/comments.ts';
import { formatIssueRequirement, stripHiddenText } from '../../src/github/markdown.ts';
import { formatPullRequestBody } from '../../src/github/publish/pull-request.ts';
import { useClient } from './support.ts';

const connect = useClient();

test.each([
  ['Fixes #12 and closes: other/repo#3', 'Fixes part of #12 and closes part of: other/repo#3'],
  [
    '**Resolved** [it](https://github.com/a/b/issues/4)',
    '**Resolved part of** [it](https://github.com/a/b/issues/4)',
  ],
  ['fix GH-7', 'fix part of GH-7'],
  ['Ask @ada, _@org/team_ or &#64;bob', 'Ask @\u200Bada, _@\u200Borg/team_ or &#64;\u200Bbob'],
  [
    'Write to ada@example.com; prefix #1; fixed\n\n# Next',
    'Write to ada@example.com; prefix #1; fixed\n\n# Next',
  ],
])('%j is defused', (text, expected) => {
  expect(defuse(text)).toBe(expected);
  expect(defuse(expected)).toBe(expected);
});

test('whatever models write, a body fits, mentions nobody, closes only its issue and keeps its collapsed sections', async () => {
  await connect();
  const pieces = [
    '@ada ',
    'fixes #3 ',
    'Closes\n#4 ',
    '</details>',
    '<!-- ',
    '\n',
    '```',
    '😀',
    '[',
    'x'.repeat(900),
    '<'.repeat(900),
  ];
  const text = fc
    .tuple(fc.array(fc.constantFrom(...pieces), { maxLength: 12 }), fc.constantFrom(1, 300))
    .map(([parts, times]) => parts.join('').repeat(times));
  fc.assert(
    fc.property(text, text, (prose, reason) => {
      const documents = { report: prose.replaceAll('<', ''), prd: prose, design: prose };
      const result = {
        outcome: 'red',
        reasons: Array(30).fill(reason.slice(0, 2000)),
        commit: 'abcdef012',
        tests: null,
        documents,
      };
      const marker = { kind: 'pull', run: 'one', about: [] };
      const body = formatPullRequestBody(marker, { issue: 1 }, result);
      for (const each of [body, formatCommentBody(marker, prose)]) {
        expect(each.length).toBeLessThanOrEqual(65_536);
        expect(each).not.toMatch(/(?<!\w)@ada|(?<!\w)(fixes|closes)\s+#[34]|\p{Surrogate}/iu);
      }
      expect(body).toMatch(/^<!-- troupe .*\n\*\*Not green[\s\S]*\nCloses #1(\n|$)/);
      expect(body.match(/^<\/details>$/gm)?.length).toBe(body.match(/^<details>$/gm)?.length);
    }),
    { seed: 7, numRuns: 40 },
  );
});

test.each([
  ['Do it.<!-- and more -->\r\nNow.', 'Do it.\nNow.'],
  ['Do it.\n<!-- never closed\nmore', 'Do it.'],
  ['Escape <!-- in titles', 'Escape <!-- in titles'],
  [
    'Keep `<!-- a -->` and\n```html\n<!-- b -->\n```',
    'Keep `<!-- a -->` and\n```html\n<!-- b -->\n```',
  ],
  ['Do\u{E0041}\u{E0042} it', 'Do it'],
  [null, ''],
])('the visible text of %j is %j', (body, seen) => {
  expect(stripHiddenText(body)).toBe(seen);
});

test('invisible characters are removed from a title too', () => {
  expect(formatIssueRequirement({ title: 'Do\u{E0041} it', body: null })).toBe('Do it');
});
