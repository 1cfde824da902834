import { join } from 'node:path';
import {
  addsTwo,
  addsZero,
  adderTeam,
  formatTests,
  honest,
  manifest,
  quickStages,
  sourceFile,
  submitFiles,
  testFile,
} from '../support/adder.ts';
import { useEngine } from '../support/engine.ts';
import { exhaustive, slow } from '../support/slow.ts';
import { writeFiles } from '../support/troupe.ts';

const { run, home, folder } = useEngine();
// With no sandbox, a test can count its runs in a file, and so be flaky in the same way each time.
beforeAll(() => writeFiles(home, { 'config.yaml': 'sandbox: { mode: none }\n' }));

/** A file with one test, whose nth run passes if the expression `passes` holds. */
function formatFlakyTest(passes, imports = '') {
  const counter = JSON.stringify(join(folder({}), 'runs'));
  return `import assert from 'node:assert/strict';
import { appendFileSync, existsSync, statSync } from 'node:fs';
import { test } from 'node:test';
${imports}
test('now and then', () => {
  appendFileSync(${counter}, '.');
  const [n, isChanged] = [statSync(${counter}).size, existsSync('${sourceFile}')];
  assert.ok(${passes});
});
`;
}
const name = "The test 'test/old.test.js::now and then'";
const withOldTest = (passes) => ({
  stages: quickStages,
  files: { ...manifest, 'test/old.test.js': formatFlakyTest(passes) },
});

describe('flaky tests', () => {
  slow(test)(
    'a test that passes once after a repair is run again, and the run is red',
    async () => {
      const flaky = formatFlakyTest('n === 3', `import '../${sourceFile}';`);
      const team = adderTeam({
        qa_write: submitFiles({ [testFile]: flaky }),
        test_fix: submitFiles({ [sourceFile]: `// Again\n${honest[sourceFile]}` }),
      });
      const result = await run(team, { stages: quickStages, files: manifest });
      expect(result.reasons[0]).toBe(
        `The test '${testFile}::now and then' is flaky: it passes and fails on the same code`,
      );
    },
  );

  test('one that fails on the base and then passes is named, and holds nothing up', async () => {
    const result = await run(adderTeam(), withOldTest('n % 3 !== 1'));
    expect(result.outcome).toBe('green');
    expect(result.asked('test_fix')).toEqual([]);
    expect(result.state.warnings).toEqual([expect.stringContaining(`${name} is flaky`)]);
  });

  exhaustive(test)('one failure of an old test pays for no repair', async () => {
    const result = await run(adderTeam(), withOldTest('n !== 2'));
    expect(result.outcome).toBe('green');
    expect(result.asked('test_fix')).toEqual([]);
    expect(result.state.warnings).toEqual([expect.stringContaining(`${name} may be flaky`)]);
  });

  slow(test)('an old test that is flaky with and without the change holds nothing up', async () => {
    const result = await run(adderTeam(), withOldTest('n % 2 === 1'));
    expect(result.outcome).toBe('green');
    expect(result.asked('test_fix')).toEqual([]);
  });

  slow(test)('an old test that the change made flaky is red', async () => {
    const result = await run(adderTeam(), withOldTest('!isChanged || n % 2 === 1'));
    expect(result.reasons[0]).toContain(`${name} is flaky`);
  });
});

describe('old tests', () => {
  const files = { ...manifest, ...honest, [testFile]: formatTests(addsZero, addsTwo) };
  const subtracts = formatTests(addsZero, ['adds two numbers', 'assert.equal(add(2, 3), -1)']);
  const changed = `${testFile}::adds two numbers`;
  const subtract = submitFiles({ [sourceFile]: 'export const add = (a, b) => a - b;\n' });
  const createTeam = (output, others) =>
    adderTeam({
      ...others,
      qa_write: submitFiles({ [testFile]: subtracts }, output),
      senior_engineer: subtract,
    });

  slow(test)(
    'one that fails as it was, with no reason and no approval, makes the run red',
    async () => {
      const result = await run(createTeam(), { stages: quickStages, files });
      expect(result.reasons).toEqual([
        `The test '${changed}' was changed with no reason given, and as it was it now fails`,
      ]);
    },
  );

  slow(test)("the reviewer's approval does not stand for QA's reason", async () => {
    const result = await run(createTeam(), { stages: [...quickStages, 'reviewer'], files });
    expect(result.outcome).toBe('red');
  });

  const explained = { changed_tests: [{ test: 'adds two numbers', reason: 'It must subtract.' }] };
  exhaustive(test)('one that the reviewer never saw makes the run red', async () => {
    const team = createTeam(explained, {
      junior_engineer: submitFiles({ 'README.md': 'It adds.\n' }),
      test_fix: subtract,
    });
    const result = await run(team, {
      stages: ['junior_engineer', 'reviewer', ...quickStages],
      files,
    });
    expect(result.reasons).toEqual([expect.stringContaining("without the reviewer's approval")]);
  });

  slow(test)("the reviewer sees QA's reason, and the closing lines name the test", async () => {
    const team = createTeam(explained);
    const result = await run(team, { stages: [...quickStages, 'reviewer'], files });
    expect(result.outcome).toBe('green');
    expect(JSON.stringify(result.asked('reviewer'))).toContain(`${changed}: It must subtract.`);
    expect(result.state.warnings).toEqual([
      `Behaviour changed: the test '${changed}', as it was, now fails. The reviewer approved. The reason given: "It must subtract."`,
    ]);
  });
});
