import { UserError } from '../core/errors.ts';
import type { Endpoint, ProgramPreset } from './endpoint.ts';
import { type Model, wrapModel } from './model.ts';

export type ModelErrorKind =
  | 'transient'
  | 'stalled'
  | 'rate-limit'
  /** A plan's allowance is used up for now. */
  | 'usage-limit'
  /** An installed CLI failed, or cannot be driven safely. */
  | 'program'
  | 'overflow'
  | 'too-long'
  | 'no-tools'
  | 'no-schema'
  | 'key'
  | 'credit'
  | 'not-found'
  | 'refusal'
  | 'rejected';

/** A failed model call. Its kind decides whether it is retried, handled or shown to the user. */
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

const overflow = matchAny(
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
// Gemini's transient 429 also says "exceeded your current quota", so that phrase is not listed.
const noCredit = matchAny(
  'insufficient_quota',
  'credit_balance_exhausted',
  'spend_limit_(exceeded|reached)',
  'usage_limit_exceeded',
  'specified API usage limits',
  'credit balance is too low',
  'RequestsPerDay',
  'TokensPerModelPerDay',
  'free_tier\\w*, limit: 0\\b',
);
const noTools = matchAny(
  '(not|n.t) support (tool|function)',
  'no endpoints found that support tool',
  '--jinja',
  '--enable-auto-tool-choice',
  '(tools?|function)( call(s|ing)| use)?\\W{0,3}(is |are )?(not supported|unsupported)',
  '(unsupported|unknown|unrecognized) (param\\w*|field|request argument supplied)\\W{1,4}tools',
);
const rateLimit = matchAny('rate.limit', 'too.many.requests');
const noSchema = matchAny('response_format', 'json.schema', 'grammar', 'structured output');
const badKey = matchAny(
  'invalid_api_key',
  'authentication_error',
  'API key not valid',
  'valid API key',
);
const refusal = matchAny('content_filter', 'content_policy', 'moderation', 'invalid_prompt');

/**
 * Parses an error body. `status` is undefined for an error that arrived inside a successful
 * response.
 */
export function parseModelError(
  status: number | undefined,
  body: unknown,
  headers?: Headers,
): ModelError {
  const error = unwrap(body);
  const code = status ?? [error.status_code, error.code].find((value) => typeof value === 'number');
  // Groq quotes the model's own output, which may hold any of the phrases above.
  const text = JSON.stringify({ ...error, failed_generation: undefined });
  const wait = parseRetryAfter(headers, text);
  const detail = [error.message ?? error.detail ?? error.code, error.metadata?.raw]
    .filter(Boolean)
    .map(toText)
    .join(': ');
  return new ModelError(
    classifyError(code, text, wait),
    [status && `HTTP ${status}`, detail].filter(Boolean).join(': ') || text,
    wait,
  );
}

function classifyError(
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
  if (text.includes('tool_use_failed')) return 'transient';
  if (noSchema.test(text)) return 'no-schema';
  if (status === 404) return 'not-found';
  if (status === undefined) return rateLimit.test(text) ? 'rate-limit' : 'transient';
  return status >= 500 || status === 408 || status === 409 ? 'transient' : 'rejected';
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

function parseRetryAfter(headers: Headers | undefined, body: string): number | undefined {
  const stated = /(?:"retryDelay":"|retry after )([\d.]+) ?s/i.exec(body)?.[1];
  const after = headers?.get('retry-after') ?? stated ?? '';
  const waits = [
    parseFloat(headers?.get('retry-after-ms') ?? ''),
    /^[\d.]+$/.test(after) ? Number(after) * 1000 : Date.parse(after) - Date.now(),
  ];
  return waits.find((wait) => wait >= 0);
}

function toText(value: unknown): string {
  return typeof value === 'string' ? value : JSON.stringify(value);
}

function matchAny(...phrases: string[]): RegExp {
  return new RegExp(phrases.join('|'), 'i');
}

/** Adds advice for the user to the model's errors. */
export function withAdvice(model: Model, endpoint: Endpoint): Model {
  return wrapModel(model, async (request) => {
    try {
      return await model.complete(request);
    } catch (error) {
      throw error instanceof ModelError ? addAdvice(error, endpoint) : error;
    }
  });
}

/** Rewords an error for the user: the cause, what the server said, and what to do. */
export function addAdvice(error: ModelError, endpoint: Endpoint): ModelError {
  const { program } = endpoint;
  const [cause, advice] = (program && explainProgram(error, program)) ?? explain(error, endpoint);
  return new ModelError(error.kind, `${endpoint.name} ${cause} (${error.message}). ${advice}`);
}

function explainProgram(
  { kind }: ModelError,
  { command, label, signIn }: ProgramPreset,
): [string, string] | undefined {
  switch (kind) {
    case 'key':
      return ['is not signed in', `Run \`${signIn}\`, or check the key that ${label} uses.`];
    case 'usage-limit':
      return ['has reached a usage limit', 'Try again later, or use another model.'];
    case 'program':
      return [
        'could not be used',
        `Check that \`${command}\` works, and run \`${command} update\`.`,
      ];
    case 'not-found':
      return ['was not found', `Give a name that \`${command} --model\` takes, or \`default\`.`];
    case 'transient':
    case 'stalled':
      return ['did not answer', `Check that \`${command}\` works, or try again later.`];
    default:
      return undefined;
  }
}

function explain(
  { kind, message, retryAfterMs }: ModelError,
  { provider, model, baseUrl, key, keySource }: Endpoint,
): [string, string] {
  const later = retryAfterMs === undefined ? 'later' : `in ${formatSeconds(retryAfterMs)}`;
  switch (kind) {
    case 'key':
      return key
        ? ['rejected the API key', `Check ${keySource}.`]
        : ['needs an API key', `Set ${keySource}.`];
    case 'credit':
      if (/free_tier\w*, limit: 0\b/.test(message))
        return ['has no free tier', 'Turn on billing for the key, or use a Flash model.'];
      return [
        'has no credit or quota left',
        'Add credit or raise the limit with the provider, or use another model.',
      ];
    case 'rate-limit':
      return [
        'is still rate limited',
        `Try again ${later}, or lower providers.${provider}.concurrency.`,
      ];
    case 'not-found':
      if (provider === 'ollama')
        return [`was not found at ${baseUrl}`, `Run \`ollama pull ${model}\`.`];
      return [
        `was not found at ${baseUrl}`,
        "Check the model's name, and the address, which usually ends in /v1.",
      ];
    case 'refusal':
      return ['refused the task', 'Reword the requirement, or use another model.'];
    case 'transient':
    case 'stalled':
      return [
        `did not respond at ${baseUrl}`,
        `Check that the server is up, or try again ${later}.`,
      ];
    case 'too-long':
      return ['sent a reply that is too long', 'Use another model.'];
    default:
      return ['rejected the request', 'Check the `llm` settings, or use another model.'];
  }
}

export function formatSeconds(ms: number): string {
  return `${ms < 10_000 ? Number((ms / 1000).toFixed(1)) : Math.round(ms / 1000)} s`;
}
