import type { ResponseOutputItem } from 'openai/resources/responses/responses';
import { isObject } from '../../core/json.ts';
import { ModelError, type ModelErrorKind, parseModelError } from '../../models/errors.ts';
import { type Call, listLabelHeaders, type Turn } from '../../models/transports/transport.ts';
import { JsonProcess } from './process.ts';
import { maxToolSeconds, namespace, type Program, serverName, tokenVariable } from './program.ts';
import type { ToolServer } from './tool-server.ts';

/** What troupe reads of the app server's messages. One with an `id` is an answer or, with a `method`, a question. */
type Event = { id?: number | string; result?: unknown; error?: { message: string } } & (
  | { method?: undefined }
  | { method: 'rawResponseItem/completed'; params: { item: ResponseOutputItem } }
  | { method: 'rawResponse/completed'; params: { usage: TokenUsage | null } }
  | { method: 'item/started'; params: { item: { type: string } } }
  | { method: 'account/rateLimits/updated'; params: { rateLimits: RateLimits } }
  | { method: 'error'; params: { error: TurnError; willRetry: boolean } }
  | { method: 'turn/completed'; params: { turn: { error: TurnError | null } } }
);

interface TokenUsage {
  inputTokens: number;
  cachedInputTokens: number;
  cacheWriteInputTokens?: number;
  outputTokens: number;
}

type RateLimits = Record<
  'primary' | 'secondary',
  { usedPercent: number; resetsAt: number | null } | null
>;

interface TurnError {
  message: string;
  codexErrorInfo: unknown;
  additionalDetails: string | null;
}

interface UserConfig {
  model_provider?: string | null;
  model_providers?: Record<string, unknown>;
  openai_base_url?: string | null;
  mcp_servers?: Record<string, unknown>;
}

/** Features that reach this machine or the network, or make model calls of their own. */
const unwantedFeatures = [
  ...['shell_tool', 'unified_exec', 'shell_snapshot', 'view_image', 'hooks', 'plugins', 'apps'],
  ...['browser_use', 'computer_use', 'image_generation', 'tool_suggest', 'sleep_tool'],
  ...['multi_agent', 'multi_agent_v2', 'goals', 'memories', 'model_catalog_lookup'],
  'unbounded_connection_retries',
];

/** What Codex reports when a tool of its own has begun to act. */
const ownActions =
  /^(commandExecution|fileChange|imageView|imageGeneration|webSearch|collabAgentToolCall)$/;

const errorKinds: Record<string, ModelErrorKind> = {
  contextWindowExceeded: 'overflow',
  rateLimitExceeded: 'rate-limit',
  unauthorized: 'key',
  modelNotFound: 'not-found',
  badRequest: 'rejected',
  cyberPolicy: 'refusal',
};

/**
 * Drives `codex app-server`. Unlike `codex exec`, it reports each reply and its usage as they come,
 * takes an earlier conversation, and can start a thread that has no access to this machine.
 */
