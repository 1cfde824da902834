import type { ProviderSettings } from '../core/settings.ts';

export interface Preset {
  api: NonNullable<ProviderSettings['api']>;
  baseUrl?: string;
  urlVariable?: string;
  /** Added to an address that has no path. */
  path?: string;
  keyVariables?: string[];
  /** Used when no model is set and this is the first provider with a key. */
  defaultModel?: string;
  /** Model names that need no `provider/` in front. */
  family?: RegExp;
  /** Runs on the user's own hardware: free, and one call at a time. */
  local?: boolean;
}

export const presets = new Map<string, Preset>(
  Object.entries({
    openai: {
      api: 'responses',
      baseUrl: 'https://api.openai.com/v1',
      urlVariable: 'OPENAI_BASE_URL',
      keyVariables: ['OPENAI_API_KEY'],
      defaultModel: 'gpt-6.2-sol',
      family: /^(gpt-(?!oss)|chatgpt-|codex-|o\d)/,
    },
    anthropic: {
      api: 'messages',
      baseUrl: 'https://api.anthropic.com',
      urlVariable: 'ANTHROPIC_BASE_URL',
      keyVariables: ['ANTHROPIC_API_KEY'],
      defaultModel: 'claude-sonnet-5-6',
      family: /^claude-/,
    },
    gemini: {
      api: 'chat',
      baseUrl: 'https://generativelanguage.googleapis.com/v1beta/openai',
      keyVariables: ['GEMINI_API_KEY', 'GOOGLE_API_KEY'],
      defaultModel: 'gemini-pro-latest',
      family: /^gemini-/,
    },
    openrouter: {
      api: 'chat',
      baseUrl: 'https://openrouter.ai/api/v1',
      keyVariables: ['OPENROUTER_API_KEY'],
      defaultModel: 'openai/gpt-6.2-sol',
    },
    azure: {
      api: 'responses',
      urlVariable: 'AZURE_OPENAI_ENDPOINT',
      path: '/openai/v1',
      keyVariables: ['AZURE_OPENAI_API_KEY'],
    },
    ollama: {
      api: 'chat',
      baseUrl: 'http://127.0.0.1:11434',
      urlVariable: 'OLLAMA_HOST',
      path: '/v1',
      local: true,
    },
    llamacpp: { api: 'chat', baseUrl: 'http://127.0.0.1:8080', path: '/v1', local: true },
    vllm: { api: 'chat', baseUrl: 'http://127.0.0.1:8000', path: '/v1', local: true },
    lmstudio: { api: 'chat', baseUrl: 'http://127.0.0.1:1234', path: '/v1', local: true },
  } satisfies Record<string, Preset>),
);

/** Other spellings that people use. */
export const aliases = new Map([
  ['google', 'gemini'],
  ['llama.cpp', 'llamacpp'],
  ['llama-cpp', 'llamacpp'],
  ['lm-studio', 'lmstudio'],
  ['lm_studio', 'lmstudio'],
]);
