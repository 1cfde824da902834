import { UserError } from '../core/errors.ts';
import type { ModelAccess, ProviderSettings } from '../core/settings.ts';
import { aliases, type Preset, presets } from './presets.ts';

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
  /** Not the provider's own service: a gateway, or a server of any kind. */
  custom: boolean;
  settings: ProviderSettings;
}

const userSettingsFile = '$TROUPE_HOME/config.yaml';

/** Throws a `UserError` if the provider is unknown, or lacks its address or key. */
export function resolveEndpoint(name: string, access: ModelAccess): Endpoint {
  const { provider, model } = splitName(name.trim(), access);
  const preset = presets.get(provider) ?? { api: 'chat' };
  const settings = access.providers[provider] ?? {};
  const baseUrl = addressOf(provider, preset, settings);
  const custom = provider !== 'azure' && baseUrl !== preset.baseUrl;

  const key = keyOf(provider, access);
  const keyVariable =
    settings.api_key_env ?? preset.keyVariables?.find(variable) ?? preset.keyVariables?.[0];
  const keySource =
    (!settings.api_key && keyVariable) || `providers.${provider}.api_key in ${userSettingsFile}`;
  if (!key && keyVariable && (settings.api_key_env || !custom)) {
    throw new UserError(
      `${provider}/${model} needs a key: set ${keySource}. To see troupe work without one, run \`troupe demo\`.`,
    );
  }
  if (key && /[^\x21-\x7e]/.test(key)) {
    throw new UserError(
      `${keySource} holds a space or a character that no key has. Copy the key again.`,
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
  };
}

/** Whether the user has given this provider a key, or sent `openai/…` to a server that may need none. */
export function isSetUp(provider: string, access: ModelAccess): boolean {
  return Boolean(keyOf(provider, access)) || (provider === 'openai' && hasGateway(access));
}

export function variable(name: string | undefined): string | undefined {
  return (name && process.env[name]?.trim()) || undefined;
}

function hasGateway(access: ModelAccess): boolean {
  return Boolean(variable('OPENAI_BASE_URL') ?? access.providers.openai?.base_url);
}

function keyOf(provider: string, access: ModelAccess): string | undefined {
  const { api_key, api_key_env } = access.providers[provider] ?? {};
  const variables = api_key_env ? [api_key_env] : (presets.get(provider)?.keyVariables ?? []);
  return api_key?.trim() || variables.map(variable).find(Boolean);
}

function splitName(name: string, access: ModelAccess): { provider: string; model: string } {
  const [first = '', ...rest] = name.split('/');
  const provider = Object.hasOwn(access.providers, first)
    ? first
    : (aliases.get(first.toLowerCase()) ?? first.toLowerCase());
  const known = [...new Set([...presets.keys(), ...Object.keys(access.providers)])];
  const model = rest.join('/');
  if (known.includes(provider)) {
    if (!model)
      throw new UserError(
        `'${name}' names a provider but no model. Write it as ${provider}/MODEL.`,
      );
    return { provider, model };
  }

  const bare = rest.length === 0 && name ? providerOfBareName(name, access) : undefined;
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

function providerOfBareName(name: string, access: ModelAccess): string | undefined {
  const maker = [...presets].find(([, preset]) => preset.family?.test(name))?.[0];
  if (maker && isSetUp(maker, access)) return maker;
  return hasGateway(access) ? 'openai' : maker;
}

function addressOf(provider: string, preset: Preset, settings: ProviderSettings): string {
  const setting = `providers.${provider}.base_url in ${userSettingsFile}`;
  const fromEnvironment = variable(preset.urlVariable);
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
