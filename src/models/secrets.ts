import { stripVTControlCharacters } from 'node:util';
import { mask, registerSecrets } from '../core/secrets.ts';
import type { ModelAccess } from '../core/settings.ts';
import { collapseWhitespace, getFirstLine } from '../core/text.ts';
import { presets, readEnv } from './endpoint.ts';

const maxMessageLength = 500;

/**
 * Dummy keys such as `test` or `ollama`, for servers that need none. Masking them would corrupt
 * ordinary text.
 */
const placeholder =
  /^(.{0,7}|not-needed|no-key-required|lm-studio|placeholder|anything|whatever)$/i;

/** Lists every provider key in the environment and the settings. */
export function listProviderKeys(access: ModelAccess): string[] {
  const providers = Object.values(access.providers);
  const variables = [...presets.values()].flatMap((preset) => preset.keyVariables ?? []);
  const keys = [
    ...variables.map(readEnv),
    ...providers.flatMap((provider) => [provider.api_key?.trim(), readEnv(provider.api_key_env)]),
  ];
  return keys.filter((key) => key !== undefined).filter((key) => !placeholder.test(key));
}

/**
 * Makes a server's message safe to show. It may echo the key, be very long, or hold terminal codes.
 */
export function sanitizeMessage(message: string, access: ModelAccess): string {
  registerSecrets(...listProviderKeys(access));
  return getFirstLine(
    collapseWhitespace(mask(stripVTControlCharacters(message))),
    maxMessageLength,
  );
}
