import { UserError } from '../core/errors.ts';
import type { ModelAccess, ProviderSettings } from '../core/settings.ts';

/** A built-in provider's defaults. */
export interface Preset {
  api: NonNullable<ProviderSettings['api']>;
  baseUrl?: string;
  urlVariable?: string;
  /** The path to add to an address that has none. */
  path?: string;
  keyVariables?: string[];
  /** The model to use when none is set and this is the first provider with a key. */
  defaultModel?: string;
  /** Model names that need no `provider/` in front. */
  family?: RegExp;
  /** Whether it runs on the user's own hardware: free, and one call at a time. */
  local?: boolean;
  program?: ProgramPreset;
}

/** An installed CLI that makes the model calls, with its own sign-in and settings. */
export interface ProgramPreset {
  command: 'claude' | 'codex';
  label: string;
  package: string;
  signIn: string;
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
      // The Pro models have no free tier.
      defaultModel: 'gemini-flash-latest',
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
    // troupe never calls these two addresses. They say whose prices apply.
    'claude-code': {
      api: 'messages',
      baseUrl: 'https://api.anthropic.com',
      program: {
        command: 'claude',
        label: 'Claude Code',
        package: '@anthropic-ai/claude-code',
        signIn: 'claude auth login',
      },
    },
    codex: {
      api: 'responses',
      baseUrl: 'https://api.openai.com/v1',
      program: {
        command: 'codex',
        label: 'Codex',
        package: '@openai/codex',
        signIn: 'codex login',
      },
    },
  } satisfies Record<string, Preset>),
);

/** Other spellings of provider names. */
export const aliases = new Map([
  ['google', 'gemini'],
  ['llama.cpp', 'llamacpp'],
  ['llama-cpp', 'llamacpp'],
  ['lm-studio', 'lmstudio'],
  ['lm_studio', 'lmstudio'],
]);

/** One model on one server, with all that is needed to call it. */
export interface Endpoint {
  /** `provider/model`. */
  name: string;
  provider: string;
  model: string;
  api: Preset['api'];
  baseUrl: string;
  key: string | undefined;
  /** Where the key comes from, in words for an error message. */
  keySource: string;
  local: boolean;
  /** Whether this is a gateway or another server, and not the provider's own service. */
  custom: boolean;
  settings: ProviderSettings;
  program?: ProgramPreset;
}

const userSettingsFile = '$TROUPE_HOME/config.yaml';

/**
 * Resolves a model name. Throws a `UserError` if the provider is unknown, or lacks its address or
 * key.
 */
export function resolveEndpoint(name: string, access: ModelAccess): Endpoint {
  const { provider, model } = splitName(name.trim(), access);
  const settings = access.providers[provider] ?? {};
  const builtIn = presets.get(provider);
  // A server of the user's own may have a program's name.
  const preset: Preset =
    builtIn && !(builtIn.program && settings.base_url) ? builtIn : { api: 'chat' };
  const baseUrl = resolveBaseUrl(provider, preset, settings);
  const custom = provider !== 'azure' && baseUrl !== preset.baseUrl;

  const key = findKey(provider, access);
  const keyVariable =
    settings.api_key_env ?? preset.keyVariables?.find(readEnv) ?? preset.keyVariables?.[0];
  const keySource =
    (!settings.api_key && keyVariable) || `providers.${provider}.api_key in ${userSettingsFile}`;
  if (!key && keyVariable && (settings.api_key_env || !custom)) {
    throw new UserError(
      `${provider}/${model} needs a key: set ${keySource}. To see troupe work without one, run \`troupe demo\`.`,
    );
  }
  if (key && /[^\x21-\x7e]/.test(key)) {
    throw new UserError(
      `${keySource} holds a space or another invalid character. Copy the key again.`,
    );
  }

  const api = settings.api ?? (provider === 'openai' && custom ? 'chat' : preset.api);
  return {
    name: `${provider}/${model}`,
    provider,
    model,
    api,
    baseUrl,
    key,
    keySource,
    local: preset.local ?? false,
    custom,
    settings,
    ...(preset.program && { program: preset.program }),
  };
}

