import {
  delta,
  request,
  say,
  sendJson,
  textContext,
  tool,
  toolSays,
  useCleanEnvironment,
  userSays,
  useServers,
  writeEvents,
} from '../../models/support.ts';

const serve = useServers();
useCleanEnvironment();

const string = { type: 'string' };
const listOf = (properties) => ({ type: 'array', items: { type: 'object', properties } });
const writeFile = tool('write_file', { path: string, content: string });
const roles = {
  engineer: [writeFile, tool('submit', { summary: string, dispute: {} }, ['summary'])],
  tester: [writeFile, tool('submit', { summary: string, retired_tests: {} }, ['summary'])],
  pm: [tool('submit', { document: string, question: string }, [])],
  architect: [tool('submit', { document: string, modules: listOf({ name: string }) })],
  tiers: [
    tool('submit', { modules: listOf({ name: string, tier: { enum: ['junior', 'senior'] } }) }),
  ],
  reviewer: [tool('submit', { findings: listOf({ text: string }) })],
  smoke: [writeFile, tool('submit', { summary: string, command: string })],
};
const file = 'File: a.py\n```python\nx = 1\n```';
const written = [
  ['write_file', { path: 'a.py', content: 'x = 1\n' }],
  ['submit', { summary: 'Write a.py' }],
];
const getCalls = (reply) =>
  reply.message.calls.map((call) => [call.name, JSON.parse(call.arguments)]);
const task = request().messages;
const nudge = userSays('Call `submit`.');
const toolCall = (response) =>
  writeEvents(response, [
    delta({ tool_calls: [{ id: 'a', function: { name: 'submit' } }] }, 'stop'),
  ]).end();

async function openTextModel(role, ...replies) {
  const server = await serve((response, count) =>
    say(response, replies[count - 1] ?? replies.at(-1)),
  );
  const context = textContext();
  const model = server.open('lab/m', {}, { tools: 'text' }, context);
  async function ask(messages = task, given = {}) {
    Object.assign(context, textContext(given));
    const reply = await model.complete(request({ tools: roles[role], messages }));
    return reply.message.raw.items.isHalf ? ask([...messages, reply.message], given) : reply;
  }
  return { ask, sent: (index) => server.requests.at(index).body };
}

test.each([
  ['engineer', [file], written],
  ['engineer', ['```python\nx = 1\n```', '{"path": "a.py"}'], written],
  ['engineer', ['```python\nx = 1\n```'], []],
  ['engineer', ['```python\nx = 1\n```', '{"path": "../a.py"}'], []],
  ['engineer', ['```\na.py\n```\n```python\nx = 1\n```'], written],
  ['engineer', ['READ: src/a.py'], [['read_file', { path: 'src/a.py' }]]],
  [
    'engineer',
    ['NO CHANGES: the test is right'],
    [['submit', { summary: 'NO CHANGES: the test is right' }]],
  ],
  [
    'engineer',
    ['DISPUTE: test_add - 2 + 2 is 4'],
    [
      [
        'submit',
        { summary: 'Dispute test_add', dispute: { test: 'test_add', reason: '2 + 2 is 4' } },
      ],
    ],
  ],
  ['engineer', ['I have done it.'], []],
  ['pm', ['```markdown\n# PRD\n```'], [['submit', { document: '# PRD' }]]],
  ['pm', ['{"document": "# PRD"}'], [['submit', { document: '# PRD' }]]],
  ['pm', [' '], []],
  [
    'architect',
    ['# Design', '{"modules": [{"name": "a"}]}'],
    [['submit', { document: '# Design', modules: [{ name: 'a' }] }]],
  ],
  [
    'architect',
    [
      '# Design',
      '{"modules": [{"name": "a", "depends_on": ["a", "a.py", "typing", "b"]}, {"name": "b"}]}',
    ],
    [
      [
        'submit',
        { document: '# Design', modules: [{ name: 'a', depends_on: ['b'] }, { name: 'b' }] },
      ],
    ],
  ],
  [
    'tiers',
    ['Sure: [{"name": "a", "tier": "junior"}]'],
    [['submit', { modules: [{ name: 'a', tier: 'junior' }] }]],
  ],
  ['reviewer', ['{"findings": []}'], [['submit', { findings: [] }]]],
  ['reviewer', ['{"verdict": "approved", "findings": []}'], [['submit', { findings: [] }]]],
  [
    'reviewer',
    ['{"verdict": "approved", "findings": ["It crashes"]}'],
    [['submit', { findings: [{ severity: 'blocking', text: 'It crashes' }] }]],
  ],
  ['reviewer', ['Hmm, hard to say'], []],
  [
    'smoke',
    ['{"summary": "Runs it", "command": "node a.js"}'],
    [['submit', { summary: 'Runs it', command: 'node a.js' }]],
  ],
])('the %s who replies %j makes these calls', async (role, replies, calls) => {
  const { ask } = await openTextModel(role, ...replies);
  expect(getCalls(await ask())).toEqual(calls);
});

