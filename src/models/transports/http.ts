import { getErrorMessage } from '../../core/errors.ts';
import { isObject, parseJson } from '../../core/json.ts';
import { ModelError, parseModelError } from '../errors.ts';

/**
 * An HTTP client for one model call, with time-outs and size limits. The SDKs wait forever on a
 * silent body, and end without an error on an abort.
 */
export interface HttpClient {
  fetch: typeof fetch;
  /** Counts the model's output, and throws once it exceeds the size limit. */
  countOutput(characters: number): void;
}

/** How long a server may be silent before its reply starts, and during the reply. */
export interface IdleTimeouts {
  beforeReplyMs: number;
  duringReplyMs: number;
}

const maxReplyCharacters = 4_000_000;
const maxStreamBytes = 64_000_000;
const maxLineBytes = 8_000_000;
const maxCallMs = 3_600_000;
const newline = 10;

/**
 * Runs `use` with an HTTP client. Throws a `ModelError` for any failure, or the signal's reason on
 * an abort.
 */
export async function withHttpClient<Result>(
  signal: AbortSignal,
  timeouts: IdleTimeouts,
  use: (http: HttpClient) => Promise<Result>,
): Promise<Result> {
  const controller = new AbortController();
  const stop = AbortSignal.any([signal, controller.signal]);
  const abortAfter = (ms: number, what: string): NodeJS.Timeout =>
    setTimeout(() => controller.abort(new ModelError('stalled', `${what} ${ms / 1000} s`)), ms);
  const deadline = abortAfter(maxCallMs, 'the reply was not complete after');
  let idleTimer: NodeJS.Timeout | undefined;
  let written = 0;

  function resetIdleTimer(): void {
    clearTimeout(idleTimer);
    if (!stop.aborted)
      idleTimer = abortAfter(
        written > 0 ? timeouts.duringReplyMs : timeouts.beforeReplyMs,
        'the server sent nothing for',
      );
  }

  function fail(error: ModelError): never {
    controller.abort(error);
    throw error;
  }

  const http: HttpClient = {
    async fetch(url, init) {
      resetIdleTimer();
      // Following a redirect would hand the key to another address.
      const response = await fetch(url, { ...init, signal: stop, redirect: 'manual' });
      const watched = new Response(
        response.body?.pipeThrough(limitStream(resetIdleTimer, fail)),
        response,
      );
      if (response.ok && !response.headers.get('content-type')?.includes('text/html'))
        return watched;
      return fail(await readErrorResponse(watched));
    },
    countOutput(characters) {
      const first = written === 0;
      written += characters;
      if (written > maxReplyCharacters) fail(createTooLongError());
      if (first) resetIdleTimer();
    },
  };

  try {
    const result = await use(http);
    stop.throwIfAborted();
    return result;
  } catch (error) {
    throw stop.aborted ? stop.reason : toModelError(error);
  } finally {
    controller.abort();
    clearTimeout(idleTimer);
    clearTimeout(deadline);
  }
}

/**
 * Limits a response's size and reports its activity. It forwards only whole lines, since the SDKs
 * rescan an unfinished line each time that it grows.
 */
function limitStream(
  resetIdleTimer: () => void,
  fail: (error: ModelError) => never,
): TransformStream<Uint8Array, Uint8Array> {
  const pending: Uint8Array[] = [];
  let total = 0;
  let forwarded = 0;
  return new TransformStream({
    transform(chunk, output) {
      resetIdleTimer();
      pending.push(chunk);
      total += chunk.length;
      if (total > maxStreamBytes || total - forwarded > maxLineBytes) fail(createTooLongError());
      if (!chunk.includes(newline)) return;
      output.enqueue(Buffer.concat(pending.splice(0)));
      forwarded = total;
    },
    flush: (output) => output.enqueue(Buffer.concat(pending)),
  });
}

function createTooLongError(): ModelError {
  return new ModelError(
    'too-long',
    `the reply exceeded the limit of ${maxReplyCharacters.toLocaleString('en')} characters`,
  );
}

async function readErrorResponse(response: Response): Promise<ModelError> {
  const location = response.headers.get('location');
  if (location) return new ModelError('not-found', `the server redirects to ${location}`);
  if (response.ok) return new ModelError('not-found', 'the server sent a web page');
  const body = await response.text();
  return parseModelError(
    response.status,
    parseJson(body) ?? body.replace(/<[^<>]*>/g, ' '),
    response.headers,
  );
}

function toModelError(error: unknown): ModelError {
  if (error instanceof ModelError) return error;
  // Both SDKs keep the body of an error event under `error`.
  if (isObject(error) && error.error) return parseModelError(undefined, error.error);
  let cause = error;
  while (isObject(cause) && cause.cause) cause = cause.cause;
  if (!isObject(cause)) return new ModelError('transient', getErrorMessage(cause));
  // A SyntaxError quotes a piece of the body, which could be part of a key.
  if (cause.name === 'SyntaxError')
    return new ModelError('transient', 'the reply was not valid JSON');
  return new ModelError('transient', String(cause.message || cause.code));
}
