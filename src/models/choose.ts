import { UserError } from '../core/errors.ts';
import type { LlmSettings, ModelAccess } from '../core/settings.ts';
import { isSetUp, resolveEndpoint } from './endpoint.ts';
import { presets } from './presets.ts';

const noModel = `No model is set, and no key was found. Do one of these:
  Set a key          OPENAI_API_KEY, ANTHROPIC_API_KEY, GEMINI_API_KEY or OPENROUTER_API_KEY
  Use a local model  --model ollama/qwen3-coder (also llamacpp/, vllm/ and lmstudio/), or llm.model in config.yaml
  Use any server     OPENAI_BASE_URL=http://localhost:8000/v1 with --model openai/NAME
To see a whole run with no key, try \`troupe demo\`.`;

/** The run's default `provider/model`. Throws a `UserError` unless every model in the settings can be called. */
export function chooseModel(llm: LlmSettings, access: ModelAccess): string {
  const { name } = resolveEndpoint(defaultModel(llm, access), access);
  for (const other of [...Object.values(llm.overrides), ...llm.fallbacks])
    resolveEndpoint(other, access);
  return name;
}

export function defaultModel(llm: LlmSettings, access: ModelAccess): string {
  if (llm.model) return llm.model;
  for (const [provider, preset] of presets) {
    if (preset.defaultModel && isSetUp(provider, access))
      return `${provider}/${preset.defaultModel}`;
  }
  throw new UserError(noModel);
}