test("every role's request begins alike and ends in the role, with a schema only for JSON", async () => {
  const [engineer, reviewer] = [
    await openTextModel('engineer', file),
    await openTextModel('reviewer', 'LGTM'),
  ];
  await Promise.all([engineer.ask(), reviewer.ask()]);
  const prompt = expect.stringMatching(/^Add two numbers\.\n\nBe brief\.\n\n.*File:/s);
  expect(engineer.sent(0).messages).toEqual([
    reviewer.sent(0).messages[0],
    { role: 'user', content: prompt },
  ]);
  expect(Object.keys(engineer.sent(0))).toEqual([
    'model',
    'stream',
    'stream_options',
    'messages',
    'temperature',
  ]);
  expect(reviewer.sent(0).response_format.json_schema.schema.required).toEqual([
    'verdict',
    'findings',
  ]);
});

test.each([
  [10, 4],
  [1500, 10],
  [90_000, 20],
])('a requirement of %d characters gets a document of %d lines', async (length, lines) => {
  const { ask, sent } = await openTextModel('pm', '1. Add.');
  await ask(task, { readRequirement: async () => 'x'.repeat(length) });
  expect(sent(0).messages[1].content).toContain(`list of ${lines} short lines`);
});

test.each([
  [500, 'each example in'],
  [5000, 'each rule in'],
])('a tester with %d characters to meet tests %s them', async (length, told) => {
  const { ask, sent } = await openTextModel('tester', file);
  await ask(task, { readRequirement: async () => 'x'.repeat(length) });
  expect(sent(0).messages[1].content).toContain(told);
});

test('a model that is asked again gets a higher temperature', async () => {
  const { ask, sent } = await openTextModel('engineer', 'Done.');
  await ask([...task, (await ask()).message, nudge]);
  await ask(task, { isRetry: true });
  expect(sent(0).temperature).toBe(0.2);
  expect(sent(1).temperature).toBe(0.6);
  expect(sent(2).temperature).toBe(0.6);
});

describe('where the work belongs in one file', () => {
  const given = { findSourceFile: async () => 'a.py', isLocked: (path) => path === 'test_a.py' };
  const block = '```python\nx = 1\n```';
  const tests = 'File: test_a.py\n```python\nassert True\n```';

  test.each([
    ['its name is still asked for', [block, '{"path": "a.py"}'], written],
    ['the name is not guessed', [block], []],
    ['a locked file beside it is skipped', [`${block}\n${tests}`, '{"path": "a.py"}'], written],
    [
      'a locked file alone is sent on, to be rejected',
      [tests],
      [
        ['write_file', expect.anything()],
        ['submit', { summary: 'Write test_a.py' }],
      ],
    ],
  ])('%s', async (_what, replies, calls) => {
    const { ask, sent } = await openTextModel('engineer', ...replies);
    expect(getCalls(await ask(task, given))).toEqual(calls);
    expect(sent(0).messages[1].content).toContain('Write the new a.py');
  });

  test.each([
    [
      'pkg/a.py',
      'Send only pkg/test_a.py, for pytest to run. Its first line is "from pkg.a import"',
    ],
    ['src/a.js', 'Send only src/a.test.mjs, for node:test to run'],
    ['src/a.js', "from 'node:test';\nimport { the names to test } from './a.js';"],
    ['a.go', 'Send only a_test.go, for go test to run'],
    ['A.java', 'Send only test files'],
  ])('the tester of %s is told "%s"', async (sourceFile, told) => {
    const { ask, sent } = await openTextModel('tester', file);
    await ask(task, { findSourceFile: async () => sourceFile });
    expect(sent(0).messages[1].content).toContain(told);
  });

  test('the design is one module', async () => {
    const { ask } = await openTextModel('architect', '1. Add.');
    const modules = [{ name: 'main', files: ['a.py'], tier: 'senior' }];
    expect(getCalls(await ask(task, given))).toEqual([
      ['submit', { document: '1. Add.', modules }],
    ]);
  });

  test('the smoke check is shown a command that runs it', async () => {
    const { ask, sent } = await openTextModel('smoke', '{}');
    await ask(task, given);
    expect(sent(0).messages[1].content).toContain('such as: python a.py');
  });

  test('the model is told why its file was refused, but does not see the file again', async () => {
    const { ask, sent } = await openTextModel('engineer', file);
    const { message } = await ask(task, given);
    await ask([...task, message, toolSays(message.calls[1].id, 'It does not load.')], given);
    expect(sent(1).messages[1].content).toContain(
      'Your last reply was not used. It does not load.',
    );
    expect(JSON.stringify(sent(1))).not.toContain('x = 1');
  });
});

