import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer, type IncomingHttpHeaders } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { parse } from 'yaml';
import { packageRoot } from '../core/paths.ts';
import type { MachineSettings } from '../core/settings.ts';

export const demoModel = 'demo/replayed';

interface Script {
  requirement: string;
  /** The first that matches a request answers it. */
  replies: Reply[];
}

interface Reply {
  stage: string;
  task?: string;
  /** Text that the request must hold. */
  when?: string;
  /** Each maps a tool's name to its arguments. */
  calls: Record<string, unknown>[];
}

/** The port of the one server that this process needs for any number of demos. */
let serving: Promise<number> | undefined;

export async function readDemoScript(): Promise<Script> {
  return parse(await readFile(join(packageRoot, 'demo', 'replies.yaml'), 'utf8'));
}

/**
 * Adds the provider `demo`. It serves the bundled replies on loopback, so that they pass through
 * the real client.
 */
export async function withDemoProvider(
  machine: MachineSettings,
  delayMilliseconds = 0,
): Promise<MachineSettings> {
  const port = await (serving ??= serveReplies(delayMilliseconds));
  return {
    ...machine,
    providers: { ...machine.providers, demo: { base_url: `http://127.0.0.1:${port}/v1` } },
    prices: { ...machine.prices, [demoModel]: { input: 0, output: 0 } },
  };
}

async function serveReplies(delayMilliseconds: number): Promise<number> {
  const { replies } = await readDemoScript();
  const server = createServer(async (request, response) => {
    const body = await text(request);
    const reply = replies.find((candidate) => isMatch(candidate, request.headers, body));
    if (reply) {
      await sleep(delayMilliseconds);
      response.writeHead(200, { 'content-type': 'text/event-stream' }).end(toStream(reply));
    } else {
      response
        .writeHead(400)
        .end(JSON.stringify({ error: { message: 'The demo has no reply for this request.' } }));
    }
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return (server.address() as AddressInfo).port;
}

function isMatch(
  { stage, task, when = '' }: Reply,
  headers: IncomingHttpHeaders,
  body: string,
): boolean {
  return (
    stage === headers['x-troupe-stage'] &&
    (!task || task === headers['x-troupe-task']) &&
    body.includes(when)
  );
}

/** A Chat Completions stream of one chunk. */
function toStream({ calls }: Reply): string {
  const toolCalls = calls.flatMap(Object.entries).map(([name, args], index) => ({
    index,
    id: `call_${index}`,
    type: 'function',
    function: { name, arguments: JSON.stringify(args) },
  }));
  const chunk = {
    choices: [
      {
        index: 0,
        delta: { role: 'assistant', tool_calls: toolCalls },
        finish_reason: 'tool_calls',
      },
    ],
  };
  return `data: ${JSON.stringify(chunk)}\n\ndata: [DONE]\n\n`;
}
