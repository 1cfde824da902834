import type { Model } from './model.ts';

/** The same model with another way to complete. A spread would read `contextWindow`, and so load the price package. */
export function wrapModel(model: Model, complete: Model['complete']): Model {
  return {
    name: model.name,
    get contextWindow() {
      return model.contextWindow;
    },
    priceOf: (inputTokens, outputTokens) => model.priceOf(inputTokens, outputTokens),
    complete,
  };
}