test('the model is told what was wrong with its reply, and then what came of its files', async () => {
  const { ask, sent } = await openTextModel(
    'engineer',
    'File: a.py\n```\n# ... existing code\n```',
    file,
  );
  const refused = [...task, (await ask()).message, nudge];
  const { message } = await ask(refused);
  expect(sent(1).messages.at(-1).content).toMatch(/^(?!.*submit).*a\.py leaves code out.*READ: /s);

  const results = message.calls.map(({ id }, index) =>
    toolSays(id, ['Locked.', 'Not accepted.'][index]),
  );
  await ask([...refused, message, ...results]);
  expect(sent(2).messages.map(({ role }) => role)).toEqual(['system', 'user', 'assistant', 'user']);
  expect(sent(2).messages.at(-1).content).toMatch(/^a\.py:\nLocked\.\n\nNot accepted\./);
  expect(JSON.stringify(sent(2))).not.toMatch(/existing code|textProtocol/);
});

test.each([
  ['response_format', 'Unknown field'],
  ['temperature', 'Unsupported value: temperature'],
])('a server that refuses %s is asked without', async (field, error) => {
  const server = await serve((response, _count, { body }) =>
    field in body ? sendJson(response, 400, { error }) : say(response, '{"findings": []}'),
  );
  const reply = await server
    .open('lab/m', {}, { tools: 'text' })
    .complete(request({ tools: roles.reviewer }));
  expect(getCalls(reply)).toEqual([['submit', { findings: [] }]]);
});

describe('switching to text automatically', () => {
  test('happens once, with a notice, when the server refuses tools', async () => {
    const server = await serve((response, _count, { body }) =>
      body.tools
        ? sendJson(response, 400, { error: { message: 'm does not support tools' } })
        : say(response, file),
    );
    const asked = request({ tools: roles.engineer });
    for (const agent of [server.open('lab/refuses'), server.open('lab/refuses')]) {
      expect(getCalls(await agent.complete(asked))).toEqual(written);
    }
    expect(asked.notices).toEqual([expect.stringMatching(/cannot call tools.*llm\.tools: text/)]);
    expect(server.requests).toHaveLength(3);
  });

  test('happens when a local model ignores its tools', async () => {
    const server = await serve((response) => say(response, file));
    const reply = await server
      .open('llamacpp/ignores')
      .complete(request({ tools: roles.engineer }));
    expect(getCalls(reply)).toEqual(written);
    expect(reply.usage.calls).toBe(2);
  });

  test('waits for a second reply without calls from an unknown server', async () => {
    const model = (await serve((response) => say(response, file))).open('lab/ignores');
    const first = await model.complete(request({ tools: roles.engineer }));
    expect(getCalls(first)).toEqual([]);
    expect(
      getCalls(
        await model.complete(
          request({ tools: roles.engineer, messages: [...task, first.message, nudge] }),
        ),
      ),
    ).toEqual(written);
  });

  test('never happens to a model that has called a tool', async () => {
    const server = await serve((response, count) =>
      count === 1 ? toolCall(response) : say(response, 'LGTM'),
    );
    await server.open('llamacpp/calls').complete(request());
    expect(
      getCalls(await server.open('llamacpp/calls').complete(request({ tools: roles.reviewer }))),
    ).toEqual([]);
  });
});

test('only a tester is told to send nothing but tests', async () => {
  const [tester, engineer] = [
    await openTextModel('tester', file),
    await openTextModel('engineer', file),
  ];
  await Promise.all([tester.ask(), engineer.ask()]);
  expect(tester.sent(0).messages[1].content).toContain('only test files');
  expect(engineer.sent(0).messages[1].content).not.toContain('only test files');
});