export function start(call: Call, server: ToolServer): Program {
  const child = new JsonProcess<Event>(call.endpoint, ['app-server'], {
    [tokenVariable]: server.token,
  });
  const transport = import('../../models/transports/responses.ts');
  let lastId = 0;
  let starting: Promise<string> | undefined;

  async function ask<Result>(method: string, params: object): Promise<Result> {
    const id = ++lastId;
    child.send({ id, method, params });
    for (;;) {
      const event = await read();
      if (event.method || event.id !== id) continue;
      if (event.error) throw new ModelError('program', event.error.message);
      return event.result as Result;
    }
  }

  /** Whatever it asks for, such as an approval, is refused. */
  async function read(): Promise<Event> {
    const event = await child.read();
    if (event.method && event.id !== undefined)
      child.send({ id: event.id, error: { code: -32601, message: 'Nobody is here to answer' } });
    return event;
  }

  /** Starts a thread on the conversation, and returns the name of its model. */
  async function startThread(): Promise<string> {
    await ask('initialize', {
      clientInfo: { name: 'troupe', version: '1' },
      capabilities: { experimentalApi: true },
    });
    child.send({ method: 'initialized' });
    const { config } = await ask<{ config: UserConfig }>('config/read', {});
    const { thread, model } = await ask<{
      thread: { id: string; environments?: unknown[] };
      model: string;
    }>('thread/start', {
      model: call.endpoint.model === 'default' ? undefined : call.endpoint.model,
      baseInstructions: call.request.system,
      config: overrideConfig(config, call, server),
      // Some of its tools cannot be turned off. With no environment they have nothing to act on.
      environments: [],
      sandbox: 'read-only',
      approvalPolicy: 'never',
      ephemeral: true,
      experimentalRawEvents: true,
    });
    if (thread.environments?.length !== 0)
      throw new ModelError('program', 'this version cannot keep its own tools from this machine');

    // The task goes in as history too, where Codex does not act on mentions of files and skills.
    const { toItems } = await transport;
    const items = call.request.messages.flatMap((message) => toItems(message, call));
    await ask('thread/inject_items', { threadId: thread.id, items: items.map(toCodexItem) });
    child.send({
      id: ++lastId,
      method: 'turn/start',
      params: { threadId: thread.id, input: [], effort: call.effort },
    });
    return model;
  }

  async function readTurn({ request }: Call): Promise<Turn> {
    const model = await (starting ??= startThread());
    let items: ResponseOutputItem[] = [];
    let limits: RateLimits | undefined;
    for (;;) {
      const event = await read();
      switch (event.method) {
        case undefined:
          if (event.error) throw new ModelError('program', event.error.message);
          break;
        case 'rawResponseItem/completed':
          // It reports the history too. A reply is what follows the last item that is not the model's.
          items = isFromModel(event.params.item) ? [...items, event.params.item] : [];
          if (items.length > 0) request.onPiece?.(() => toTurn(items, null));
          break;
        case 'rawResponse/completed':
          return { ...toTurn(items, event.params.usage), model };
        case 'item/started':
          checkItem(event.params.item);
          break;
        case 'account/rateLimits/updated':
          limits = event.params.rateLimits;
          break;
        case 'error':
          // Its first retry may renew its sign-in or change its transport, so it is left to make them.
          if (!event.params.willRetry) throw toError(event.params.error, limits);
          request.notify(`${call.endpoint.name}: ${event.params.error.message}`);
          break;
        case 'turn/completed':
          throw toError(event.params.turn.error, limits);
      }
    }
  }

  return { readTurn, stop: () => child.stop() };
}

/** The user's settings choose the provider and the model. Their servers, hooks and tools are turned off. */
function overrideConfig(user: UserConfig, call: Call, server: ToolServer): object {
  const turnOff = (names: string[], off: unknown): object =>
    Object.fromEntries(names.map((name) => [name, off]));
  return {
    features: turnOff(unwantedFeatures, false),
    agents: { enabled: false },
    skills: { include_instructions: false, bundled: { enabled: false } },
    tools: { experimental_request_user_input: { enabled: false } },
    web_search: 'disabled',
    notify: [],
    project_doc_max_bytes: 0,
    include_environment_context: false,
    include_permissions_instructions: false,
    tool_output_token_limit: 100_000,
    mcp_servers: {
      ...turnOff(Object.keys(user.mcp_servers ?? {}), { enabled: false }),
      [serverName]: {
        url: server.url,
        bearer_token_env_var: tokenVariable,
        enabled: true,
        required: true,
        default_tools_approval_mode: 'approve',
        tool_timeout_sec: maxToolSeconds,
        // So the model sees them at once, and each call is in its reply and not in a script.
        omit_tools_from: ['deferred', 'code_mode'],
      },
    },
    ...overrideProvider(user, call),
  };
}

function overrideProvider(user: UserConfig, call: Call): object {
  const headers = listLabelHeaders(call.request);
  const name = user.model_provider ?? 'openai';
  if (user.model_providers?.[name])
    return { model_providers: { [name]: { http_headers: headers } } };
  if (name !== 'openai' || !process.env.CODEX_API_KEY) return {};
  // `codex exec` takes this variable, but the app server does so only where a provider names it.
  const provider = {
    name: 'OpenAI',
    base_url: user.openai_base_url ?? call.endpoint.baseUrl,
    env_key: 'CODEX_API_KEY',
    http_headers: headers,
  };
  return { model_provider: serverName, model_providers: { [serverName]: provider } };
}

