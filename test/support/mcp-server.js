// An MCP server for tests, on the official SDK. Run as a program, it speaks over stdio.
import { appendFileSync } from 'node:fs';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { z } from 'zod';

export function createMcpServer() {
  const server = new McpServer({ name: 'tickets', version: '1' });
  const say = (text) => ({ content: [{ type: 'text', text }] });
  server.registerTool(
    'file',
    { description: 'Files a ticket', inputSchema: { title: z.string() } },
    ({ title }) => {
      if (process.env.LOG) appendFileSync(process.env.LOG, `${title}\n`);
      return title === 'hang' ? new Promise(() => {}) : say(`Filed ${title}`);
    },
  );
  server.registerTool('die', {}, () => process.exit(1));
  return server;
}

if (process.argv[1] === import.meta.filename)
  await createMcpServer().connect(new StdioServerTransport());
