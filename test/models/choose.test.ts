import { UserError } from '../../src/core/errors.ts';
import { chooseModel } from '../../src/models/choose.ts';
import { resolveEndpoint } from '../../src/models/endpoint.ts';
import { openModel } from '../../src/models/open.ts';
import { listProviderKeys } from '../../src/models/secrets.ts';
import { access, llm, useCleanEnvironment } from './support.ts';

useCleanEnvironment();
const gateway = { OPENAI_BASE_URL: 'http://127.0.0.1:9/v1' };

function choose(environment, settings = {}, providers = {}) {
  Object.assign(process.env, environment);
  return chooseModel(llm(settings), access({ providers }));
}

test('with no key, one message names the ways to set a model, and the demo', () => {
  expect(() => choose({ OPENAI_API_KEY: ' ' })).toThrow(UserError);
  expect(() => choose({})).toThrow(
    /OPENAI_API_KEY.*ANTHROPIC_API_KEY.*--model ollama.*OPENAI_BASE_URL.*troupe demo/s,
  );
});

test.each([
  [{ OPENAI_API_KEY: 'a', ANTHROPIC_API_KEY: 'b' }, undefined, 'openai/gpt-6.2-sol'],
  [{ ANTHROPIC_API_KEY: 'b\n' }, undefined, 'anthropic/claude-sonnet-5-6'],
  [gateway, undefined, 'openai/gpt-6.2-sol'],
  [gateway, 'openai/Qwen/Qwen3:8b', 'openai/Qwen/Qwen3:8b'],
  [gateway, 'scripted', 'openai/scripted'],
  [gateway, 'claude-x', 'openai/claude-x'],
  [{ ...gateway, ANTHROPIC_API_KEY: 'b' }, 'claude-x', 'anthropic/claude-x'],
  [{ OPENAI_API_KEY: 'a' }, 'gpt-4.1', 'openai/gpt-4.1'],
  [{ GOOGLE_API_KEY: 'a' }, 'Google/gemini-2.5-pro', 'gemini/gemini-2.5-pro'],
  [{}, 'ollama/hf.co/a/b:Q4', 'ollama/hf.co/a/b:Q4'],
  [{}, 'llama.cpp/any', 'llamacpp/any'],
])('%j with the model %s gives %s', (environment, model, chosen) => {
  expect(choose(environment, { model })).toBe(chosen);
});

test.each([
  [{}, { model: 'gpt-4.1' }, /set OPENAI_API_KEY/],
  [{}, { model: 'qwen' }, /names no provider.*ollama/],
  [{}, { model: 'ollama/' }, /no model/],
  [{}, { model: 'constructor/x' }, /Unknown provider 'constructor'/],
  [gateway, { model: 'Qwen/Qwen3' }, /write openai\/Qwen\/Qwen3/],
  [gateway, { overrides: { pm: 'anthropic/x' } }, /set ANTHROPIC_API_KEY/],
  [gateway, { fallbacks: ['openrouter/a/b'] }, /set OPENROUTER_API_KEY/],
  [{ OPENAI_BASE_URL: 'localhost:8000' }, {}, /OPENAI_BASE_URL must be an address/],
  [{ OPENAI_BASE_URL: 'https://api.openai.com/v1/' }, {}, /set OPENAI_API_KEY/],
  [{ OPENAI_API_KEY: 'sk-a…b' }, {}, /OPENAI_API_KEY holds/],
  [{ AZURE_OPENAI_API_KEY: 'a' }, { model: 'azure/mine' }, /set AZURE_OPENAI_ENDPOINT/],
])('%j with %j is refused', (environment, settings, message) => {
  expect(() => choose(environment, settings)).toThrow(message);
});

test('a named endpoint needs its address, and the key variable that it names', () => {
  expect(() => choose({}, { model: 'lab/m' }, { lab: {} })).toThrow(/providers.lab.base_url/);
  const lab = { base_url: 'http://127.0.0.1:9', api_key_env: 'LAB_API_KEY' };
  expect(() => choose({}, { model: 'lab/m' }, { lab })).toThrow(/set LAB_API_KEY/);
  expect(choose({ LAB_API_KEY: 'k' }, { model: 'lab/m' }, { lab })).toBe('lab/m');
});

test.each([
  ['openai/m', { OPENAI_API_KEY: 'k' }, 'responses', 'https://api.openai.com/v1'],
  [
    'openai/m',
    { OPENAI_BASE_URL: 'http://127.0.0.1:9/v1/chat/completions/' },
    'chat',
    'http://127.0.0.1:9/v1',
  ],
  [
    'azure/m',
    { AZURE_OPENAI_API_KEY: 'k', AZURE_OPENAI_ENDPOINT: 'https://a.example/' },
    'responses',
    'https://a.example/openai/v1',
  ],
  ['ollama/m', { OLLAMA_HOST: 'box' }, 'chat', 'http://box:11434/v1'],
  ['vllm/m', {}, 'chat', 'http://127.0.0.1:8000/v1'],
])('%s with %j speaks %s at %s', (model, environment, api, baseUrl) => {
  Object.assign(process.env, environment);
  expect(resolveEndpoint(model, access())).toMatchObject({ api, baseUrl });
});

test('a stage gets its override, and any other the default', () => {
  const settings = llm({ model: 'vllm/a', overrides: { pm: 'ollama/b' } });
  const getName = (stage) => openModel(stage, settings, access()).name;
  expect(getName('pm')).toBe('ollama/b');
  expect(getName('reviewer')).toBe('vllm/a');
  expect(getName('constructor')).toBe('vllm/a');
});

test('secrets are all keys from the environment and the settings, but not placeholders', () => {
  Object.assign(process.env, {
    OPENAI_API_KEY: 'test',
    GEMINI_API_KEY: 'gemini-key-1\n',
    LAB_API_KEY: 'gemini-key-1-and-more',
  });
  const providers = { lab: { api_key_env: 'LAB_API_KEY' }, own: { api_key: 'own-key-22222' } };
  expect(listProviderKeys(access({ providers }))).toEqual([
    'gemini-key-1',
    'gemini-key-1-and-more',
    'own-key-22222',
  ]);
});
