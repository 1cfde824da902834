import { variable } from '../endpoint.ts';
import type { Call } from './transport.ts';

interface ClientOptions {
  baseURL: string;
  apiKey: string;
  fetch: typeof fetch;
  maxRetries: 0;
  logLevel: 'off';
  defaultHeaders: Record<string, string | null>;
}

/**
 * Retries and time-outs are troupe's own, and an SDK must never print. Left alone, each SDK would also take a key and
 * headers from its maker's environment variables and send them to whichever provider it is calling.
 */
export function clientOptions(
  { endpoint, request, line }: Call,
  maker: 'openai' | 'anthropic',
): ClientOptions {
  const { run, stage, task } = request.labels;
  const isMaker = endpoint.provider === maker;
  const makersHeaders =
    variable(`${maker.toUpperCase()}_CUSTOM_HEADERS`)?.match(/[\w-]+(?= *:)/g) ?? [];
  return {
    baseURL: endpoint.baseUrl,
    apiKey: endpoint.key ?? 'none',
    fetch: line.fetch,
    maxRetries: 0,
    logLevel: 'off',
    defaultHeaders: {
      ...(!isMaker &&
        Object.fromEntries(
          [...makersHeaders, 'OpenAI-Organization', 'OpenAI-Project'].map((name) => [name, null]),
        )),
      Authorization: endpoint.key ? `Bearer ${endpoint.key}` : null,
      'X-Troupe-Run': headerValue(run),
      'X-Troupe-Stage': headerValue(stage),
      'X-Troupe-Task': headerValue(task),
    },
  };
}

function headerValue(label: string): string {
  // The round trip through bytes replaces half a surrogate pair, which cannot be percent-encoded.
  return Buffer.from(label.slice(0, 200))
    .toString()
    .replace(/[^\x20-\x7e]+/g, encodeURIComponent);
}
