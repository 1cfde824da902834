import { randomUUID } from 'node:crypto';
import type Anthropic from '@anthropic-ai/sdk';
import { readEnv } from '../../models/endpoint.ts';
import { ModelError, parseModelError } from '../../models/errors.ts';
import { type Call, listLabelHeaders, type Turn } from '../../models/transports/transport.ts';
import { JsonProcess } from './process.ts';
import { maxToolSeconds, namespace, type Program, serverName, tokenVariable } from './program.ts';
import type { ToolServer } from './tool-server.ts';

/** What troupe reads of `--output-format stream-json`. */
type Event =
  | InitEvent
  | { type: 'system'; subtype: 'api_retry'; retry_delay_ms: number; error_status: number | null }
  | { type: 'stream_event'; event: Anthropic.RawMessageStreamEvent }
  | { type: 'rate_limit_event'; rate_limit_info: { status: string; resetsAt?: number } }
  | ResultEvent;

interface InitEvent {
  type: 'system';
  subtype: 'init';
  claude_code_version: string;
  model: string;
  tools: string[];
}

interface ResultEvent {
  type: 'result';
  is_error: boolean;
  result?: string;
  errors?: string[];
  api_error_status?: number | null;
}

/** These also go in `--settings`, which outranks the `env` of the user's own settings. */
const variables = {
  // `@/any/path` in a prompt would have the program read that file, with no tool.
  CLAUDE_CODE_DISABLE_ATTACHMENTS: '1',
  CLAUDE_CODE_DISABLE_FILE_MENTIONS: '1',
  // troupe brings the instructions, compacts the conversation and shows the retries.
  CLAUDE_CODE_DISABLE_CLAUDE_MDS: '1',
  CLAUDE_CODE_DISABLE_AUTO_MEMORY: '1',
  CLAUDE_CODE_DISABLE_ENVIRONMENT_INFO: '1',
  DISABLE_COMPACT: '1',
  CLAUDE_CODE_MAX_RETRIES: '1',
  // Every reply must come as a stream, from the one model, and wait for its results.
  CLAUDE_CODE_DISABLE_NONSTREAMING_FALLBACK: '1',
  CLAUDE_CODE_DISABLE_ADVISOR_TOOL: '1',
  CLAUDE_CODE_DISABLE_BACKGROUND_TASKS: '1',
  CLAUDE_CODE_MCP_AUTO_BACKGROUND_MS: '0',
  CLAUDE_CODE_MCP_TOOL_IDLE_TIMEOUT: '0',
  ENABLE_TOOL_SEARCH: 'false',
  MAX_MCP_OUTPUT_TOKENS: '200000',
};

/** The oldest that is known to take up an earlier conversation. */
const minVersion = '2.1.250';

/** A longer wait is left to troupe, which shows it. */
const maxOwnWaitMs = 3000;

