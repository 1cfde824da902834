import type { LlmSettings, ModelAccess } from '../core/settings.ts';
import { withAdvice } from './advice.ts';
import { defaultModel } from './choose.ts';
import { type Endpoint, resolveEndpoint } from './endpoint.ts';
import { withFallbacks } from './fallbacks.ts';
import type { Model } from './model.ts';
import { withinOllamaWindow } from './ollama.ts';
import { remoteModel } from './remote-model.ts';
import { withRetries } from './retries.ts';

const minute = 60_000;

/**
 * The stage's model, with its retries and fallbacks. `adapt` wraps each of those models in turn.
 * No SDK is loaded until the first call.
 */
export function openModel(
  stage: string,
  llm: LlmSettings,
  access: ModelAccess,
  adapt: (model: Model, endpoint: Endpoint) => Model = (model) => model,
): Model {
  const name = new Map(Object.entries(llm.overrides)).get(stage) ?? defaultModel(llm, access);
  const first = resolveEndpoint(name, access);
  const fallbacks = llm.fallbacks
    .map((other) => resolveEndpoint(other, access))
    .filter((other) => other.name !== first.name);

  function open(endpoint: Endpoint): Model {
    const isLast = endpoint === (fallbacks.at(-1) ?? first);
    const remote = remoteModel(endpoint, llm.effort, access);
    const guarded = endpoint.provider === 'ollama' ? withinOllamaWindow(remote, endpoint) : remote;
    const patient = withRetries(guarded, isLast ? 30 * minute : minute);
    return withAdvice(adapt(patient, endpoint), endpoint);
  }

  return withFallbacks(open(first), fallbacks.map(open));
}
