import { addAbortListener } from 'node:events';
import pLimit, { type LimitFunction } from 'p-limit';
import type { LlmSettings, ModelAccess } from '../core/settings.ts';
import { estimateTokens } from '../core/usage.ts';
import type { Endpoint } from './endpoint.ts';
import { isModelError, ModelError } from './fault.ts';
import type { Model, ModelRequest, Reply } from './model.ts';
import { contextWindowOf, costOf } from './prices.ts';
import { stripReasoning } from './reasoning.ts';
import { fitToShow } from './secrets.ts';
import { overLine, type Patience } from './transports/line.ts';
import type { Tokens, Transport, Turn } from './transports/transport.ts';

const transports: Record<Endpoint['api'], () => Promise<{ send: Transport }>> = {
  chat: () => import('./transports/chat.ts'),
  responses: () => import('./transports/responses.ts'),
  messages: () => import('./transports/messages.ts'),
};

/** One attempt a call, within the provider's limit on concurrent calls. */
export function remoteModel(
  endpoint: Endpoint,
  effort: LlmSettings['effort'],
  access: ModelAccess,
): Model {
  const patience = patienceWith(endpoint);

  async function attempt(request: ModelRequest): Promise<Turn> {
    const { send } = await transports[endpoint.api]();
    const { signal } = request;
    return inTurn(endpoint, signal, () =>
      overLine(signal, patience, (line) => send({ endpoint, request, effort, line })),
    );
  }

  function replyOf(turn: Turn, request: ModelRequest): Reply {
    const tokens = withEstimates(turn, request);
    const usd =
      endpoint.provider === 'openrouter' && turn.usd
        ? turn.usd
        : costOf(endpoint, tokens, access.prices);
    // What is kept of a cut turn would hold calls that get no result.
    const raw = turn.cut || !turn.raw ? undefined : { model: endpoint.name, items: turn.raw };
    return {
      kind: turn.cut ? 'cut' : 'complete',
      message: {
        role: 'assistant',
        text: stripReasoning(turn.text),
        calls: turn.cut ? [] : turn.calls,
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
      return contextWindowOf(endpoint);
    },
    priceOf: (input, output) =>
      costOf(endpoint, { input, output, cacheRead: 0, cacheWrite: 0 }, access.prices),
    async complete(request) {
      try {
        return replyOf(await attempt(request), request);
      } catch (error) {
        if (isModelError(error, 'overflow')) return { kind: 'overflow' };
        // The server may be one that holds a long tool call back until it is whole.
        if (isModelError(error, 'stalled'))
          patience.duringMs = Math.min(patience.duringMs * 2, patience.beforeMs);
        throw error instanceof ModelError
          ? new ModelError(error.kind, fitToShow(error.message, access), error.retryAfterMs)
          : error;
      }
    },
  };
}

/** Five minutes is also the longest silence that Node's `fetch` bears. */
function patienceWith({ settings, custom, local }: Endpoint): Patience {
  const beforeMs = (settings.idle_timeout ?? 300) * 1000;
  return { beforeMs, duringMs: custom && !local && !settings.idle_timeout ? 45_000 : beforeMs };
}

const queues = new Map<string, LimitFunction>();

/** The queue is shared by every run in the process. A call that is aborted while it waits leaves at once. */
function inTurn(endpoint: Endpoint, signal: AbortSignal, call: () => Promise<Turn>): Promise<Turn> {
  const concurrency = endpoint.settings.concurrency ?? (endpoint.local ? 1 : Infinity);
  const key = `${endpoint.provider} ${endpoint.baseUrl} ${concurrency}`;
  const queue = queues.get(key) ?? pLimit(concurrency);
  queues.set(key, queue);
  signal.throwIfAborted();
  return new Promise((resolve, reject) => {
    const leave = addAbortListener(signal, () => reject(signal.reason));
    queue(call)
      .then(resolve, reject)
      .finally(() => leave[Symbol.dispose]());
  });
}

/** A call that counted as nothing would slip past the budget. */
function withEstimates(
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
