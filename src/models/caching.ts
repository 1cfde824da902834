import { createHash } from 'node:crypto';
import { EventEmitter, once } from 'node:events';
import { estimateTokens } from '../core/usage.ts';
import { type Endpoint, isOpenRouter } from './endpoint.ts';
import { isBreakpoint, type Part } from './message.ts';
import type { ModelRequest } from './model.ts';

/** A request's cache breakpoints. */
export interface Breakpoints {
  /** The parts to mark. */
  parts: Part[];
  /** A hash of all that precedes each mark, where that is long enough to be cached. */
  prefixes: string[];
}

/** Anthropic takes four. The system prompt and the end of the conversation use the others. */
const maxBreakpoints = 2;
const minCachedTokens = 1024;
/** A little less than the shortest time that a provider keeps a prefix, five minutes. */
const cacheLifetimeMs = 280_000;
/** Some servers send nothing until the reply is whole, and that is not worth waiting for. */
const maxWaitMs = 10_000;

/** OpenAI's models from GPT-5.6 on, which match their cache only at breakpoints. */
const newerGpt = /(^|\/)gpt-(5\.([6-9]|\d\d)|[6-9])/;
/** OpenAI's earlier models, which match any prefix. */
const olderGpt = /^(gpt-|chatgpt-|codex-|o\d)/;

/** Chooses the parts to mark. Returns undefined if the model takes no breakpoints. */
export function planBreakpoints(
  endpoint: Endpoint,
  api: Endpoint['api'],
  { system, tools, messages }: ModelRequest,
): Breakpoints | undefined {
  if (!takesBreakpoints(endpoint, api)) return undefined;
  const marks = messages.flatMap((message, turn) =>
    message.role !== 'user'
      ? []
      : message.parts.flatMap((part, index) => {
          if (!isBreakpoint(part)) return [];
          const before = [messages.slice(0, turn), message.parts.slice(0, index + 1)];
          return { part, prefix: [endpoint.baseUrl, endpoint.model, tools, system, before] };
        }),
  );
  const sent = marks.slice(-maxBreakpoints);
  return {
    parts: sent.map(({ part }) => part),
    prefixes: sent
      .filter(({ prefix }) => estimateTokens(prefix) >= minCachedTokens)
      .map(({ prefix }) => createHash('sha256').update(JSON.stringify(prefix)).digest('hex')),
  };
}

function takesBreakpoints(endpoint: Endpoint, api: Endpoint['api']): boolean {
  const { model, provider } = endpoint;
  if (api === 'messages' || newerGpt.test(model)) return true;
  if (isOpenRouter(endpoint)) return model.startsWith('anthropic/');
  // A deployment can have any name, so its server is left to refuse.
  return provider === 'azure' && !olderGpt.test(model);
}

/** The prefixes that a call of this process is writing, and when the others were last used. */
const writing = new Set<string>();
const lastUsed = new Map<string, number>();
const writes = new EventEmitter().setMaxListeners(0);

/**
 * Makes a call once no other is writing one of its prefixes to the cache. A prefix can be read only
 * after the reply that wrote it has started, so calls that start together would each pay to write it.
 */
export async function shareCacheWrite<Result>(
  prefixes: string[],
  signal: AbortSignal,
  call: (onStart: () => void) => Promise<Result>,
): Promise<Result> {
  const isBeingWritten = (): boolean => prefixes.some((prefix) => writing.has(prefix));
  if (isBeingWritten()) {
    const impatience = new AbortController();
    const timer = setTimeout(() => impatience.abort(), maxWaitMs);
    const stop = AbortSignal.any([signal, impatience.signal]);
    while (isBeingWritten() && !stop.aborted)
      await once(writes, 'end', { signal: stop }).catch(() => undefined);
    clearTimeout(timer);
    signal.throwIfAborted();
  }

  for (const [prefix, at] of lastUsed)
    if (Date.now() - at > cacheLifetimeMs) lastUsed.delete(prefix);
  const own = prefixes.filter((prefix) => !lastUsed.has(prefix) && !writing.has(prefix));
  for (const prefix of own) writing.add(prefix);

  let hasEnded = false;
  function endWrite(isCached: boolean): void {
    if (hasEnded) return;
    hasEnded = true;
    for (const prefix of own) writing.delete(prefix);
    if (isCached) for (const prefix of prefixes) lastUsed.set(prefix, Date.now());
    writes.emit('end');
  }

  try {
    const result = await call(() => endWrite(true));
    endWrite(true);
    return result;
  } finally {
    endWrite(false);
  }
}
