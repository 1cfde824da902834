import { addAbortListener } from 'node:events';
import pLimit, { type LimitFunction } from 'p-limit';
import type { LlmSettings, ModelAccess } from '../core/settings.ts';
import { estimateTokens } from '../core/usage.ts';
import { planBreakpoints, shareCacheWrite } from './caching.ts';
import { type Endpoint, isOpenRouter } from './endpoint.ts';
import { isModelError, ModelError } from './errors.ts';
import { stripReasoning } from './message.ts';
import type { Model, ModelRequest, Reply } from './model.ts';
import { calculateCost, getContextWindow } from './prices.ts';
import { adaptToServer, chooseCap, type Quirks } from './quirks.ts';
import { sanitizeMessage } from './secrets.ts';
import { type IdleTimeouts, withHttpClient } from './transports/http.ts';
import type { Tokens, Transport, Turn } from './transports/transport.ts';

export const transports: Record<Endpoint['api'], () => Promise<{ send: Transport }>> = {
  chat: () => import('./transports/chat.ts'),
  responses: () => import('./transports/responses.ts'),
  messages: () => import('./transports/messages.ts'),
};

/**
 * Creates a model that calls its server within the provider's concurrency limit. A request is sent
 * again only if the server refused a part of it that can be changed. `transport` takes the
 * place of the API's own.
 */
export function createRemoteModel(
  endpoint: Endpoint,
  effort: LlmSettings['effort'],
  access: ModelAccess,
  transport?: Transport,
): Model {
  const timeouts = chooseTimeouts(endpoint);
  // A CLI takes names such as `default`, so the price is that of the model that has answered.
  let priced = endpoint;

  async function attempt(request: ModelRequest, quirks: Quirks): Promise<Turn> {
    const send = transport ?? (await transports[quirks.api]()).send;
    const { signal } = request;
    const breakpoints =
      quirks.refused.includes('breakpoints') || endpoint.program
        ? undefined
        : planBreakpoints(endpoint, quirks.api, request);
    const call = {
      endpoint,
      request,
      effort: quirks.refused.includes('effort') ? undefined : effort,
      quirks,
      cap: chooseCap(endpoint, request, quirks),
      breakpoints,
    };
    return shareCacheWrite(breakpoints?.prefixes ?? [], signal, (onStart) =>
      enqueue(endpoint, signal, () =>
        withHttpClient(signal, timeouts, (http) => send({ ...call, http, onStart })),
      ),
    );
  }

  function toReply(turn: Turn, request: ModelRequest): Reply {
    const tokens = countTokens(turn, request);
    if (turn.model) priced = { ...endpoint, model: turn.model };
    const reported = isOpenRouter(endpoint) ? turn.usd : undefined;
    const usd = reported ?? calculateCost(priced, tokens, access.prices);
    // A truncated turn's reasoning may be unfinished, unless a whole call follows it.
    const keepsRaw = Boolean(turn.raw) && (!turn.truncated || turn.calls.length > 0);
    return {
      kind: turn.truncated ? 'truncated' : 'complete',
      message: {
        role: 'assistant',
        text: stripReasoning(turn.text),
        calls: turn.calls,
        ...(turn.truncated && { truncated: true }),
        ...(keepsRaw && { raw: { model: endpoint.name, items: turn.raw } }),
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
      return getContextWindow(priced);
    },
    estimateCost: (input, output) =>
      calculateCost(priced, { input, output, cacheRead: 0, cacheWrite: 0 }, access.prices),
    async complete(request) {
      try {
        return toReply(await adaptToServer(endpoint, request, attempt), request);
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
