import type { Call, Turn } from '../../models/transports/transport.ts';
import type { ToolServer } from './tool-server.ts';

/** A running CLI that holds one conversation. */
export interface Program {
  /** Waits for the model's next reply, whose calls bear the names that the tool server gave them. */
  readTurn(call: Call): Promise<Turn>;
  /** Ends the program, and resolves once it has gone. It never rejects. */
  stop(): Promise<void>;
}

/** Starts a CLI on the conversation in `call`, with the server's tools and none of its own. */
export type StartProgram = (call: Call, server: ToolServer) => Program;

/** The name under which a program knows the tool server, and the namespace of its tools. */
export const serverName = 'troupe';
export const namespace = `mcp__${serverName}`;

/** Holds the tool server's token, which other users of the machine could read in a command line. */
export const tokenVariable = 'TROUPE_TOOL_TOKEN';

/** A program waits for a tool's result while troupe runs the whole reply, however long that takes. */
export const maxToolSeconds = 7 * 86_400;
