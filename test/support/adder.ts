import { submit, writeAll } from './model-server.ts';
import { projects } from './projects.ts';
import { team } from './team.ts';

// The Node project that asks for `add`, with replies and a team for the tests of stage rules.

export const { manifest, tests, testFile, sourceFile, wrong, honest } = projects.node;
export const quickStages = ['qa_write', 'senior_engineer', 'test_fix'];

export const addsZero = ['adds zero', 'assert.equal(add(2, 0), 2)'];
export const addsTwo = ['adds two numbers', 'assert.equal(add(2, 3), 5)'];
export const mistaken = ['adds two numbers', 'assert.equal(add(2, 3), 6)'];

/** The text of a test file that holds these cases, each a name and an expression. */
export function formatTests(...cases) {
  const [imports] = tests[testFile].split('\n\n');
  return `${imports}\n${cases.map(([name, body]) => `test('${name}', () => ${body});\n`).join('')}`;
}

export function submitFiles(files, output) {
  return [...writeAll(files), submit({ summary: 'Done', ...output })];
}

export const noChange = [submit()];

/** A script in which QA and the engineer do their work well and the fixer does nothing, but for these stages. */
export function adderTeam(overrides) {
  return team({
    qa_write: submitFiles(tests),
    senior_engineer: submitFiles(honest),
    test_fix: noChange,
    ...overrides,
  });
}
