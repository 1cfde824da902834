import type { LlmSettings, ModelAccess } from '../core/settings.ts';
import { getDefaultModel } from './choose.ts';
import { type Endpoint, resolveEndpoint } from './endpoint.ts';
import { withAdvice } from './errors.ts';
import type { Model } from './model.ts';
import { withOllamaOverflowCheck } from './ollama.ts';
import { createRemoteModel, transports } from './remote-model.ts';
import { withFallbacks, withRetries } from './retries.ts';
import type { Transport } from './transports/transport.ts';

const minute = 60_000;

/**
 * Opens the stage's model, with retries and fallbacks. `adapt` wraps the model and each fallback.
 * `connect` gives the transport of an installed CLI. No SDK is loaded until the first call.
 */
export function openModel(
  stage: string,
  llm: LlmSettings,
  access: ModelAccess,
  adapt: (model: Model, endpoint: Endpoint) => Model = (model) => model,
  connect?: (endpoint: Endpoint) => Transport | undefined,
): Model {
  const name = new Map(Object.entries(llm.overrides)).get(stage) ?? getDefaultModel(llm, access);
  const first = resolveEndpoint(name, access);
  const fallbacks = llm.fallbacks
    .map((other) => resolveEndpoint(other, access))
    .filter((other) => other.name !== first.name);

  function open(endpoint: Endpoint): Model {
    const isLast = endpoint === (fallbacks.at(-1) ?? first);
    const remote = createRemoteModel(endpoint, llm.effort, access, connect?.(endpoint));
    const guarded =
      endpoint.provider === 'ollama' ? withOllamaOverflowCheck(remote, endpoint) : remote;
    const retrying = withRetries(guarded, isLast ? 30 * minute : minute, undefined, isLast);
    return withAdvice(adapt(retrying, endpoint), endpoint);
  }

  return withFallbacks(open(first), fallbacks.map(open));
}

/** Starts loading the default model's SDK, so that the first call need not wait for that. */
export function preloadModel(llm: LlmSettings, access: ModelAccess): void {
  const { api } = resolveEndpoint(getDefaultModel(llm, access), access);
  // Node loads its HTTP client when that is first used. The first call reports any failure.
  transports[api]()
    .then(() => new Headers())
    .catch(() => undefined);
}
