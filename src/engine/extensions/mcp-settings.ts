import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { z } from 'zod';
import type { Notify } from '../../core/errors.ts';
import { isObject, parseJson } from '../../core/json.ts';
import { getHomeFolder } from '../../core/paths.ts';
import {
  type MachineSettings,
  type McpServerSettings,
  mcpServerSettings,
} from '../../core/settings.ts';

/** A server that agents may call, with the folder that its command starts in. */
export type McpServer = McpServerSettings & { name: string; cwd?: string };

/** A repository's `.mcp.json`, and where on this machine that repository is. */
interface RepositoryFile {
  text: string | undefined;
  repo: string | undefined;
}

const fileSchema = z.object({
  mcpServers: z.record(z.string(), z.object(mcpServerSettings.shape)),
});

/**
 * The user's own servers and, once they have trusted the file, the repository's. Those run outside
 * the sandbox, so trust is for one text in one folder, and any change to either ends it.
 */
export function listMcpServers(
  { servers, trusted }: MachineSettings['mcp'],
  { text, repo }: RepositoryFile,
  warn: Notify,
): McpServer[] {
  const own = Object.entries(servers).map(([name, server]) => ({
    ...expandVariables(server),
    name,
  }));
  if (text === undefined || repo === undefined) return own;

  const file = fileSchema.safeParse(parseJson(text.trim()));
  if (!file.success) {
    warn(
      "The repository's .mcp.json was not used, since it is not JSON with a valid `mcpServers`.",
    );
    return own;
  }
  const offered = Object.entries(file.data.mcpServers).filter(
    ([name]) => !Object.hasOwn(servers, name),
  );
  const id = `mcp-${createHash('sha256').update(`${repo}\0${text}`).digest('hex').slice(0, 24)}`;
  if (trusted.includes(id)) {
    return [
      ...own,
      ...offered.map(([name, server]) => ({ ...expandVariables(server), name, cwd: repo })),
    ];
  }
  if (offered.length > 0) {
    const config = join(getHomeFolder(), 'config.yaml');
    warn(
      `The servers in the repository's .mcp.json were not started. They would run outside the sandbox, so read the file; to trust it, put \`mcp: { trusted: [${id}] }\` in ${config}.`,
    );
  }
  return own;
}

/** Replaces `${NAME}` and `${NAME:-default}` in every text of a server's settings. */
function expandVariables<Value>(value: Value): Value {
  if (typeof value === 'string') {
    const read = (_: string, name: string, fallback = ''): string => process.env[name] || fallback;
    return value.replaceAll(/\$\{(\w+)(?::-([^}]*))?\}/g, read) as Value;
  }
  if (Array.isArray(value)) return value.map(expandVariables) as Value;
  if (!isObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, inner]) => [key, expandVariables(inner)]),
  ) as Value;
}
