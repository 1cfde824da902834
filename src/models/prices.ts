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

/** In dollars. An unknown price is null, never zero. */
export function costOf(
  endpoint: Endpoint,
  tokens: Tokens,
  prices: ModelAccess['prices'],
): number | null {
  const own = new Map(Object.entries(prices));
  const price = own.get(endpoint.name) ?? own.get(endpoint.model);
  if (price) return charge(price, tokens);
  if (isFree(endpoint)) return 0;
  const recent = recentModelOf(endpoint);
  return recent ? charge(recent.price, tokens) : (lookUp(endpoint, tokens)?.total_price ?? null);
}

export function contextWindowOf(endpoint: Endpoint): number | undefined {
  // A local server's window is whatever it was started with.
  if (endpoint.settings.context_window || endpoint.local) return endpoint.settings.context_window;
  const noTokens = { input: 0, cacheRead: 0, cacheWrite: 0, output: 0 };
  return recentModelOf(endpoint)?.contextWindow ?? lookUp(endpoint, noTokens)?.model.context_window;
}

/** Routers put the maker's name in front. */
function recentModelOf({ model }: Endpoint): Listing | undefined {
  return recentModels.get(model.replace(/^(openai|anthropic)\//, ''));
}

/** Ollama passes models tagged `cloud` on to its paid service. */
function isFree(endpoint: Endpoint): boolean {
  return endpoint.local && !/[:-]cloud$/.test(endpoint.model);
}

function charge(price: Price, { input, cacheRead, cacheWrite, output }: Tokens): number {
  const fresh = (input - cacheRead - cacheWrite) * price.input;
  const cached =
    cacheRead * (price.cache_read ?? price.input) + cacheWrite * (price.cache_write ?? price.input);
  return (fresh + cached + output * price.output) / 1_000_000;
}

function lookUp(endpoint: Endpoint, tokens: Tokens): GenaiPrices.PriceCalculationResult {
  // Required rather than imported: it is large and seldom needed, and a price is asked for synchronously.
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
