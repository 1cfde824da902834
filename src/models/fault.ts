import { UserError } from '../core/errors.ts';

export type ModelErrorKind =
  | 'passing'
  | 'stalled'
  | 'rate-limit'
  | 'overflow'
  | 'too-long'
  | 'no-tools'
  | 'no-schema'
  | 'key'
  | 'credit'
  | 'not-found'
  | 'refusal'
  | 'rejected';

/** A failed model call. Its kind decides what is done about it; one that nothing fixes reaches the user. */
export class ModelError extends UserError {
  constructor(
    readonly kind: ModelErrorKind,
    message: string,
    readonly retryAfterMs?: number,
  ) {
    super(message);
  }
}

export function isModelError(error: unknown, ...kinds: ModelErrorKind[]): error is ModelError {
  return error instanceof ModelError && kinds.includes(error.kind);
}

const overflow = anyOf(
  'context_length_exceeded',
  'exceed_context_size',
  'exceeds? the (available )?context',
  'prompt is too long',
  'maximum context length',
  'maximum model length',
  'input token count.{0,40}exceeds',
  'greater than the context length',
  'exceed context limit',
  'context size has been exceeded',
);
// Gemini's passing 429 also says "exceeded your current quota", so codes decide and not that phrase.
const noCredit = anyOf(
  'insufficient_quota',
  'credit_balance_exhausted',
  'spend_limit_(exceeded|reached)',
  'usage_limit_exceeded',
  'specified API usage limits',
  'credit balance is too low',
  'RequestsPerDay',
  'TokensPerModelPerDay',
);
const noTools = anyOf(
  '(not|n.t) support (tool|function)',
  'no endpoints found that support tool',
  '--jinja',
  '--enable-auto-tool-choice',
  '(tools?|function)( call(s|ing)| use)?\\W{0,3}(is |are )?(not supported|unsupported)',
  '(unsupported|unknown|unrecognized) (param\\w*|field|request argument supplied)\\W{1,4}tools',
);
const noSchema = anyOf('response_format', 'json.schema', 'grammar', 'structured output');
const badKey = anyOf(
  'invalid_api_key',
  'authentication_error',
  'API key not valid',
  'valid API key',
);
const refusal = anyOf('content_filter', 'content_policy', 'moderation', 'invalid_prompt');

/** Reads an error body. `status` is undefined for an error that arrived inside a successful response. */
export function parseModelError(
  status: number | undefined,
  body: unknown,
  headers?: Headers,
): ModelError {
  const error = unwrap(body);
  const code = status ?? [error.status_code, error.code].find((value) => typeof value === 'number');
  // Groq quotes the model's own output, which may hold any of the phrases above.
  const text = JSON.stringify({ ...error, failed_generation: undefined });
  const wait = retryAfterMs(headers, text);
  const said = [error.message ?? error.detail ?? error.code, error.metadata?.raw]
    .filter(Boolean)
    .map(asText)
    .join(': ');
  return new ModelError(
    kindOf(code, text, wait),
    [status && `HTTP ${status}`, said].filter(Boolean).join(': ') || text,
    wait,
  );
}

function kindOf(
  status: number | undefined,
  text: string,
  wait: number | undefined,
): ModelErrorKind {
  if (noCredit.test(text)) return 'credit';
  if (status === 402) return wait === undefined ? 'credit' : 'rate-limit';
  if (status === 429) return 'rate-limit';
  if (status === 413 || overflow.test(text)) return 'overflow';
  if (noTools.test(text)) return 'no-tools';
  if (status === 401 || badKey.test(text)) return 'key';
  if (refusal.test(text)) return 'refusal';
  if (text.includes('tool_use_failed')) return 'passing';
  if (noSchema.test(text)) return 'no-schema';
  if (status === 404) return 'not-found';
  if (status === undefined) return text.includes('rate_limit') ? 'rate-limit' : 'passing';
  return status >= 500 || status === 408 || status === 409 ? 'passing' : 'rejected';
}

interface ErrorBody {
  message?: unknown;
  detail?: unknown;
  code?: unknown;
  status_code?: unknown;
  error?: unknown;
  metadata?: { raw?: unknown };
}

function unwrap(body: unknown): ErrorBody {
  if (Array.isArray(body)) return unwrap(body[0]);
  if (typeof body !== 'object' || body === null) return { message: body };
  const outer: ErrorBody = body;
  return outer.error ? { ...outer, error: undefined, ...unwrap(outer.error) } : outer;
}

function retryAfterMs(headers: Headers | undefined, body: string): number | undefined {
  const after = headers?.get('retry-after') ?? /"retryDelay":"([\d.]+)s"/.exec(body)?.[1] ?? '';
  const waits = [
    parseFloat(headers?.get('retry-after-ms') ?? ''),
    /^[\d.]+$/.test(after) ? Number(after) * 1000 : Date.parse(after) - Date.now(),
  ];
  return waits.find((wait) => wait >= 0);
}

function asText(value: unknown): string {
  return typeof value === 'string' ? value : JSON.stringify(value);
}

function anyOf(...phrases: string[]): RegExp {
  return new RegExp(phrases.join('|'), 'i');
}
