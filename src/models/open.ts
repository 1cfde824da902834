import { withAdvice } from './advice.ts';
import { defaultModel } from './choose.ts';
import { resolveEndpoint, type Endpoint } from './endpoint.ts';
import { withFallbacks } from './fallbacks.ts';
import type { Model } from './model.ts';
import { remoteModel } from './remote-model.ts';
import { withRetries } from './retries.ts';
import type { LlmSettings, ModelAccess } from './settings.ts';

const minute = 60_000;

/** The stage's model, with its retries and fallbacks. No SDK is loaded until the first call. */
export function openModel(stage: string, llm: LlmSettings, access: ModelAccess): Model {
  const name = new Map(Object.entries(llm.overrides)).get(stage) ?? defaultModel(llm, access);
  const first = resolveEndpoint(name, access);
  const fallbacks = llm.fallbacks.map((other) => resolveEndpoint(other, access)).filter((other) => other.name !== first.name);

  function open(endpoint: Endpoint): Model {
    const isLast = endpoint === (fallbacks.at(-1) ?? first);
    const patient = withRetries(remoteModel(endpoint, llm.effort, access), isLast ? 30 * minute : minute);
    return withAdvice(patient, endpoint);
  }

  return withFallbacks(open(first), fallbacks.map(open));
}
