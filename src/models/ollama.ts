import { z } from 'zod';
import { estimateTokens } from '../core/usage.ts';
import type { Endpoint } from './endpoint.ts';
import type { Model } from './model.ts';
import { overLine } from './transports/line.ts';

const loadedModels = z.object({
  models: z.array(z.object({ name: z.string(), context_length: z.int().positive().optional() })),
});
const loadingMs = 300_000;

/** Ollama drops the oldest messages of a conversation that does not fit, and says nothing. This reports the overflow. */
export function withinOllamaWindow(model: Model, endpoint: Endpoint): Model {
  let window = endpoint.settings.context_window;
  return {
    name: model.name,
    get contextWindow() {
      return window;
    },
    priceOf: (inputTokens, outputTokens) => model.priceOf(inputTokens, outputTokens),
    async complete(request) {
      // Whatever is wrong with the server, the call itself will tell.
      window ??= await ollamaWindow(endpoint, request.signal).catch(() => undefined);
      if (window && estimateTokens(request.system, request.tools, request.messages) > window)
        return { kind: 'overflow' };
      return model.complete(request);
    },
  };
}

/** The context that the server gives this model, which it tells only once the model is loaded. Old servers never tell. */
export function ollamaWindow(
  { baseUrl, model, key }: Endpoint,
  signal: AbortSignal,
): Promise<number | undefined> {
  const api = `${baseUrl.replace(/\/v1$/, '')}/api`;
  const headers = {
    'content-type': 'application/json',
    ...(key && { authorization: `Bearer ${key}` }),
  };
  const names = [model, `${model}:latest`].map((name) => name.toLowerCase());

  return overLine(signal, { beforeMs: loadingMs, duringMs: loadingMs }, async (line) => {
    async function loaded(): Promise<{ context_length?: number } | undefined> {
      const listing = loadedModels.safeParse(
        await (await line.fetch(`${api}/ps`, { headers })).json(),
      );
      return listing.data?.models.find(({ name }) => names.includes(name.toLowerCase()));
    }

    const already = await loaded();
    if (already) return already.context_length;
    // A request with no prompt loads the model.
    await (
      await line.fetch(`${api}/generate`, {
        method: 'POST',
        headers,
        body: JSON.stringify({ model, stream: false }),
      })
    ).text();
    return (await loaded())?.context_length;
  });
}
