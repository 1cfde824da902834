import { UserError } from '../core/errors.ts';
import type { LlmSettings, ModelAccess } from '../core/settings.ts';
import { advise } from './advice.ts';
import { defaultModel } from './choose.ts';
import { type Endpoint, resolveEndpoint } from './endpoint.ts';
import { ModelError } from './fault.ts';
import { ollamaWindow } from './ollama.ts';
import { fitToShow } from './secrets.ts';

const smallestWindow = { native: 16_000, text: 8000 };

/** Throws a `UserError` for what can be found before any work starts. Only Ollama is asked anything. */
export async function checkModels(llm: LlmSettings, access: ModelAccess): Promise<void> {
  for (const name of new Set([defaultModel(llm, access), ...Object.values(llm.overrides)])) {
    const endpoint = resolveEndpoint(name, access);
    if (endpoint.provider !== 'ollama') continue;
    try {
      await checkWindow(endpoint, llm);
    } catch (error) {
      if (!(error instanceof ModelError)) throw error;
      // A server that is down is what fallbacks are for.
      if (llm.fallbacks.length === 0)
        throw advise(new ModelError(error.kind, fitToShow(error.message, access)), endpoint);
    }
  }
}

async function checkWindow(endpoint: Endpoint, { tools }: LlmSettings): Promise<void> {
  const window =
    endpoint.settings.context_window ??
    (await ollamaWindow(endpoint, new AbortController().signal));
  if (window === undefined || window >= smallestWindow[tools]) return;
  const lighter =
    window >= smallestWindow.text ? ' If the model cannot take more, set `llm.tools: text`.' : '';
  throw new UserError(
    `Ollama gives ${endpoint.model} a context of ${window} tokens, and troupe needs at least ${smallestWindow[tools]}. ` +
      `Restart it with \`OLLAMA_CONTEXT_LENGTH=64000 ollama serve\`.${lighter}`,
  );
}
