import { exhaustive } from '../support/slow.ts';
import { inTurn, team } from '../support/team.ts';
import { delivered, useWorld } from '../support/troupe.ts';

const world = useWorld();
const config = 'llm: { tools: text }\n';
const block = (code) => ({ text: `\`\`\`js\n${code}\n\`\`\`` });
const named = (path) => ({ text: JSON.stringify({ path }) });
const add = (operator) => `exports.add = (a, b) => a ${operator} b;`;
const addTest = `const { add } = require('./add.js');
require('node:test')('adds', () => require('node:assert').equal(add(2, 3), 5));`;

function run(script) {
  const cwd = world.repository({
    'config.yaml': config,
    'package.json': '{}',
    'add.js': 'exports.add = () => {};\n',
  });
  return world.run(team(script), {
    cwd,
    requirement: 'Finish add in add.js',
    args: ['--mode', 'quick'],
  });
}

exhaustive(test)(
  'a model that sends only code blocks is told its file, asked for the name, and gets to green',
  async () => {
    const { status, requests } = await run({
      qa_write: {
        text: `File: add.js\n${block(add('+')).text}\nFile: add.test.js\n${block(addTest).text}`,
      },
      senior_engineer: inTurn(block(add('-')), named('add.js')),
      test_fix: inTurn(block(add('+')), named('add.js')),
    });
    expect(status).toMatchObject({ outcome: 'green', usage: { calls: 5 } });
    expect(delivered(status, 'add.js')).toBe(add('+'));
    expect(
      requests.map(({ last, body }) => [
        /(Send only|Write the new) [\w.]+|Under which/.exec(last)[0],
        body.temperature,
      ]),
    ).toEqual([
      ['Send only add.test.mjs', 0.2],
      ['Write the new add.js', 0.2],
      ['Under which', 0.2],
      ['Write the new add.js', 0.6],
      ['Under which', 0.2],
    ]);
  },
);

exhaustive(test)(
  'once a repair has gained nothing, the model starts over from the file as the run found it',
  async () => {
    const send = (code) => ({ text: `File: add.js\n${block(code).text}` });
    const { status, requests } = await run({
      qa_write: { text: `File: add.test.js\n${block(addTest).text}` },
      senior_engineer: send(add('-')),
      test_fix: inTurn(send(add('-')), send(add('+'))),
    });
    const shown = requests
      .slice(2)
      .map(({ prompt }) =>
        [add('-'), 'exports.add = () => {}', addTest].map((text) => prompt.includes(text)),
      );
    expect(status.outcome).toBe('green');
    expect(shown).toEqual([
      [true, false, true],
      [false, true, true],
    ]);
  },
);

test('a model that never names its file pauses the run after three tries', async () => {
  const { exitCode, stderr, requests } = await run({ qa_write: block(addTest) });
  expect(exitCode).toBe(3);
  expect(requests).toHaveLength(6);
  expect(stderr).toContain('no path above it');
});
