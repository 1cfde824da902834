import { z } from 'zod';
import { estimateTokens } from '../core/usage.ts';
import type { Endpoint } from './endpoint.ts';
import type { Model } from './model.ts';
import { withHttpClient } from './transports/http.ts';

const loadedModels = z.object({
  models: z.array(z.object({ name: z.string(), context_length: z.int().positive().optional() })),
});
const maxLoadMs = 300_000;

/**
 * Reports an overflow if the conversation does not fit the context window. Ollama would silently
 * drop the oldest messages.
 */
export function withOllamaOverflowCheck(model: Model, endpoint: Endpoint): Model {
  let window = endpoint.settings.context_window;
  return {
    name: model.name,
    get contextWindow() {
      return window;
    },
    estimateCost: (inputTokens, outputTokens) => model.estimateCost(inputTokens, outputTokens),
    async complete(request) {
      // If the server has a problem, the call below reports it.
      window ??= await fetchOllamaWindow(endpoint, request.signal).catch(() => undefined);
      if (window && estimateTokens(request.system, request.tools, request.messages) > window)
        return { kind: 'overflow' };
      return model.complete(request);
    },
  };
}

/**
 * Asks Ollama for the model's context window, loading the model if needed. Old servers do not
 * report it.
 */
export function fetchOllamaWindow(
  { baseUrl, model, key }: Endpoint,
  signal: AbortSignal,
): Promise<number | undefined> {
  const api = `${baseUrl.replace(/\/v1$/, '')}/api`;
  const headers = {
    'content-type': 'application/json',
    ...(key && { authorization: `Bearer ${key}` }),
  };
  const names = [model, `${model}:latest`].map((name) => name.toLowerCase());

  return withHttpClient(
    signal,
    { beforeReplyMs: maxLoadMs, duringReplyMs: maxLoadMs },
    async (http) => {
      async function findLoadedModel(): Promise<{ context_length?: number } | undefined> {
        const listing = loadedModels.safeParse(
          await (await http.fetch(`${api}/ps`, { headers })).json(),
        );
        return listing.data?.models.find(({ name }) => names.includes(name.toLowerCase()));
      }

      const already = await findLoadedModel();
      if (already) return already.context_length;
      // A request with no prompt loads the model.
      await (
        await http.fetch(`${api}/generate`, {
          method: 'POST',
          headers,
          body: JSON.stringify({ model, stream: false }),
        })
      ).text();
      return (await findLoadedModel())?.context_length;
    },
  );
}
