import { z } from 'zod';

const modelName = z.string().trim().min(1);

/** The part of `llm:` that a repository may set. */
export const llmSettings = z.strictObject({
  model: modelName.optional().describe('The model for every stage, as provider/model'),
  overrides: z
    .record(z.string(), modelName)
    .default({})
    .describe('Another model for a stage, by stage name'),
  fallbacks: z
    .array(modelName)
    .default([])
    .describe('Models to try, in order, when the first one fails'),
  tools: z
    .enum(['native', 'text'])
    .default('native')
    .describe('`text` is for models that cannot call tools'),
  effort: z
    .enum(['low', 'medium', 'high'])
    .optional()
    .describe('How hard a reasoning model thinks'),
});
export type LlmSettings = z.infer<typeof llmSettings>;

const providerSettings = z.strictObject({
  base_url: z.string().optional().describe('The address, such as http://localhost:8000/v1'),
  api_key: z.string().optional().describe('The key itself'),
  api_key_env: z.string().optional().describe('The environment variable that holds the key'),
  api: z
    .enum(['chat', 'responses', 'messages'])
    .optional()
    .describe('Chat Completions, OpenAI Responses or Anthropic Messages'),
  concurrency: z.int().positive().optional().describe('The most calls at once'),
  context_window: z.int().positive().optional().describe('In tokens'),
  idle_timeout: z
    .number()
    .positive()
    .max(300)
    .optional()
    .describe('Seconds of silence after which a call is made again'),
});
export type ProviderSettings = z.infer<typeof providerSettings>;

const dollars = z.number().nonnegative();
const price = z.strictObject({
  input: dollars,
  output: dollars,
  cache_read: dollars.optional(),
  cache_write: dollars.optional(),
});
export type Price = z.infer<typeof price>;

/** Top-level keys that grant power, read from the user's own settings only. */
export const modelAccess = z.object({
  providers: z
    .record(z.string(), providerSettings)
    .default({})
    .describe('Named endpoints, and changes to the built-in ones'),
  prices: z
    .record(z.string(), price)
    .default({})
    .describe('Dollars per million tokens, by provider/model'),
});
export type ModelAccess = z.infer<typeof modelAccess>;
