import { listFindings, splitResult } from '../../../src/web/dashboard/ui/state/feed.ts';

test.each([
  ['run', '3 failing\n[Exit code 3]', { output: '3 failing\n', exitCode: 3 }],
  ['run', '[Exit code 0]\n[Exit code 1]', { output: '[Exit code 0]\n', exitCode: 1 }],
  ['run', 'a\n[Exit code 0] [Commands can read more of it in b]', { output: 'a\n', exitCode: 0 }],
  [
    'run',
    '[Exit code 0]\n[Timed out after 9 s]',
    { output: '[Exit code 0]\n[Timed out after 9 s]' },
  ],
  ['read_file', '[Exit code 0]', { output: '[Exit code 0]' }],
])('the result of %s, %j, is split', (name, result, expected) => {
  expect(splitResult({ name, result })).toEqual(expected);
});

test("a reviewer's findings are listed", () => {
  const findings = [{ severity: 'note', text: 'Rename it' }];
  const args = { findings: JSON.stringify(findings) };
  expect(listFindings({ name: 'submit', args })).toEqual(findings);
});

test.each(['None', '{}', '[null]', '[{"severity":"note","text":{}}]'])(
  'findings written as %s are not',
  (findings) => expect(listFindings({ name: 'submit', args: { findings } })).toEqual([]),
);
