import { stripVTControlCharacters } from 'node:util';
import { mask, registerSecrets } from '../core/secrets.ts';
import type { ModelAccess } from '../core/settings.ts';
import { collapseWhitespace, getFirstLine } from '../core/text.ts';
import { variable } from './endpoint.ts';
import { presets } from './presets.ts';

const longestMessage = 500;

/** Servers that need no key are given words such as `test` or `ollama`. Masking those would corrupt ordinary text. */
const placeholder =
  /^(.{0,7}|not-needed|no-key-required|lm-studio|placeholder|anything|whatever)$/i;

/** Every provider key that this process knows. */
export function listProviderKeys(access: ModelAccess): string[] {
  const providers = Object.values(access.providers);
  const variables = [...presets.values()].flatMap((preset) => preset.keyVariables ?? []);
  const keys = [
    ...variables.map(variable),
    ...providers.flatMap((provider) => [provider.api_key?.trim(), variable(provider.api_key_env)]),
  ];
  return keys.filter((key) => key !== undefined).filter((key) => !placeholder.test(key));
}

/** A server's message may echo the key, run to pages, or hold terminal codes. */
export function fitToShow(message: string, access: ModelAccess): string {
  registerSecrets(...listProviderKeys(access));
  return getFirstLine(collapseWhitespace(mask(stripVTControlCharacters(message))), longestMessage);
}
