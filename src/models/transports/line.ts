import { getErrorMessage } from '../../core/errors.ts';
import { isObject, parseJson } from '../../core/json.ts';
import { ModelError, parseModelError } from '../fault.ts';

/** One HTTP exchange under watch. The SDKs wait for ever on a silent body, and end quietly on an abort. */
export interface Line {
  fetch: typeof fetch;
  /** Counts what the model has written, and throws once that is more than any model writes. */
  wrote(characters: number): void;
}

/** How long a server may be silent before its reply begins, and after. */
export interface Patience {
  beforeMs: number;
  duringMs: number;
}

const maxReplyCharacters = 4_000_000;
const maxStreamBytes = 64_000_000;
const maxLineBytes = 8_000_000;
const maxCallMs = 3_600_000;
const newline = 10;

/** Runs `use`, and turns whatever goes wrong into a `Fault`, or into the signal's reason. */
export async function overLine<Result>(
  signal: AbortSignal,
  patience: Patience,
  use: (line: Line) => Promise<Result>,
): Promise<Result> {
  const hangUp = new AbortController();
  const stop = AbortSignal.any([signal, hangUp.signal]);
  const stallIn = (ms: number, what: string): NodeJS.Timeout =>
    setTimeout(() => hangUp.abort(new ModelError('stalled', `${what} ${ms / 1000} s`)), ms);
  const deadline = stallIn(maxCallMs, 'the reply had not ended after');
  let silence: NodeJS.Timeout | undefined;
  let written = 0;

  function heard(): void {
    clearTimeout(silence);
    if (!stop.aborted)
      silence = stallIn(
        written > 0 ? patience.duringMs : patience.beforeMs,
        'the server was silent for',
      );
  }

  function fail(fault: ModelError): never {
    hangUp.abort(fault);
    throw fault;
  }

  const line: Line = {
    async fetch(url, init) {
      heard();
      // Following a redirect would hand the key to another address.
      const response = await fetch(url, { ...init, signal: stop, redirect: 'manual' });
      const watched = new Response(response.body?.pipeThrough(meter(heard, fail)), response);
      if (response.ok && !response.headers.get('content-type')?.includes('text/html'))
        return watched;
      return fail(await faultOfResponse(watched));
    },
    wrote(characters) {
      const first = written === 0;
      written += characters;
      if (written > maxReplyCharacters) fail(tooLong());
      if (first) heard();
    },
  };

  try {
    const result = await use(line);
    stop.throwIfAborted();
    return result;
  } catch (error) {
    throw stop.aborted ? stop.reason : asFault(error);
  } finally {
    hangUp.abort();
    clearTimeout(silence);
    clearTimeout(deadline);
  }
}

/** It passes on whole lines, since the SDKs search an unfinished one from its start each time that it grows. */
function meter(
  heard: () => void,
  fail: (fault: ModelError) => never,
): TransformStream<Uint8Array, Uint8Array> {
  const held: Uint8Array[] = [];
  let total = 0;
  let passedOn = 0;
  return new TransformStream({
    transform(chunk, output) {
      heard();
      held.push(chunk);
      total += chunk.length;
      if (total > maxStreamBytes || total - passedOn > maxLineBytes) fail(tooLong());
      if (!chunk.includes(newline)) return;
      output.enqueue(Buffer.concat(held.splice(0)));
      passedOn = total;
    },
    flush: (output) => output.enqueue(Buffer.concat(held)),
  });
}

function tooLong(): ModelError {
  return new ModelError(
    'too-long',
    `the reply ran past the limit of ${maxReplyCharacters.toLocaleString('en')} characters`,
  );
}

async function faultOfResponse(response: Response): Promise<ModelError> {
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

function asFault(error: unknown): ModelError {
  if (error instanceof ModelError) return error;
  // Both SDKs keep the body of an error event under `error`.
  if (isObject(error) && error.error) return parseModelError(undefined, error.error);
  let cause = error;
  while (isObject(cause) && cause.cause) cause = cause.cause;
  if (!isObject(cause)) return new ModelError('passing', getErrorMessage(cause));
  // A SyntaxError quotes a scrap of the body, which could be part of a key.
  if (cause.name === 'SyntaxError')
    return new ModelError('passing', 'the reply was not valid JSON');
  return new ModelError('passing', String(cause.message || cause.code));
}
