import { formatColumns } from '../../../src/cli/view/terminal.ts';

const rows = [['qa'], ['  senior_engineer', 'Builds the remaining modules side by side']];

test.each([
  [Infinity, ['qa', '  senior_engineer  Builds the remaining modules side by side']],
  [
    50,
    ['qa', '  senior_engineer  Builds the remaining modules', '                   side by side'],
  ],
  [40, ['qa', '  senior_engineer', '    Builds the remaining modules side by', '    side']],
])('in %d columns', (width, lines) => {
  expect(formatColumns(rows, width).split('\n')).toEqual(lines);
});
