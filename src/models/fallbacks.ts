import { UserError } from '../core/errors.ts';
import { ModelError } from './fault.ts';
import type { Model } from './model.ts';

/** Tries each model in order. One that answers keeps the work, so that later calls neither wait again nor lose its cache. */
export function withFallbacks(first: Model, fallbacks: Model[]): Model {
  let current = first;
  return {
    get name() {
      return current.name;
    },
    get contextWindow() {
      return current.contextWindow;
    },
    priceOf: (inputTokens, outputTokens) => current.priceOf(inputTokens, outputTokens),
    async complete(request) {
      const failures: string[] = [];
      for (const model of new Set([current, first, ...fallbacks])) {
        if (failures.length > 0)
          request.notify(`Falling back to ${model.name}: ${failures.at(-1)}`);
        try {
          const reply = await model.complete(request);
          current = model;
          return reply;
        } catch (error) {
          if (!(error instanceof ModelError)) throw error;
          failures.push(error.message);
        }
      }
      throw new UserError(failures.join('\n'));
    },
  };
}
