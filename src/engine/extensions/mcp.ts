import type { Client } from '@modelcontextprotocol/sdk/client/index.js';
import type { CallToolResult, Tool as McpTool } from '@modelcontextprotocol/sdk/types.js';
import { z } from 'zod';
import { parseArguments, type Tool, ToolError } from '../../agents/tools/tool.ts';
import { getErrorMessage, type Notify } from '../../core/errors.ts';
import { registerSecrets } from '../../core/secrets.ts';
import { truncate } from '../../core/text.ts';
import { toImage } from '../../models/images.ts';
import { type Part, toParts } from '../../models/message.ts';
import type { McpServer } from './mcp-settings.ts';

const defaultTimeoutSeconds = 60;
const maxResultLength = 50_000;
/** The longest tool name that every provider takes. */
const maxNameLength = 64;
const anyArguments = z.record(z.string(), z.unknown());

/** One run's connections to MCP servers. Each is opened when the first agent needs it. */
export class McpConnections {
  private readonly connections = new Map<string, Connection>();

  /** The servers' tools. A server that does not start gives a warning and no tools. */
  async listTools(servers: McpServer[], warn: Notify): Promise<Tool[]> {
    const lists = servers.map((server) => {
      const key = JSON.stringify(server);
      const connection = this.connections.get(key) ?? new Connection(server);
      this.connections.set(key, connection);
      return connection.listTools().catch((error: unknown) => {
        warn(
          `The MCP server '${server.name}' did not start, so agents worked without it: ${getErrorMessage(error)}`,
        );
        return [];
      });
    });
    return (await Promise.all(lists)).flat();
  }

  async close(): Promise<void> {
    await Promise.allSettled([...this.connections.values()].map((each) => each.close()));
  }
}

class Connection {
  private opening: Promise<Client> | undefined;
  private tools: Promise<Tool[]> | undefined;
  private readonly timeout: number;

  constructor(private readonly server: McpServer) {
    this.timeout = (server.timeout ?? defaultTimeoutSeconds) * 1000;
    const settings = Object.entries({ ...server.env, ...server.headers });
    const keys = settings.filter(([name]) => /key|token|secret|password|authorization/i.test(name));
    registerSecrets(...keys.map(([, value]) => value.replace(/^Bearer /i, '')));
  }

  /** Asked once, so that all agents have the same tools, and none waits again for a dead server. */
  listTools(): Promise<Tool[]> {
    return (this.tools ??= this.fetchTools());
  }

  async close(): Promise<void> {
    await (await this.opening)?.close();
  }

  private async fetchTools(): Promise<Tool[]> {
    const client = await this.open();
    const tools: McpTool[] = [];
    let cursor: string | undefined;
    do {
      const page = await client.listTools({ cursor }, { timeout: this.timeout });
      tools.push(...page.tools);
      cursor = page.tools.length > 0 && tools.length < 1000 ? page.nextCursor : undefined;
    } while (cursor);
    return tools.map((tool) => this.toTool(tool));
  }

  private toTool({ name, description = '', inputSchema }: McpTool): Tool {
    const fullName = `mcp__${this.server.name}__${name}`;
    return {
      name: fullName.replaceAll(/[^\w-]/g, '_').slice(0, maxNameLength),
      description,
      parameters: inputSchema,
      effect: 'external',
      parse: (text) => {
        const args = parseArguments(text, anyArguments);
        return {
          activity: `calling ${fullName}`,
          run: ({ signal }) => this.call(name, args, signal),
        };
      },
    };
  }

  private async call(
    name: string,
    args: Record<string, unknown>,
    signal: AbortSignal,
  ): Promise<Part[]> {
    let result: CallToolResult;
    try {
      const client = await this.open();
      result = (await client.callTool({ name, arguments: args }, undefined, {
        timeout: this.timeout,
        signal,
      })) as CallToolResult;
    } catch (error) {
      signal.throwIfAborted();
      throw new ToolError(
        `The server '${this.server.name}' failed, and the call may or may not have taken effect: ${getErrorMessage(error)}`,
      );
    }
    const parts = await readResult(result);
    if (!result.isError) return parts;
    throw new ToolError(
      parts.flatMap((part) => (part.type === 'text' ? part.text : [])).join('\n'),
    );
  }

  /** Connects, or connects again after the server has died. */
  private open(): Promise<Client> {
    const forget = (): void => void (this.opening = undefined);
    this.opening ??= connect(this.server, this.timeout, forget).catch((error: unknown) => {
      forget();
      throw error;
    });
    return this.opening;
  }
}

async function connect(server: McpServer, timeout: number, onClose: () => void): Promise<Client> {
  const { command, args, env, cwd, url, headers } = server;
  const { Client } = await import('@modelcontextprotocol/sdk/client/index.js');
  const client = new Client({ name: 'troupe', version: '1' });
  if (command === undefined) {
    if (url === undefined) throw new Error('it has neither a `command` nor a `url`');
    const { StreamableHTTPClientTransport } =
      await import('@modelcontextprotocol/sdk/client/streamableHttp.js');
    client.onclose = onClose;
    await client.connect(
      new StreamableHTTPClientTransport(new URL(url), { requestInit: { headers } }),
      { timeout },
    );
    return client;
  }

  const { StdioClientTransport } = await import('@modelcontextprotocol/sdk/client/stdio.js');
  // The SDK adds only a few harmless variables, such as PATH and HOME, so the server gets no key.
  const transport = new StdioClientTransport({ command, args, env, cwd, stderr: 'ignore' });
  const kill = (): void => void (transport.pid && process.kill(transport.pid, 'SIGKILL'));
  process.once('exit', kill);
  client.onclose = () => {
    process.off('exit', kill);
    onClose();
  };
  await client.connect(transport, { timeout });
  return client;
}

async function readResult({ content, structuredContent }: CallToolResult): Promise<Part[]> {
  const parts: Part[] = [];
  for (const item of content) {
    const image = item.type === 'image' && (await toImage(Buffer.from(item.data, 'base64')));
    const inner = item.type === 'resource' ? item.resource : item;
    const name = 'uri' in inner ? inner.uri : item.type;
    const text = 'text' in inner ? inner.text : `[${name}, which cannot be shown]`;
    parts.push(image || { type: 'text', text: truncate(text, maxResultLength) });
  }
  return parts.length > 0
    ? parts
    : toParts(truncate(JSON.stringify(structuredContent ?? 'Done'), maxResultLength));
}
