import { isObject, parseJson } from '../../core/json.ts';
import type { LlmSettings } from '../../core/settings.ts';
import type { Breakpoints } from '../caching.ts';
import { type Endpoint, readEnv } from '../endpoint.ts';
import { ModelError } from '../errors.ts';
import type { AssistantMessage, ToolCall } from '../message.ts';
import type { ModelRequest } from '../model.ts';
import type { Quirks } from '../quirks.ts';
import type { HttpClient } from './http.ts';

/** What a transport needs for one attempt at a model call. */
export interface Call {
  endpoint: Endpoint;
  request: ModelRequest;
  effort: LlmSettings['effort'];
  quirks: Quirks;
  /** The cap to send on the reply's tokens, if any. */
  cap: number | undefined;
  /** Absent if the server takes no cache breakpoints. */
  breakpoints: Breakpoints | undefined;
  http: HttpClient;
  /** To be called when the model starts its reply. By then the provider has cached the prompt. */
  onStart: () => void;
}

export interface Tokens {
  /** All input, cached or not. */
  input: number;
  cacheRead: number;
  cacheWrite: number;
  output: number;
}

/** A model's reply, in the same shape for every API. */
export interface Turn {
  text: string;
  /** The calls that are whole. */
  calls: ToolCall[];
  /** The model hit its output limit. */
  truncated: boolean;
  /** The provider's own items, which must be sent back to this model with the turn. */
  raw?: unknown;
  /** Token counts, which are zero where the server reported none. */
  tokens: Tokens;
  /** The cost that the server reported. */
  usd?: number;
  /** The model that answered, where the transport chose it. */
  model?: string;
}

/** Makes one attempt at a call. Returns a turn that the server has marked as ended, or throws. */
export type Transport = (call: Call) => Promise<Turn>;

export function createIncompleteError(): ModelError {
  return new ModelError('transient', 'the reply ended before it was complete');
}

/**
 * Returns a turn's raw items if this model wrote them. Reasoning is signed or encrypted, so any
 * other model would reject it.
 */
export function getRawItems<Items>(
  message: AssistantMessage,
  endpoint: Endpoint,
): Items | undefined {
  return message.raw?.model === endpoint.name ? (message.raw.items as Items) : undefined;
}

/**
 * Replaces malformed arguments with `{}`. Servers reject them, even if their own model wrote them.
 */
export function toValidArguments(args: string): string {
  return isObject(parseJson(args)) ? args : '{}';
}

/**
 * Whether the response is one JSON body. Some servers and gateways send that instead of a stream.
 */
export function isJsonBody(response: Response): boolean {
  return response.headers.get('content-type')?.includes('application/json') ?? false;
}

interface ClientOptions {
  baseURL: string;
  apiKey: string;
  fetch: typeof fetch;
  maxRetries: 0;
  logLevel: 'off';
  defaultHeaders: Record<string, string | null>;
}

/**
 * Builds an SDK client's options, with the SDK's retries and logging turned off. Also removes the
 * key and headers that an SDK reads from its vendor's environment variables and would send to any
 * provider.
 */
export function buildClientOptions(
  { endpoint, request, http }: Call,
  vendor: 'openai' | 'anthropic',
): ClientOptions {
  const isVendor = endpoint.provider === vendor;
  const vendorHeaders =
    readEnv(`${vendor.toUpperCase()}_CUSTOM_HEADERS`)?.match(/[\w-]+(?= *:)/g) ?? [];
  return {
    baseURL: endpoint.baseUrl,
    apiKey: endpoint.key ?? 'none',
    fetch: http.fetch,
    maxRetries: 0,
    logLevel: 'off',
    defaultHeaders: {
      ...(!isVendor &&
        Object.fromEntries(
          [...vendorHeaders, 'OpenAI-Organization', 'OpenAI-Project'].map((name) => [name, null]),
        )),
      Authorization: endpoint.key ? `Bearer ${endpoint.key}` : null,
      ...listLabelHeaders(request),
    },
  };
}

export function listLabelHeaders({ labels }: ModelRequest): Record<string, string> {
  return {
    'X-Troupe-Run': toHeaderValue(labels.run),
    'X-Troupe-Stage': toHeaderValue(labels.stage),
    'X-Troupe-Task': toHeaderValue(labels.task),
  };
}

function toHeaderValue(label: string): string {
  // The round trip through bytes replaces half a surrogate pair, which cannot be percent-encoded.
  return Buffer.from(label.slice(0, 200))
    .toString()
    .replace(/[^\x20-\x7e]+/g, encodeURIComponent);
}
