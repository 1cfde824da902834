import { createHash, randomBytes } from 'node:crypto';
import { EventEmitter, once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import type { Part } from '../../models/message.ts';
import type { ToolSpec } from '../../models/model.ts';
import { namespace, serverName } from './program.ts';

/** Providers take 64 characters, and a program puts the namespace in front. */
const maxNameLength = 64 - `${namespace}__`.length;
/** Claude Code moves a longer result into a file, which the model could not read. */
const maxResultLength = 500_000;

/**
 * Offers an agent's tools to a CLI over MCP, on loopback and behind a token. It runs nothing: a call
 * waits here until the tool loop has journalled the reply, run it, and been allowed the next model call.
 */
export class ToolServer {
  readonly token: string = randomBytes(24).toString('hex');
  private readonly http = createServer((request, response) => {
    this.serve(request, response).catch(() => response.destroy());
  });
  private readonly results = new Map<string, Part[]>();
  private readonly events = new EventEmitter().setMaxListeners(0);

  /** `onAbandon` is called if the program stops waiting for a result, and so would go on without it. */
  constructor(
    private readonly tools: ToolSpec[],
    private readonly onAbandon: () => void,
  ) {}

  async listen(): Promise<void> {
    await once(this.http.listen(0, '127.0.0.1'), 'listening');
  }

  get url(): string {
    return `http://127.0.0.1:${(this.http.address() as AddressInfo).port}/mcp`;
  }

  answer(callId: string, parts: Part[]): void {
    this.results.set(callId, parts);
    this.events.emit('result');
  }

  close(): void {
    this.http.close();
    this.http.closeAllConnections();
  }

  private async serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    if (request.headers.authorization !== `Bearer ${this.token}`)
      return void response.writeHead(401).end();
    if (request.method !== 'POST') return void response.writeHead(405).end();

    const [{ Server }, { StreamableHTTPServerTransport }, schemas] = await loadSdk();
    // With no sessions, the SDK wants a server for each request.
    const server = new Server({ name: serverName, version: '1' }, { capabilities: { tools: {} } });
    server.setRequestHandler(schemas.ListToolsRequestSchema, () => ({
      tools: this.tools.map(({ name, description, parameters }) => ({
        name: toServedName(name),
        description,
        inputSchema: { ...parameters, type: 'object' as const },
        _meta: { 'anthropic/maxResultSizeChars': maxResultLength },
      })),
    }));
    server.setRequestHandler(schemas.CallToolRequestSchema, ({ params: { _meta } }, { signal }) =>
      this.waitForResult(_meta?.['claudecode/toolUseId'] ?? _meta?.callId, signal),
    );
    server.setNotificationHandler(schemas.CancelledNotificationSchema, this.onAbandon);
    response.once('close', () => void server.close());
    const transport = new StreamableHTTPServerTransport({});
    await server.connect(transport);
    await transport.handleRequest(request, response);
  }

  private async waitForResult(callId: unknown, signal: AbortSignal): Promise<CallToolResult> {
    try {
      if (typeof callId !== 'string') throw new Error('The call does not name its id');
      while (!this.results.has(callId)) await once(this.events, 'result', { signal });
    } catch (error) {
      this.onAbandon();
      throw error;
    }
    const parts = this.results.get(callId) ?? [];
    this.results.delete(callId);
    return {
      content: parts.map((part) =>
        part.type === 'text'
          ? { type: 'text', text: part.text }
          : { type: 'image', mimeType: part.mediaType, data: part.data },
      ),
    };
  }
}

/** The SDK is loaded while the program starts. */
// eslint-disable-next-line @typescript-eslint/explicit-function-return-type
export function loadSdk() {
  return Promise.all([
    import('@modelcontextprotocol/sdk/server/index.js'),
    import('@modelcontextprotocol/sdk/server/streamableHttp.js'),
    import('@modelcontextprotocol/sdk/types.js'),
  ]);
}

/** A tool's name in a form that no program changes, so that a call can be traced back to its tool. */
export function toServedName(name: string): string {
  if (/^\w+$/.test(name) && name.length <= maxNameLength) return name;
  const digest = createHash('sha1').update(name).digest('hex').slice(0, 6);
  // The end says most: it is the tool's own name, after its server's.
  return `${name.replaceAll(/\W/g, '_')}_${digest}`.slice(-maxNameLength).replace(/^_+/, '');
}