/**
 * Whether the user has given this provider a key, or sent `openai/…` to a server that may need
 * none.
 */
export function isConfigured(provider: string, access: ModelAccess): boolean {
  return Boolean(findKey(provider, access)) || (provider === 'openai' && hasGateway(access));
}

export function isOpenRouter({ provider, baseUrl }: Endpoint): boolean {
  return provider === 'openrouter' || /(^|\.)openrouter\.ai$/.test(new URL(baseUrl).hostname);
}

export function readEnv(name: string | undefined): string | undefined {
  return (name && process.env[name]?.trim()) || undefined;
}

function hasGateway(access: ModelAccess): boolean {
  return Boolean(readEnv('OPENAI_BASE_URL') ?? access.providers.openai?.base_url);
}

function findKey(provider: string, access: ModelAccess): string | undefined {
  const { api_key, api_key_env } = access.providers[provider] ?? {};
  const variables = api_key_env ? [api_key_env] : (presets.get(provider)?.keyVariables ?? []);
  return api_key?.trim() || variables.map(readEnv).find(Boolean);
}

function splitName(name: string, access: ModelAccess): { provider: string; model: string } {
  const [first = '', ...rest] = name.split('/');
  const provider = Object.hasOwn(access.providers, first)
    ? first
    : (aliases.get(first.toLowerCase()) ?? first.toLowerCase());
  const known = [...new Set([...presets.keys(), ...Object.keys(access.providers)])];
  const model = rest.join('/');
  if (known.includes(provider)) {
    const orDefault = presets.get(provider)?.program ? ` or ${provider}/default` : '';
    if (!model)
      throw new UserError(
        `'${name}' names a provider but no model. Write it as ${provider}/MODEL${orDefault}.`,
      );
    return { provider, model };
  }

  const bare = rest.length === 0 && name ? inferProvider(name, access) : undefined;
  if (bare) return { provider: bare, model: name };
  const problem =
    rest.length === 0
      ? `The model '${name}' names no provider.`
      : `Unknown provider '${first}' in the model '${name}'.`;
  const advice = hasGateway(access)
    ? `To send it to your OpenAI-compatible server, write openai/${name}.`
    : `Name any other server under 'providers' in ${userSettingsFile}.`;
  throw new UserError(
    `${problem} Write provider/model, with one of: ${known.join(', ')}. ${advice}`,
  );
}

function inferProvider(name: string, access: ModelAccess): string | undefined {
  const vendor = [...presets].find(([, preset]) => preset.family?.test(name))?.[0];
  if (vendor && isConfigured(vendor, access)) return vendor;
  return hasGateway(access) ? 'openai' : vendor;
}

function resolveBaseUrl(provider: string, preset: Preset, settings: ProviderSettings): string {
  const setting = `providers.${provider}.base_url in ${userSettingsFile}`;
  const fromEnvironment = readEnv(preset.urlVariable);
  const address = fromEnvironment ?? settings.base_url?.trim() ?? preset.baseUrl;
  if (!address)
    throw new UserError(
      `${provider} has no address: set ${[preset.urlVariable, setting].filter(Boolean).join(' or ')}.`,
    );

  // Ollama's own variable is commonly a bare host, with or without a port.
  const bareHost = provider === 'ollama' && !address.includes('://');
  const url = URL.parse(bareHost ? `http://${address}` : address);
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password || url.search) {
    const source = fromEnvironment ? preset.urlVariable : setting;
    throw new UserError(
      `${source} must be an address such as http://localhost:8000/v1, with no password or query in it.`,
    );
  }
  if (bareHost) url.port ||= '11434';
  const path = url.pathname.replace(/\/+$/, '').replace(/\/chat\/completions$/, '');
  return url.origin + (path || (preset.path ?? ''));
}
