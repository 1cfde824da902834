import { z } from 'zod';

/** The part of `llm:` that a repository may set. */
export const llmSettings = z.strictObject({
  model: z.string().optional().describe('The model for every stage, as provider/model'),
  overrides: z.record(z.string(), z.string()).default({}).describe('Another model for a stage, by stage name'),
  fallbacks: z.array(z.string()).default([]).describe('Models to try, in order, when the first one fails'),
  tools: z.enum(['native', 'text']).default('native').describe('`text` is for models that cannot call tools'),
});
export type LlmSettings = z.infer<typeof llmSettings>;

/** Top-level keys that grant power, read from the user's own settings only. */
export const modelAccess = z.object({
  providers: z.record(z.string(), z.strictObject({ base_url: z.string().optional() })).default({}),
});
export type ModelAccess = z.infer<typeof modelAccess>;
