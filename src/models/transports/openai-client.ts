import OpenAI from 'openai';
import { clientOptions, type Call } from './transport.ts';

export function openaiClient(call: Call): OpenAI {
  const { key, provider } = call.endpoint;
  const options = clientOptions(call);
  return new OpenAI({
    ...options,
    // Left out, these would be read from the OPENAI_* variables and sent to another provider.
    apiKey: key ?? 'none',
    adminAPIKey: null,
    ...(provider !== 'openai' && { organization: null, project: null }),
    defaultHeaders: { ...options.defaultHeaders, ...(!key && { Authorization: null }) },
  });
}
