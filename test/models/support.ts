import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { withTextFallback, withTextProtocol } from '../../src/agents/text/protocol.ts';
import { llmSettings, modelAccess } from '../../src/core/settings.ts';
import { toParts } from '../../src/models/message.ts';
import { openModel } from '../../src/models/open.ts';

export const llm = (settings = {}) => llmSettings.parse(settings);
export const access = (settings = {}) => modelAccess.parse(settings);

export const tool = (name, properties, required = Object.keys(properties)) => ({
  name,
  description: `The ${name} tool`,
  parameters: { type: 'object', properties, required },
});

export const userSays = (text) => ({ role: 'user', parts: toParts(text) });
export const toolSays = (callId, text) => ({ role: 'tool', callId, parts: toParts(text) });

export const textContext = (fields = {}) => ({
  role: 'Be brief.',
  isRetry: false,
  readRequirement: async () => 'Add two numbers.',
  findSourceFile: async () => undefined,
  composeFreshTask: async () => undefined,
  listFiles: async () => [],
  isLocked: () => false,
  ...fields,
});

export function request(fields = {}) {
  const notices = [];
  const warnings = [];
  return {
    system: 'You are an engineer.',
    tools: [tool('submit', { summary: { type: 'string' } })],
    messages: [userSays('Add two numbers.')],
    labels: { run: 'run-1', stage: 'senior_engineer', task: 'main' },
    signal: new AbortController().signal,
    notify: (notice) => notices.push(notice),
    notices,
    warn: (warning) => warnings.push(warning),
    warnings,

    ...fields,
  };
}

/** Gives each test an environment with no provider's key or address in it. */
export function useCleanEnvironment() {
  const original = process.env;
  beforeEach(() => {
    process.env = Object.fromEntries(
      Object.entries(original).filter(
        ([name]) => !/_API_KEY$|^(OPENAI|ANTHROPIC|AZURE|OLLAMA)_/.test(name),
      ),
    );
  });
  afterAll(() => {
    process.env = original;
  });
}

/** Returns `serve(answer)`, which starts a server of any API that is closed after the test. */
export function useServers() {
  const servers = [];
  afterEach(() => {
    for (const server of servers.splice(0)) server.close().closeAllConnections();
  });
  return async function serve(answer) {
    const requests = [];
    const server = createServer({ noDelay: true }, async (incoming, response) => {
      const seen = {
        path: incoming.url,
        headers: incoming.headers,
        body: JSON.parse((await text(incoming)) || '{}'),
      };
      await answer(response, requests.push(seen), seen);
    });
    servers.push(server);
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const url = `http://127.0.0.1:${server.address().port}`;
    const open = (model = 'gateway/m', provider = {}, settings = {}, context = textContext()) =>
      openModel(
        'pm',
        llm({ model, ...settings }),
        access({ providers: { [model.split('/')[0]]: { base_url: url, ...provider } } }),
        (one, endpoint) =>
          (settings.tools === 'text' ? withTextProtocol : withTextFallback)(one, context, endpoint),
      );
    return { url, requests, open };
  };
}

export function sendJson(response, status, body, headers = {}) {
  response
    .writeHead(status, { 'content-type': 'application/json', ...headers })
    .end(JSON.stringify(body));
}

export function writeEvents(response, events) {
  if (!response.headersSent) response.writeHead(200, { 'content-type': 'text/event-stream' });
  for (const event of events)
    response.write(
      `${event.type ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`,
    );
  return response;
}

export const delta = (fields, finish_reason = null) => ({
  choices: [{ index: 0, delta: fields, finish_reason }],
});
export const say = (response, content) => writeEvents(response, [delta({ content }, 'stop')]).end();

/** Rows of a recorded data set that is kept beside the checkout, and a `describe` that skips where it is absent. */
export function recorded(name) {
  const file = new URL(`../../../shared/data/${name}`, import.meta.url);
  if (!existsSync(file)) return { rows: [], describeRecorded: describe.skip };
  return {
    rows: readFileSync(file, 'utf8')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
    describeRecorded: describe,
  };
}
