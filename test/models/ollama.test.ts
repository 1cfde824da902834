import { checkModels } from '../../src/models/choose.ts';
import {
  access,
  llm,
  request,
  say,
  sendJson,
  useCleanEnvironment,
  userSays,
  useServers,
} from './support.ts';

const serve = useServers();
useCleanEnvironment();

function ollama(context_length) {
  const models = [];
  return serve((response, _count, { path, body }) => {
    if (path === '/api/ps') return sendJson(response, 200, { models });
    if (body.model !== 'coder')
      return sendJson(response, 404, { error: `model '${body.model}' not found` });
    if (path !== '/api/generate') return say(response, 'hello');
    models.push({ name: 'coder:latest', context_length });
    return sendJson(response, 200, { done: true });
  });
}
const check = ({ url }, settings) =>
  checkModels(
    llm(settings),
    access({ providers: { ollama: { base_url: url }, vllm: { base_url: url } } }),
  );

test('a context that is too small is found before the work, also for an override', async () => {
  const settings = { model: 'vllm/m', overrides: { pm: 'ollama/coder' } };
  await expect(check(await ollama(4096), settings)).rejects.toThrow(
    /4096 tokens.*OLLAMA_CONTEXT_LENGTH=64000/,
  );
});

test('the text protocol needs less', async () => {
  const server = await ollama(8192);
  await expect(check(server, { model: 'ollama/coder' })).rejects.toThrow(/llm.tools: text/);
  await expect(check(server, { model: 'ollama/coder', tools: 'text' })).resolves.toBeUndefined();
});

test('a missing model is named, unless there is a fallback', async () => {
  const server = await ollama(32_768);
  await expect(check(server, { model: 'ollama/absent' })).rejects.toThrow(/ollama pull absent/);
  await expect(
    check(server, { model: 'ollama/absent', fallbacks: ['vllm/m'] }),
  ).resolves.toBeUndefined();
});

test('other providers are asked nothing', async () => {
  const server = await ollama(4096);
  await check(server, { model: 'vllm/m' });
  expect(server.requests).toEqual([]);
});

test('a conversation that Ollama would shorten silently is an overflow', async () => {
  const model = (await ollama(16_384)).open('ollama/coder');
  expect((await model.complete(request({ tools: [] }))).kind).toBe('complete');
  expect(model.contextWindow).toBe(16_384);
  expect(await model.complete(request({ messages: [userSays('word '.repeat(20_000))] }))).toEqual({
    kind: 'overflow',
  });
});
