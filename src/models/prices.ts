import { createRequire } from 'node:module';
import type { ModelAccess, Price } from '../core/settings.ts';
import { assumedPrice } from '../core/usage.ts';
import type { Endpoint } from './endpoint.ts';
import type { Tokens } from './transports/transport.ts';
import type * as GenaiPrices from '@pydantic/genai-prices';

interface Listing {
  price: Price;
  contextWindow: number;
  maxOutputTokens: number;
}

/** List prices on 2027-01-02 of the default and top models, which the price package does not know yet. */
const recentModels = new Map<string, Listing>([
  ['gpt-6.2-sol', toListing(2, 10, 0.1, 272_000)],
  ['gpt-6.2-astra', toListing(8, 40, 0.4, 272_000)],
  ['gpt-6.3-astra', toListing(8, 40, 0.4, 272_000)],
  ['claude-sonnet-5-6', toListing(2, 10, 0.1, 1_000_000)],
  ['claude-opus-5-6', toListing(4, 20, 0.2, 1_000_000)],
  ['claude-fable-5-2', toListing(8, 40, 0.2, 1_000_000)],
]);

function toListing(
  input: number,
  output: number,
  cacheRead: number,
  contextWindow: number,
): Listing {
  return {
    price: { input, output, cache_read: cacheRead, cache_write: 1.25 * input },
    contextWindow,
    maxOutputTokens: 128_000,
  };
}

/** Says how the budget counts a model with no known price, and how to correct that. */
export function describeAssumedPrice(name: string): string {
  return (
    `${name} has no known price, so the budget counts it at $${assumedPrice.input} in and $${assumedPrice.output} out for a million tokens. ` +
    `To correct that, set \`prices: { ${JSON.stringify(name)}: { input: DOLLARS, output: DOLLARS } }\` in $TROUPE_HOME/config.yaml.`
  );
}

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

/** The model's own limit on a reply, if it is listed. */
export function getOutputLimit(endpoint: Endpoint): number | undefined {
  return findRecentModel(endpoint)?.maxOutputTokens;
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
