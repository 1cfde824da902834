import { addAbortListener } from 'node:events';
import pLimit, { type LimitFunction } from 'p-limit';
import type { LlmSettings, ModelAccess } from '../core/settings.ts';
import { estimateTokens } from '../core/usage.ts';
import type { Endpoint } from './endpoint.ts';
import { isModelError, ModelError } from './errors.ts';
import { stripReasoning } from './message.ts';
import type { Model, ModelRequest, Reply } from './model.ts';
import { calculateCost, getContextWindow } from './prices.ts';
import { sanitizeMessage } from './secrets.ts';
import { type IdleTimeouts, withHttpClient } from './transports/http.ts';
import type { Tokens, Transport, Turn } from './transports/transport.ts';

const transports: Record<Endpoint['api'], () => Promise<{ send: Transport }>> = {
  chat: () => import('./transports/chat.ts'),
  responses: () => import('./transports/responses.ts'),
  messages: () => import('./transports/messages.ts'),
};

/**
 * Creates a model that makes one attempt for each call, within the provider's concurrency limit.
 */
export function createRemoteModel(
  endpoint: Endpoint,
  effort: LlmSettings['effort'],
  access: ModelAccess,
): Model {
  const timeouts = chooseTimeouts(endpoint);

  async function attempt(request: ModelRequest): Promise<Turn> {
    const { send } = await transports[endpoint.api]();
    const { signal } = request;
    return enqueue(endpoint, signal, () =>
      withHttpClient(signal, timeouts, (http) => send({ endpoint, request, effort, http })),
    );
  }

  function toReply(turn: Turn, request: ModelRequest): Reply {
    const tokens = countTokens(turn, request);
    const usd =
      endpoint.provider === 'openrouter' && turn.usd
        ? turn.usd
        : calculateCost(endpoint, tokens, access.prices);
    // Drop a truncated turn's raw items, which may hold calls that get no result.
    const raw = turn.truncated || !turn.raw ? undefined : { model: endpoint.name, items: turn.raw };
    return {
      kind: turn.truncated ? 'truncated' : 'complete',
      message: {
        role: 'assistant',
        text: stripReasoning(turn.text),
        calls: turn.truncated ? [] : turn.calls,
        ...(raw && { raw }),
      },
      usage: {
        calls: 1,
        inputTokens: tokens.input,
        cachedTokens: tokens.cacheRead,
        outputTokens: tokens.output,
        usd,
      },
      model: endpoint.name,
    };
  }

  return {
    name: endpoint.name,
    get contextWindow() {
      return getContextWindow(endpoint);
    },
    estimateCost: (input, output) =>
      calculateCost(endpoint, { input, output, cacheRead: 0, cacheWrite: 0 }, access.prices),
    async complete(request) {
      try {
        return toReply(await attempt(request), request);
      } catch (error) {
        if (isModelError(error, 'overflow')) return { kind: 'overflow' };
        // Wait longer next time: some servers send a long tool call only once it is complete.
        if (isModelError(error, 'stalled'))
          timeouts.duringReplyMs = Math.min(timeouts.duringReplyMs * 2, timeouts.beforeReplyMs);
        throw error instanceof ModelError
          ? new ModelError(error.kind, sanitizeMessage(error.message, access), error.retryAfterMs)
          : error;
      }
    },
  };
}

/** Chooses the idle time-outs. The default of five minutes is also the limit of Node's `fetch`. */
function chooseTimeouts({ settings, custom, local }: Endpoint): IdleTimeouts {
  const beforeMs = (settings.idle_timeout ?? 300) * 1000;
  return {
    beforeReplyMs: beforeMs,
    duringReplyMs: custom && !local && !settings.idle_timeout ? 45_000 : beforeMs,
  };
}

const queues = new Map<string, LimitFunction>();

/**
 * Runs a call within the provider's concurrency limit, which all runs in the process share. A call
 * that is aborted while queued rejects at once.
 */
function enqueue(
  endpoint: Endpoint,
  signal: AbortSignal,
  call: () => Promise<Turn>,
): Promise<Turn> {
  const concurrency = endpoint.settings.concurrency ?? (endpoint.local ? 1 : Infinity);
  const key = `${endpoint.provider} ${endpoint.baseUrl} ${concurrency}`;
  const queue = queues.get(key) ?? pLimit(concurrency);
  queues.set(key, queue);
  signal.throwIfAborted();
  return new Promise((resolve, reject) => {
    const listener = addAbortListener(signal, () => reject(signal.reason));
    queue(call)
      .then(resolve, reject)
      .finally(() => listener[Symbol.dispose]());
  });
}

/**
 * Returns the turn's token counts, estimating any that are missing so that the budget counts every
 * call.
 */
function countTokens(
  { tokens, text, calls, raw }: Turn,
  { system, tools, messages }: ModelRequest,
): Tokens {
  const count = (value: number): number =>
    Number.isFinite(value) && value > 0 ? Math.round(value) : 0;
  const input = count(tokens.input) || estimateTokens(system, tools, messages);
  const cacheRead = Math.min(count(tokens.cacheRead), input);
  const cacheWrite = Math.min(count(tokens.cacheWrite), input - cacheRead);
  return {
    input,
    cacheRead,
    cacheWrite,
    output: count(tokens.output) || estimateTokens(text, calls, raw),
  };
}
