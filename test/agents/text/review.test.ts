import fc from 'fast-check';
import { findJsonValues } from '../../../src/agents/text/json.ts';
import { parseReview } from '../../../src/agents/text/review.ts';

const getVerdict = (text) => {
  const findings = parseReview(text);
  return findings
    ? findings.some(({ severity }) => severity === 'blocking')
      ? 'changes'
      : 'approve'
    : 'unclear';
};

test.each([
  ['{"findings": []}', 'approve'],
  [
    'Here is my review:\n```json\n{findings: [{severity: "note", text: "Rename x"},]}\n```',
    'approve',
  ],
  ['It does the job.\n\n**Verdict:** APPROVED', 'approve'],
  ['{"findings": [{"severity": "critical", "text": "It crashes"}]}', 'changes'],
  ['[{"severity": "blocking", "text": "It crashes"}]', 'changes'],
  ['{"findings": ["It crashes"]}', 'changes'],
  ['{"findings": [], "verdict": "NEEDS_REVISION"}', 'changes'],
  ['Not {"findings": []} but {"findings": [{"severity": "blocking", "text": "x"}]}', 'changes'],
  ['NOT APPROVED', 'changes'],
  ['This is not\nAPPROVED', 'changes'],
  ['Hmm, hard to say', 'unclear'],
  ['', 'unclear'],
  ['{}', 'unclear'],
  ['{"findings": [', 'unclear'],
  ['{"findings": null}', 'unclear'],
  ['{"findings": [], "approved": false}', 'unclear'],
  ['{"findings": [], "error": "I could not see the code"}', 'unclear'],
  ['{"verdict": "APPROVED"} {"findings": [{"severity": "blocking", "text": "It cra', 'unclear'],
  ['Were it right I would say {"findings": []}, but it crashes.', 'unclear'],
  ['LGTM, except that it crashes', 'unclear'],
  ['APPROVED?', 'unclear'],
  ['Once the crash is fixed:\nLGTM', 'unclear'],
])('%j is %s', (text, verdict) => {
  expect(getVerdict(text)).toBe(verdict);
});

test('no beginning of a blocking review is an approval', () => {
  const findings = fc.array(
    fc.record({ severity: fc.constantFrom('note', 'blocking'), text: fc.string() }),
    { maxLength: 2 },
  );
  fc.assert(
    fc.property(findings, (others) => {
      const text = JSON.stringify(
        { findings: [...others, { severity: 'blocking', text: 'x' }] },
        null,
        1,
      );
      for (let length = 0; length <= text.length; length++)
        expect(getVerdict(text.slice(0, length))).not.toBe('approve');
    }),
    { seed: 3, numRuns: 30 },
  );
});

test('a JSON object is found whole amid prose', () => {
  const object = fc.dictionary(fc.string(), fc.jsonValue(), { minKeys: 1 });
  fc.assert(
    fc.property(
      object,
      fc.constantFrom('', "Here's [my] {answer}:\n```json\n", '[CONTENT]\n'),
      (value, before) => {
        const json = JSON.stringify(value);
        expect(
          findJsonValues(`${before}${json}\nThat's all }`).map(({ source }) => source),
        ).toEqual([json]);
      },
    ),
    { seed: 4, numRuns: 300 },
  );
});

test('no text makes the reader throw', () => {
  const scrap = fc.constantFrom(
    '{',
    '}',
    '[',
    ']',
    '"',
    "'",
    '\\',
    ':',
    ',',
    'findings',
    '"findings":',
    'null',
    '\n',
    'severity',
  );
  fc.assert(
    fc.property(fc.array(scrap, { maxLength: 30, size: 'max' }), (scraps) => {
      expect(['approve', 'changes', 'unclear']).toContain(getVerdict(scraps.join('')));
    }),
    { seed: 5, numRuns: 3000 },
  );
});