/** Drives `claude -p` over its streaming JSON input and output. */
export function start(call: Call, server: ToolServer): Program {
  const headers = Object.entries(listLabelHeaders(call.request)).map((pair) => pair.join(': '));
  const child = new JsonProcess<Event>(call.endpoint, listArguments(call, server), {
    ...variables,
    [tokenVariable]: server.token,
    ANTHROPIC_CUSTOM_HEADERS: [readEnv('ANTHROPIC_CUSTOM_HEADERS') ?? [], headers]
      .flat()
      .join('\n'),
  });
  const transport = import('../../models/transports/messages.ts');
  let replaying: Promise<void> | undefined;
  let model: string | undefined;

  /** Gives it the conversation. Only the last message makes it call the model. */
  async function replay(): Promise<void> {
    const request = { subtype: 'initialize', systemPrompt: [call.request.system] };
    child.send({ type: 'control_request', request_id: randomUUID(), request });
    const messages = (await transport).toMessages(call);
    for (const message of messages) {
      const line = { type: message.role, uuid: randomUUID(), parent_tool_use_id: null };
      if (message.role === 'assistant') {
        const usage = { input_tokens: 0, output_tokens: 0 };
        // It drops the reasoning of a reply that does not name the current model.
        child.send({ ...line, message: { ...message, id: `msg_${line.uuid}`, model, usage } });
        continue;
      }
      const shouldQuery = message === messages.at(-1);
      child.send({ ...line, message, shouldQuery, client_composed: true });
      // It queues a user's message but takes an assistant's at once, so the order needs this wait.
      if (!shouldQuery) await waitForResult();
    }
  }

  async function waitForResult(): Promise<void> {
    for (let event = await read(); event.type !== 'result'; event = await read()) {
      if (event.type === 'stream_event')
        throw new ModelError('program', 'this version cannot take up an earlier conversation');
    }
  }

  async function read(): Promise<Event> {
    const event = await child.read();
    if (event.type === 'system' && event.subtype === 'init') {
      checkProgram(event, call);
      model = event.model.replace(/\[.*\]$/, '');
    }
    return event;
  }

  async function readTurn(current: Call): Promise<Turn> {
    await (replaying ??= replay());
    const { collectStream, toTurn } = await transport;
    return { ...toTurn(await collectStream(readStream(), current)), model };
  }

  async function* readStream(): AsyncGenerator<Anthropic.RawMessageStreamEvent> {
    let limit: { resetsAt?: number } | undefined;
    let hasStarted = false;
    for (;;) {
      const event = await read();
      if (event.type === 'result') throw toError(event, limit);
      if (event.type === 'rate_limit_event' && event.rate_limit_info.status === 'rejected')
        limit = event.rate_limit_info;
      if (event.type === 'system' && event.subtype === 'api_retry') {
        const { retry_delay_ms: delay, error_status: status } = event;
        const kind = status === 429 ? 'rate-limit' : 'transient';
        if (delay > maxOwnWaitMs) throw new ModelError(kind, `HTTP ${status}`, delay);
      }
      if (event.type !== 'stream_event') continue;
      if (event.event.type === 'message_start') {
        // It is trying again after a reply that broke off, and may have kept a part of that.
        if (hasStarted) return;
        hasStarted = true;
        model = event.event.message.model;
      }
      yield event.event;
    }
  }

  return { readTurn, stop: () => child.stop() };
}

function listArguments({ endpoint: { model }, effort, cap }: Call, server: ToolServer): string[] {
  const tools = {
    type: 'http',
    url: server.url,
    headers: { Authorization: `Bearer \${${tokenVariable}}` },
    timeout: maxToolSeconds * 1000,
    alwaysLoad: true,
  };
  const env = { ...variables, ...(cap && { CLAUDE_CODE_MAX_OUTPUT_TOKENS: String(cap) }) };
  return [
    ...['--print', '--verbose', '--include-partial-messages', '--no-session-persistence'],
    ...['--input-format', 'stream-json', '--output-format', 'stream-json'],
    ...['--tools', '', '--disable-slash-commands', '--strict-mcp-config'],
    ...['--mcp-config', JSON.stringify({ mcpServers: { [serverName]: tools } })],
    ...['--allowedTools', namespace, '--permission-mode', 'dontAsk'],
    // The user's settings may hold the way to their provider, and their default model.
    ...['--setting-sources', 'user', '--settings', JSON.stringify({ disableAllHooks: true, env })],
    ...(model === 'default' ? [] : [`--model=${model}`]),
    ...(effort ? ['--effort', effort] : []),
  ];
}

/** Refuses a program that is too old, or that offers the model any tools but troupe's. */
function checkProgram(
  { claude_code_version: version, tools: offered }: InitEvent,
  { request }: Call,
): void {
  if (minVersion.localeCompare(version, 'en', { numeric: true }) > 0)
    throw new ModelError('program', `its version is ${version}, and troupe needs ${minVersion}`);
  const own = offered.filter((name) => !name.startsWith(`${namespace}__`));
  if (own.length > 0)
    throw new ModelError(
      'program',
      `it keeps tools that may reach this machine: ${own.join(', ')}`,
    );
  if (offered.length === 0 && request.tools.length > 0)
    throw new ModelError('program', "it did not take troupe's tools; its settings may forbid them");
}

/** Explains a turn that ended with no reply. */
function toError(event: ResultEvent, limit: { resetsAt?: number } | undefined): ModelError {
  const message = event.result || event.errors?.join(' ') || 'it gave no reply';
  const status = event.api_error_status ?? undefined;
  if (limit && status === 429)
    return new ModelError(
      'usage-limit',
      message,
      limit.resetsAt && limit.resetsAt * 1000 - Date.now(),
    );
  if (/not logged in|\/login/i.test(message)) return new ModelError('key', message);
  const { kind } = parseModelError(status, message);
  return new ModelError(kind, message);
}
