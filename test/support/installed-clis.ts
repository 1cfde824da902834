import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, mkdtempSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { delimiter, join } from 'node:path';
import { json } from 'node:stream/consumers';
import { apiKey, writeFiles } from './troupe.ts';
import { until } from './waiting.ts';

// The real Claude Code and Codex, with an empty home, a dummy key and a scripted server on loopback.

export const clis = [
  { provider: 'claude-code', command: 'claude', model: 'claude-sonnet-5-6' },
  { provider: 'codex', command: 'codex', model: 'gpt-6.2-sol' },
];

/** `describe`, skipped where the program is not on PATH. */
export function describeWithCli({ command }) {
  return findProgram(command) ? describe : describe.skip;
}

export function findProgram(command) {
  const options = { encoding: 'utf8', env: process.env };
  return spawnSync('sh', ['-c', `command -v ${command}`], options).stdout.trim();
}

const namespace = 'mcp__troupe';
export const usage = { input: 1000, output: 100 };

/**
 * A scripted Messages and Responses server, for the scripts that `startModelServer` takes, and the
 * environment that sends both programs to it. A call with `own` is to a tool of the program's, and a
 * reply with `breaks` ends after its calls. `files` and `codexConfig` go into the programs' home.
 */
export async function startCliServer(
  answer,
  root,
  { files = {}, codexConfig = '', usesOwnProvider = true } = {},
) {
  const requests = [];
  const server = createServer(async (incoming, response) => {
    const api = apis[new URL(incoming.url, 'http://any').pathname];
    if (!api || incoming.method !== 'POST') return response.writeHead(404).end('{}');
    try {
      const request = toScriptRequest(api, await json(incoming), incoming.headers);
      requests.push(request);
      const given = await answer(request, response);
      if (!given) return;
      const { text, calls = [], breaks } = Array.isArray(given) ? { calls: given } : given;
      const numbered = calls.map((call, index) => ({
        ...call,
        id: `call_${requests.indexOf(request)}_${index}`,
        text: typeof call.arguments === 'string' ? call.arguments : JSON.stringify(call.arguments),
      }));
      const [events, ending] = api.reply(request, text, numbered);
      response.writeHead(200, { 'content-type': 'text/event-stream' });
      for (const event of [...events, ...(breaks ? [] : ending)])
        response.write(`event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`);
      response.end();
    } catch (error) {
      const message = `The test's script failed: ${error.stack}`;
      response.writeHead(400).end(JSON.stringify({ error: { message } }));
    }
  });
  // Whatever else a program wants from the network ends here.
  server.on('connect', (_, socket) => socket.destroy());
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${server.address().port}`;

  const home = mkdtempSync(join(root, 'cli-home-'));
  writeFiles(home, {
    ...files,
    pids: '',
    '.codex/config.toml': `${usesOwnProvider ? 'model_provider = "scripted"' : `openai_base_url = "${url}/v1"`}
${codexConfig}
[model_providers.scripted]
name = "scripted"
base_url = "${url}/v1"
env_key = "SCRIPTED_KEY"
wire_api = "responses"
`,
  });
  const listPids = () =>
    readFileSync(join(home, 'pids'), 'utf8').split('\n').filter(Boolean).map(Number);
  const waitForPrograms = () => until(() => !listPids().some(isRunning));
  return { home, requests, listPids, waitForPrograms, close, ...wrapPrograms(home, url) };

  function close() {
    server.closeAllConnections();
    server.close();
  }
}

function isRunning(pid) {
  const { stdout } = spawnSync('ps', ['-o', 'stat=', '-p', String(pid)], { encoding: 'utf8' });
  return /^[^Z]/.test(stdout.trim());
}

/** Puts scripts on PATH that start the programs with none of the developer's own sign-in or settings. */
function wrapPrograms(home, url) {
  const own = Object.keys(process.env).filter((name) =>
    /^(CLAUDE|CODEX|ANTHROPIC|OPENAI)/.test(name),
  );
  const bin = join(home, 'bin');
  for (const { command } of clis) {
    const program = findProgram(command);
    if (!program) continue;
    writeFiles(bin, {
      [command]: `#!/bin/sh
${own.map((name) => `unset ${name}`).join('\n')}
export HOME='${home}' CLAUDE_CONFIG_DIR='${home}/.claude' CODEX_HOME='${home}/.codex'
export HTTPS_PROXY=${url} https_proxy=${url} CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1
export ANTHROPIC_BASE_URL=${url} SCRIPTED_KEY=${apiKey} CODEX_API_KEY=${apiKey}
if [ -n "$SCRIPTED_PLAN" ]; then export CLAUDE_CODE_OAUTH_TOKEN=${apiKey}; else export ANTHROPIC_API_KEY=${apiKey}; fi
echo $$ >> '${home}/pids'
exec '${program}' "$@"
`,
    });
    chmodSync(join(bin, command), 0o755);
  }
  return { env: { PATH: `${bin}${delimiter}${process.env.PATH}` } };
}

/** A reply for `team` which says that a plan's limit is reached, as each vendor does. */
export function reachLimit(seconds) {
  return (_, response) => {
    const end = Math.ceil(Date.now() / 1000 + seconds);
    response.writeHead(429, {
      'content-type': 'application/json',
      'anthropic-ratelimit-unified-status': 'rejected',
      'anthropic-ratelimit-unified-reset': end,
      'anthropic-ratelimit-unified-representative-claim': 'five_hour',
      'x-codex-primary-used-percent': 100,
      'x-codex-primary-reset-at': end,
    });
    const type = response.req.url.includes('messages') ? 'rate_limit_error' : 'usage_limit_reached';
    response.end(
      JSON.stringify({ type: 'error', error: { type, message: 'Limit', resets_at: end } }),
    );
  };
}

function toScriptRequest(api, body, headers) {
  const items = api.listItems(body);
  const isReply = items.map(api.isFromModel);
  return {
    run: headers['x-troupe-run'],
    stage: headers['x-troupe-stage'],
    task: headers['x-troupe-task'],
    turn: isReply.filter((each, index) => each && !isReply[index - 1]).length,
    prompt: getText([body.system ?? body.instructions, items]),
    last: getText(items.slice(isReply.lastIndexOf(true) + 1)),
    body,
    headers,
  };
}

function getText(value) {
  if (Array.isArray(value)) return value.map(getText).filter(Boolean).join('\n');
  if (typeof value === 'string') return value;
  return value ? getText(value.text ?? value.content ?? value.output) : '';
}

const apis = {
  '/v1/messages': {
    listItems: (body) => body.messages,
    isFromModel: ({ role }) => role === 'assistant',
    reply({ body, turn }, text, calls) {
      const blocks = [
        [
          { type: 'thinking', thinking: '', signature: '' },
          { type: 'signature_delta', signature: `reasoning-${turn}` },
        ],
        ...(text
          ? [
              [
                { type: 'text', text: '' },
                { type: 'text_delta', text },
              ],
            ]
          : []),
        ...calls.map(({ id, name, own, text: partial_json }) => [
          { type: 'tool_use', id, name: own ? name : `${namespace}__${name}`, input: {} },
          { type: 'input_json_delta', partial_json },
        ]),
      ];
      const message = {
        id: `msg_${crypto.randomUUID()}`,
        type: 'message',
        role: 'assistant',
        model: body.model,
        content: [],
        usage: { input_tokens: usage.input, output_tokens: 1 },
      };
      const delta = { stop_reason: calls.length > 0 ? 'tool_use' : 'end_turn' };
      return [
        [
          { type: 'message_start', message },
          ...blocks.flatMap(([content_block, delta], index) => [
            { type: 'content_block_start', index, content_block },
            { type: 'content_block_delta', index, delta },
            { type: 'content_block_stop', index },
          ]),
        ],
        [
          { type: 'message_delta', delta, usage: { output_tokens: usage.output } },
          { type: 'message_stop' },
        ],
      ];
    },
  },
  '/v1/responses': {
    listItems: (body) => body.input,
    isFromModel: ({ role, type }) => role === 'assistant' || /^reasoning$|_call$/.test(type),
    reply({ turn }, text, calls) {
      const items = [
        { type: 'reasoning', summary: [], encrypted_content: `reasoning-${turn}` },
        ...(text
          ? [{ type: 'message', role: 'assistant', content: [{ type: 'output_text', text }] }]
          : []),
        ...calls.map(({ id, name, own, input, text: args }) =>
          input
            ? { type: 'custom_tool_call', call_id: id, name, input }
            : {
                type: 'function_call',
                call_id: id,
                name,
                arguments: args,
                ...(!own && { namespace }),
              },
        ),
      ];
      const id = `resp_${crypto.randomUUID()}`;
      const tokens = {
        input_tokens: usage.input,
        output_tokens: usage.output,
        total_tokens: usage.input + usage.output,
      };
      return [
        [
          { type: 'response.created', response: { id } },
          ...items.map((item) => ({ type: 'response.output_item.done', item })),
        ],
        [{ type: 'response.completed', response: { id, usage: tokens } }],
      ];
    },
  },
};
