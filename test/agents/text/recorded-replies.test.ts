import { parseFiles } from '../../../src/agents/text/files.ts';
import { findJsonValues } from '../../../src/agents/text/json.ts';
import { parseReview } from '../../../src/agents/text/review.ts';
import { recorded } from '../../models/support.ts';

const { rows, describeRecorded } = recorded('llm-replies.jsonl');
const getRows = (kind) => rows.filter((row) => row.kind === kind);
const listPaths = (row) => [
  ...new Set(parseFiles(row.text, '').changes.map((change) => change.path)),
];
const approves = (row) =>
  parseReview(row.text)?.every((finding) => finding.severity !== 'blocking') ?? false;

function expectMostRight(sample, isRight) {
  const wrong = sample.filter((row) => !isRight(row)).map((row) => row.id);
  expect(sample.length).toBeGreaterThan(10);
  expect(wrong.length / sample.length > 0.05 ? wrong : []).toEqual([]);
}

describeRecorded('replies recorded from real models', () => {
  test('at least 95% of whole-file replies give their files', () => {
    expectMostRight(
      getRows('files').filter((row) => row.form === 'whole'),
      (row) => String(listPaths(row).sort()) === String(row.expect.toSorted()),
    );
  });

  test('no file goes to a wrong path', () => {
    expect(
      getRows('files').flatMap((row) =>
        listPaths(row).filter((path) => !row.expect.includes(path)),
      ),
    ).toEqual([]);
  });

  test('no fence, patch marker or diff line is saved as content', () => {
    const contents = getRows('files')
      .flatMap((row) => parseFiles(row.text, '').changes)
      .map((change) => change.content ?? change.new);
    expect(contents.filter((content) => /^(```|<{7}|={7}|@@|\+|\d+ [+-] )/m.test(content))).toEqual(
      [],
    );
  });

  test('at least 95% of JSON replies give their keys', () => {
    expectMostRight(
      getRows('json'),
      (row) =>
        String(Object.keys([findJsonValues(row.text)[0]?.value].flat()[0] ?? {})) ===
        String(row.expect),
    );
  });

  test('no review that asks for changes or is unclear is an approval', () => {
    expect(getRows('review').filter((row) => row.expect !== 'approve' && approves(row))).toEqual(
      [],
    );
  });

  test('clear approvals are read as such', () => {
    expectMostRight(
      getRows('review').filter((row) => row.expect === 'approve'),
      approves,
    );
  });
});
