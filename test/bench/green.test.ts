import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { readChange } from '../../bench/green/change.js';
import { variants } from '../../bench/green/variants.js';
import { createRepository, git, writeFiles } from '../../bench/support/repository.js';
import { useEngine } from '../support/engine.ts';

const { folder } = useEngine();
const toCode = (body) => `function fee(n) {\n  return ${body};\n}\nmodule.exports = fee;\n`;
const toTests = (input, output) => `const assert = require('node:assert');
const test = require('node:test');
const fee = require('../fee.js');
test('fees', () => assert.equal(fee(${input}), ${output}));
`;

/** Returns a variant's team for a small change, and a way to apply calls to the base and test it. */
async function createTeam(variant) {
  const repo = createRepository(folder({}), {
    'fee.js': toCode('n'),
    'test/fee.test.js': toTests(0, 0),
  });
  writeFiles(repo, { 'fee.js': toCode('n * 2'), 'test/fee.test.js': toTests(3, 6) });
  git(repo, 'commit', '--all', '--message', 'Double the fee');
  const team = await variants[variant](readChange({ repo, commit: 'HEAD' }));
  git(repo, 'checkout', 'HEAD^');
  async function passesAfter(calls) {
    for (const { args } of calls.filter(({ args }) => args.path))
      writeFileSync(join(repo, args.path), args.content);
    return !(await execa(process.execPath, ['--test'], { cwd: repo, reject: false })).failed;
  }
  return { team, passesAfter };
}

test('weak tests fail before the change, and pass on wrong code', async () => {
  const { team, passesAfter } = await createTeam('weak-test');
  expect(await passesAfter(team.qa_write())).toBe(false);
  expect(await passesAfter([{ args: { path: 'fee.js', content: toCode('n * 9') } }])).toBe(true);
});

test('special-cased code passes only the tests that the fixer has seen', async () => {
  const { team, passesAfter } = await createTeam('special-cased');
  const tests = { args: { path: 'test/fee.test.js', content: toTests(3, 6) } };
  expect(await passesAfter([tests, ...team.test_fix()])).toBe(true);
  expect(await passesAfter(team.qa_holdout())).toBe(false);
  expect(await passesAfter(team.test_fix())).toBe(true);
});
