import { setImmediate as tick } from 'node:timers/promises';
import fc from 'fast-check';
import { resolveEndpoint } from '../../src/models/endpoint.ts';
import { createRemoteModel } from '../../src/models/remote-model.ts';
import { access, recorded, request, useCleanEnvironment, useServers } from './support.ts';

const { rows, describeRecorded } = recorded('provider-responses.jsonl');
const serve = useServers();
useCleanEnvironment();

async function replay(row, sizes) {
  const server = await serve(async (response) => {
    response.writeHead(row.status, { 'content-type': row.content_type });
    const bytes = Buffer.from(row.body);
    for (let at = 0, piece = 0; at < bytes.length; piece++) {
      const size = sizes[piece % sizes.length];
      response.write(bytes.subarray(at, (at += size)));
      await tick();
    }
    response.end();
  });
  const settings = access({ providers: { recorded: { base_url: server.url, api: row.api } } });
  return createRemoteModel(resolveEndpoint('recorded/model', settings), undefined, settings)
    .complete(request())
    .catch((error) => ({ error }));
}

function expectError(row, reply) {
  if (row.id.endsWith('overflow')) return expect(reply).toEqual({ kind: 'overflow' });
  const byStatus = {
    200: /transient|rejected/,
    400: row.body.includes('tool_use_failed') ? 'transient' : 'rejected',
    401: 'key',
    404: 'not-found',
    429: 'rate-limit',
  };
  expect(reply.error.message).toContain(row.expect.error);
  expect(reply.error.kind).toMatch(byStatus[row.status]);
}

/** troupe counts what is billed: Anthropic's cached input and Gemini's thinking are reported apart from the recorded counts. */
function billed({ api, provider, body, expect: { input_tokens, output_tokens } }) {
  const reported = (field) => Number(new RegExp(`"${field}": ?(\\d+)`).exec(body)?.[1] ?? 0);
  return {
    inputTokens:
      input_tokens +
      (api === 'messages'
        ? reported('cache_read_input_tokens') + reported('cache_creation_input_tokens')
        : 0),
    outputTokens: provider === 'gemini' ? reported('total_tokens') - input_tokens : output_tokens,
  };
}

function expectReply(row, reply) {
  expect(reply).toMatchObject({
    kind: row.expect.finish === 'length' ? 'truncated' : 'complete',
    message: { text: row.expect.text },
  });
  expect(
    reply.message.calls.map((call) => ({ name: call.name, arguments: JSON.parse(call.arguments) })),
  ).toEqual(row.expect.tool_calls ?? []);
  expect(new Set(reply.message.calls.map((call) => call.id).filter(Boolean)).size).toBe(
    reply.message.calls.length,
  );
  if (row.expect.input_tokens === undefined) expect(reply.usage.outputTokens).toBeGreaterThan(0);
  else expect(reply.usage).toMatchObject(billed(row));
}

describeRecorded('responses recorded from real providers', () => {
  test('cover the three APIs', () => {
    expect(new Set(rows.map((row) => row.api))).toEqual(new Set(['chat', 'responses', 'messages']));
  });

  for (const [seed, row] of rows.entries()) {
    test(`${row.id}, whole and in random pieces`, async () => {
      const pieces = fc.sample(fc.array(fc.integer({ min: 1, max: 200 }), { minLength: 8 }), {
        seed,
        numRuns: 2,
      });
      for (const sizes of [[Infinity], ...pieces]) {
        (row.expect.error ? expectError : expectReply)(row, await replay(row, sizes));
      }
    });
  }
});