/** Codex wants an item's type and namespace spelled out, and its content as a list. */
function toCodexItem(given: object): object {
  const item = given as Record<string, unknown>;
  const { role, content, name } = item;
  if (typeof name === 'string' && name.startsWith(`${namespace}__`))
    return { ...item, namespace, name: name.slice(`${namespace}__`.length) };
  if (!role) return item;
  const type = role === 'user' ? 'input_text' : 'output_text';
  const parts = typeof content === 'string' ? [{ type, text: content }] : content;
  return { ...item, type: 'message', content: parts };
}

function isFromModel(item: ResponseOutputItem): boolean {
  if (item.type === 'message') return item.role === 'assistant';
  return ['reasoning', 'function_call', 'custom_tool_call', 'tool_search_call'].includes(item.type);
}

function toTurn(items: ResponseOutputItem[], usage: TokenUsage | null): Turn {
  const parts = items.flatMap((item) => (item.type === 'message' ? item.content : []));
  const calls = items.flatMap((item) => {
    if (item.type === 'function_call') {
      const name = [item.namespace, item.name].filter(Boolean).join('__');
      return { id: item.call_id, name, arguments: item.arguments || '{}' };
    }
    if (item.type !== 'custom_tool_call' && item.type !== 'tool_search_call') return [];
    const { name = 'tool_search', input } = item as { name?: string; input?: string };
    return { id: item.call_id ?? '', name, arguments: JSON.stringify({ input }) };
  });
  // The journal holds a function's result for each call, so other kinds of call are rebuilt as functions.
  const isPlain = items.every(({ type }) => type === 'function_call' || !type.endsWith('_call'));
  const kept = items.slice(0, items.findLastIndex(({ type }) => type !== 'reasoning') + 1);
  return {
    text: parts.map((part) => (part.type === 'output_text' ? part.text : '')).join(''),
    calls,
    truncated: false,
    raw: isPlain && kept.length > 0 ? kept : undefined,
    tokens: {
      input: usage?.inputTokens ?? 0,
      cacheRead: usage?.cachedInputTokens ?? 0,
      cacheWrite: usage?.cacheWriteInputTokens ?? 0,
      output: usage?.outputTokens ?? 0,
    },
  };
}

function checkItem({ type }: { type: string }): void {
  // troupe compacts instead, so that the journal holds what the model sees.
  if (type === 'contextCompaction') throw new ModelError('overflow', 'the context window is full');
  if (ownActions.test(type))
    throw new ModelError('program', `it used a tool that should have been off: ${type}`);
}

function toError(error: TurnError | null, limits: RateLimits | undefined): ModelError {
  if (!error) return new ModelError('transient', 'it gave no reply');
  const { codexErrorInfo: info, additionalDetails } = error;
  const message = [error.message, additionalDetails].filter(Boolean).join(': ');
  // It gives this code also for an account with no credit, which no wait fixes.
  if (info === 'usageLimitExceeded' && /usage limit/i.test(message)) {
    const resets = [limits?.primary, limits?.secondary].flatMap((window) =>
      window?.resetsAt && window.usedPercent >= 100 ? window.resetsAt * 1000 - Date.now() : [],
    );
    return new ModelError(
      'usage-limit',
      message,
      resets.length > 0 ? Math.max(...resets) : undefined,
    );
  }
  if (/(usage|Spend)LimitExceeded/.test(String(info))) return new ModelError('credit', message);
  if (/missing environment variable/i.test(message)) return new ModelError('key', message);
  const [details] = isObject(info) ? Object.values(info) : [];
  const status = isObject(details) ? details.httpStatusCode : /status:? (\d{3})/.exec(message)?.[1];
  const { kind } = parseModelError(Number(status) || undefined, message);
  const isVague = kind === 'transient' || kind === 'rejected';
  return new ModelError((isVague && errorKinds[String(info)]) || kind, message);
}
