import type { Endpoint } from './endpoint.ts';
import { ModelError } from './fault.ts';
import type { Model } from './model.ts';
import { inSeconds } from './retries.ts';
import { wrapModel } from './wrap.ts';

export function withAdvice(model: Model, endpoint: Endpoint): Model {
  return wrapModel(model, async (request) => {
    try {
      return await model.complete(request);
    } catch (error) {
      throw error instanceof ModelError ? advise(error, endpoint) : error;
    }
  });
}

/** Words a fault that nothing has fixed for the user: the cause, what the server said, and what to do. */
export function advise(fault: ModelError, endpoint: Endpoint): ModelError {
  const [cause, advice] = explain(fault, endpoint);
  return new ModelError(fault.kind, `${endpoint.name} ${cause} (${fault.message}). ${advice}`);
}

function explain(
  { kind, retryAfterMs }: ModelError,
  { provider, model, baseUrl, key, keySource }: Endpoint,
): [string, string] {
  const later = retryAfterMs === undefined ? 'later' : `in ${inSeconds(retryAfterMs)}`;
  switch (kind) {
    case 'key':
      return key
        ? ['rejected the API key', `Check ${keySource}.`]
        : ['needs an API key', `Set ${keySource}.`];
    case 'credit':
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
        "Check the model's name, and the address, which most often ends in /v1.",
      ];
    case 'refusal':
      return ['refused the task', 'Reword the requirement, or use another model.'];
    case 'passing':
    case 'stalled':
      return [`gave no reply at ${baseUrl}`, `Check that the server is up, or try again ${later}.`];
    case 'too-long':
      return ['does not stop writing', 'Use another model.'];
    default:
      return ['rejected the request', 'Check the `llm` settings, or use another model.'];
  }
}
