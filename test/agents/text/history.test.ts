import {
  request,
  say,
  textContext,
  tool,
  toolSays,
  useCleanEnvironment,
  userSays,
  useServers,
} from '../../models/support.ts';

const serve = useServers();
useCleanEnvironment();

const tools = [tool('write_file', { path: {}, content: {} }), tool('submit', { summary: {} })];
const getCallNames = (reply) => reply.message.calls.map((call) => call.name);

async function openModelThatSends(...paths) {
  const server = await serve((response) =>
    say(response, paths.map((path) => `File: ${path}\n\`\`\`python\nx = 1\n\`\`\``).join('\n')),
  );
  const model = server.open(
    'lab/m',
    {},
    { tools: 'text' },
    textContext({ listFiles: async () => ['old.py'] }),
  );
  return {
    server,
    ask: (messages) => model.complete(request({ tools, messages })),
  };
}

test.each([
  ['a new file', 'new.py', 'Task', ['write_file', 'submit']],
  [
    'a file that was quoted',
    'old.py',
    'Task\n## old.py\n```\ny = 2\n```\n\n# Your task',
    ['write_file', 'submit'],
  ],
  ['a file that was only listed', 'old.py', 'Task\nold.py\n', ['read_file']],
  [
    'a file that was truncated',
    'old.py',
    'Task\n## old.py\n```\ny = 2\n```\n[Cut: 5 of 9]\n## b.py\n```\nz\n```',
    ['read_file'],
  ],
])('sending %s', async (_what, path, text, calls) => {
  const { ask } = await openModelThatSends(path);
  expect(getCallNames(await ask([userSays(text)]))).toEqual(calls);
});

test.each([
  ['y = 2\n', ['write_file', 'write_file', 'submit']],
  ['y = 2\n[Lines 1 to 2000 of 3000. Go on with offset 2001.]', ['read_file']],
])('nothing is written until the model has read the whole file: %j', async (content, calls) => {
  const { server, ask } = await openModelThatSends('new.py', 'old.py');
  const task = userSays('Task');
  const { message } = await ask([task]);
  expect(message.calls).toMatchObject([{ name: 'read_file', arguments: '{"path":"old.py"}' }]);

  expect(getCallNames(await ask([task, message, toolSays(message.calls[0].id, content)]))).toEqual(
    calls,
  );
  expect(server.requests[1].body.messages.at(-1).content).toMatch(
    /^old.py:\ny = 2.*was not used. You had not seen all of old.py/s,
  );
});

describe('a file that is sent back as it was quoted', () => {
  const task = userSays('Task\n## old.py\n```\n\nx = 1\n```');

  test('is not written, so a lock on it costs no turn', async () => {
    const { ask } = await openModelThatSends('old.py', 'test_old.py');
    const { message } = await ask([task]);
    expect(message.calls.map((call) => JSON.parse(call.arguments))).toMatchObject([
      { path: 'test_old.py' },
      { summary: 'Write test_old.py' },
    ]);
  });

  test('still ends the task', async () => {
    const { ask } = await openModelThatSends('old.py');
    expect(getCallNames(await ask([task]))).toEqual(['submit']);
  });

  test('is written if that undoes a change', async () => {
    const { ask } = await openModelThatSends('old.py');
    const change = {
      role: 'assistant',
      text: '',
      calls: [{ id: 'a', name: 'write_file', arguments: '{"path":"old.py","content":"x = 2"}' }],
    };
    expect(getCallNames(await ask([task, change, toolSays('a', 'Wrote old.py')]))).toEqual([
      'write_file',
      'submit',
    ]);
  });
});
