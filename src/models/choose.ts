import { UserError } from '../core/errors.ts';
import { listProgramFolders } from '../core/paths.ts';
import type { LlmSettings, ModelAccess } from '../core/settings.ts';
import {
  type Endpoint,
  isConfigured,
  isOpenRouter,
  presets,
  type ProgramPreset,
  resolveEndpoint,
} from './endpoint.ts';
import { addAdvice, ModelError } from './errors.ts';
import { fetchOllamaWindow } from './ollama.ts';
import { calculateCost, describeAssumedPrice } from './prices.ts';
import { sanitizeMessage } from './secrets.ts';

const noModelAdvice = `  Set a key          OPENAI_API_KEY, ANTHROPIC_API_KEY, GEMINI_API_KEY or OPENROUTER_API_KEY
  Use a local model  --model ollama/qwen3-coder (also llamacpp/, vllm/ and lmstudio/), or llm.model in config.yaml
  Use any server     OPENAI_BASE_URL=http://localhost:8000/v1 with --model openai/NAME
To see a whole run with no key, try \`troupe demo\`.`;

/**
 * Returns the run's default `provider/model`. Throws a `UserError` unless every model in the
 * settings has a provider, an address and any key that it needs.
 */
export function chooseModel(llm: LlmSettings, access: ModelAccess): string {
  const { name } = resolveEndpoint(getDefaultModel(llm, access), access);
  for (const other of [...Object.values(llm.overrides), ...llm.fallbacks])
    resolveEndpoint(other, access);
  return name;
}

export function getDefaultModel(llm: LlmSettings, access: ModelAccess): string {
  if (llm.model) return llm.model;
  for (const [provider, preset] of presets) {
    if (preset.defaultModel && isConfigured(provider, access))
      return `${provider}/${preset.defaultModel}`;
  }
  const offers = [...presets].flatMap(([provider, { program }]) =>
    program && isInstalled(program)
      ? `  ${`Use ${program.label}`.padEnd(19)}--model ${provider}/default runs the \`${program.command}\` that is installed here`
      : [],
  );
  throw new UserError(
    ['No model is set, and no key was found. Do one of these:', ...offers, noModelAdvice].join(
      '\n',
    ),
  );
}

function isInstalled({ command }: ProgramPreset): boolean {
  return listProgramFolders(command).length > 0;
}

/** Returns a warning for each model in the settings that has no known price. OpenRouter reports its own, and a CLI names its model only in its reply. */
export function listPriceWarnings(llm: LlmSettings, access: ModelAccess): string[] {
  const names = [getDefaultModel(llm, access), ...Object.values(llm.overrides), ...llm.fallbacks];
  const tokens = { input: 1, cacheRead: 0, cacheWrite: 0, output: 1 };
  const unpriced = names
    .map((name) => resolveEndpoint(name, access))
    .filter((one) => !isOpenRouter(one) && !one.program)
    .filter((one) => calculateCost(one, tokens, access.prices) === null);
  return [...new Set(unpriced.map(({ name }) => describeAssumedPrice(name)))];
}

const minContextWindow = { native: 16_000, text: 8000 };

/**
 * Checks the models before any work starts, and throws a `UserError` for a problem. Only Ollama is
 * contacted.
 */
export async function checkModels(llm: LlmSettings, access: ModelAccess): Promise<void> {
  for (const name of new Set([getDefaultModel(llm, access), ...Object.values(llm.overrides)])) {
    const endpoint = resolveEndpoint(name, access);
    const { program } = endpoint;
    if (program && !isInstalled(program) && llm.fallbacks.length === 0)
      throw new UserError(
        `${endpoint.name} needs \`${program.command}\` on PATH. Install it with \`npm install -g ${program.package}\`, then run \`${program.signIn}\`.`,
      );
    if (endpoint.provider !== 'ollama') continue;
    try {
      await checkOllamaWindow(endpoint, llm);
    } catch (error) {
      if (!(error instanceof ModelError)) throw error;
      // With fallbacks, the run can start even if this server is down.
      if (llm.fallbacks.length === 0)
        throw addAdvice(
          new ModelError(error.kind, sanitizeMessage(error.message, access)),
          endpoint,
        );
    }
  }
}

async function checkOllamaWindow(endpoint: Endpoint, { tools }: LlmSettings): Promise<void> {
  const window =
    endpoint.settings.context_window ??
    (await fetchOllamaWindow(endpoint, new AbortController().signal));
  if (window === undefined || window >= minContextWindow[tools]) return;
  const textAdvice =
    window >= minContextWindow.text ? ' If the model cannot take more, set `llm.tools: text`.' : '';
  throw new UserError(
    `Ollama gives ${endpoint.model} a context of ${window} tokens, and troupe needs at least ${minContextWindow[tools]}. ` +
      `Restart it with \`OLLAMA_CONTEXT_LENGTH=64000 ollama serve\`.${textAdvice}`,
  );
}
