import { createRequire } from 'node:module';
import type { ModelAccess, Price } from '../core/settings.ts';
import type { Endpoint } from './endpoint.ts';
import type { Tokens } from './transports/transport.ts';
import type * as GenaiPrices from '@pydantic/genai-prices';

interface Listing {
  price: Price;
  contextWindow: number;
}

/** List prices on 2027-01-02 of the default models, which the price package does not know yet. */
const recentModels = new Map<string, Listing>([
  [
    'gpt-6.2-sol',
    { price: { input: 2, output: 10, cache_read: 0.1, cache_write: 2.5 }, contextWindow: 272_000 },
  ],
  [
    'claude-sonnet-5-6',
    {
      price: { input: 2, output: 10, cache_read: 0.1, cache_write: 2.5 },
      contextWindow: 1_000_000,
    },
  ],
]);

/** Calculates a call's cost in dollars. An unknown price gives null, never zero. */
export function calculateCost(
  endpoint: Endpoint,
  tokens: Tokens,
  prices: ModelAccess['prices'],
): number | null {
  const own = new Map(Object.entries(prices));
  const price = own.get(endpoint.name) ?? own.get(endpoint.model);
  if (price) return applyPrice(price, tokens);
  if (isFree(endpoint)) return 0;
  const recent = findRecentModel(endpoint);
  return recent
    ? applyPrice(recent.price, tokens)
    : (lookUpPrice(endpoint, tokens)?.total_price ?? null);
}

export function getContextWindow(endpoint: Endpoint): number | undefined {
  // A local server's window is whatever it was started with.
  if (endpoint.settings.context_window || endpoint.local) return endpoint.settings.context_window;
  const noTokens = { input: 0, cacheRead: 0, cacheWrite: 0, output: 0 };
  return (
    findRecentModel(endpoint)?.contextWindow ??
    lookUpPrice(endpoint, noTokens)?.model.context_window
  );
}

/** Finds the model in `recentModels`, ignoring the vendor prefix that routers add. */
function findRecentModel({ model }: Endpoint): Listing | undefined {
  return recentModels.get(model.replace(/^(openai|anthropic)\//, ''));
}

/** Whether calls are free. Ollama forwards models tagged `cloud` to its paid service. */
function isFree(endpoint: Endpoint): boolean {
  return endpoint.local && !/[:-]cloud$/.test(endpoint.model);
}

function applyPrice(price: Price, { input, cacheRead, cacheWrite, output }: Tokens): number {
  const uncached = (input - cacheRead - cacheWrite) * price.input;
  const cached =
    cacheRead * (price.cache_read ?? price.input) + cacheWrite * (price.cache_write ?? price.input);
  return (uncached + cached + output * price.output) / 1_000_000;
}

function lookUpPrice(endpoint: Endpoint, tokens: Tokens): GenaiPrices.PriceCalculationResult {
  // Required rather than imported: it is large and seldom needed, and a price is asked for
  // synchronously.
  const catalogue = createRequire(import.meta.url)('@pydantic/genai-prices') as typeof GenaiPrices;
  const byAddress = catalogue.findProvider({ providerApiUrl: endpoint.baseUrl });
  const provider = byAddress ?? catalogue.findProvider({ providerId: endpoint.provider });
  if (!provider) return null;
  const usage = {
    input_tokens: tokens.input,
    cache_read_tokens: tokens.cacheRead,
    cache_write_tokens: tokens.cacheWrite,
    output_tokens: tokens.output,
  };
  return catalogue.calcPrice(usage, endpoint.model, { providerId: provider.id });
}
