import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { useEngine } from '../support/engine.ts';
import { createMcpServer } from '../support/mcp-server.js';
import { call, submit } from '../support/model-server.ts';
import { slow } from '../support/slow.ts';
import { approve, inTurn, team } from '../support/team.ts';
import { useWorld, writeFiles } from '../support/troupe.ts';
import { until } from '../support/waiting.ts';

const engine = useEngine();
const world = useWorld();
const stdio = {
  command: process.execPath,
  args: [join(import.meta.dirname, '../support/mcp-server.js')],
};
const file = (title) => call('mcp__tickets__file', { title });
const listTools = (request) => request.tools.map(({ name }) => name);

function run(mcp, calls, options) {
  writeFiles(engine.home, { 'config.yaml': JSON.stringify({ mcp }) });
  const script = team({ senior_engineer: inTurn(calls, [submit()]), reviewer: approve });
  return engine.run(script, { stages: ['senior_engineer'], ...options });
}

test('a server that dies is an error for the agent, and is started again; other stages do not get it', async () => {
  const servers = { tickets: { ...stdio, stages: ['senior_engineer'] } };
  const { asked } = await run({ servers }, [call('mcp__tickets__die', {}), file('a bug')], {
    stages: ['senior_engineer', 'reviewer'],
  });
  expect(asked('senior_engineer')[1].last).toMatch(
    /^Error: The server 'tickets' failed.*\nFiled a bug$/,
  );
  expect(listTools(asked('reviewer')[0])).not.toContain('mcp__tickets__file');
});

slow(test)('a server over HTTP gets its headers, and a call that hangs is timed out', async () => {
  let authorization;
  const http = createServer(async (request, response) => {
    ({ authorization } = request.headers);
    const transport = new StreamableHTTPServerTransport({});
    await createMcpServer().connect(transport);
    await transport.handleRequest(request, response);
  });
  await once(http.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${http.address().port}/mcp`;
  const tickets = { url, timeout: 3, headers: { authorization: '${NO_SUCH_VARIABLE:-open}' } };
  const { requests } = await run({ servers: { tickets } }, [file('hang'), file('a bug')]);
  http.close().closeAllConnections();
  expect(requests[1].last).toMatch(/^Error: .*timed out\nFiled a bug$/);
  expect(authorization).toBe('open');
});

test('a server that does not start gives a warning', async () => {
  const { warnings } = await run({ servers: { tickets: { command: 'no-such-program' } } }, [
    submit(),
  ]);
  expect(warnings).toEqual([expect.stringContaining("'tickets' did not start")]);
});

slow(test)(
  "a repository's servers start only once that file, in that folder, is trusted",
  async () => {
    const files = {
      '.mcp.json': JSON.stringify({ mcpServers: { tickets: { type: 'stdio', ...stdio } } }),
    };
    const cwd = engine.repository(files);
    const first = await run({}, [submit()], { cwd });
    expect(listTools(first.requests[0])).not.toContain('mcp__tickets__file');

    const trusted = [/trusted: \[(.*?)\]/.exec(first.warnings[0])[1]];
    expect((await run({ trusted }, [file('a bug')], { cwd })).requests[1].last).toBe('Filed a bug');
    expect((await run({ trusted }, [submit()], { files })).warnings).toHaveLength(1);
  },
);

slow(test)('after a crash, no call is repeated, whether it had ended or not', async () => {
  const log = join(world.folder({ log: '' }), 'log');
  writeFiles(world.home, {
    'config.yaml': JSON.stringify({
      mcp: { servers: { tickets: { ...stdio, env: { LOG: log } } } },
    }),
  });
  const model = await world.model(
    team({ senior_engineer: inTurn([file('first'), file('hang'), file('last')], [submit()]) }),
  );
  const options = { model, cwd: world.folder({ 'pipeline.yaml': 'stages: [senior_engineer]' }) };
  const child = world.start(['run', 'File tickets', '--id', 'tickets'], options);
  await until(() => readFileSync(log, 'utf8').includes('hang'));
  child.kill('SIGKILL');
  await child;

  await world.troupe(['resume', 'tickets'], options);
  expect(readFileSync(log, 'utf8')).toBe('first\nhang\nlast\n');
  expect(model.requests[1].last).toMatch(/^Filed first\nError: .*may or may not.*\nFiled last$/);
});
