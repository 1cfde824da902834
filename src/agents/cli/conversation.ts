import { addAbortListener } from 'node:events';
import { joinParagraphs } from '../../core/text.ts';
import type { Endpoint, ProgramPreset } from '../../models/endpoint.ts';
import type { Message, ToolCall } from '../../models/message.ts';
import type { Draft, ToolSpec } from '../../models/model.ts';
import {
  type Call,
  toValidArguments,
  type Transport,
  type Turn,
} from '../../models/transports/transport.ts';
import { namespace, type Program, type StartProgram } from './program.ts';
import { loadSdk, ToolServer, toServedName } from './tool-server.ts';

const programs: Record<ProgramPreset['command'], () => Promise<{ start: StartProgram }>> = {
  claude: () => import('./claude-code.ts'),
  codex: () => import('./codex.ts'),
};

const toolNote = `The tools named here are those of \`${namespace}\`. Call them directly: no other tool reaches the repository.`;
const minCap = 1000;

/** The installed CLIs that one agent uses: its model's, and those of its fallbacks. */
export class InstalledPrograms {
  private readonly conversations: CliConversation[] = [];

  /** The transport for an endpoint that is a CLI. The program starts at the first call. */
  connect({ program }: Endpoint): Transport | undefined {
    if (!program) return undefined;
    const conversation = new CliConversation(program.command);
    this.conversations.push(conversation);
    return (call) => conversation.send(call);
  }

  close(): void {
    for (const conversation of this.conversations) conversation.close();
  }
}

/** A program that has given a reply, and waits for the results of its calls. */
interface Session {
  program: Program;
  server: ToolServer;
  cap: number | undefined;
  /** How many messages came before that reply. */
  sent: number;
  calls: ToolCall[];
}

/**
 * One agent's conversation with an installed CLI, as a transport: the program makes the model calls,
 * and the tool loop does all else.
 *
 * While each request only adds the results of the last reply, one process serves them all. Anything
 * else, such as a crash, a word from the user or an error, starts a new one on the journal's messages.
 * So the journal is the only record, and the program keeps no session of its own.
 */
class CliConversation {
  private session: Session | undefined;

  constructor(private readonly command: ProgramPreset['command']) {}

  async send(call: Call): Promise<Turn> {
    const { messages, tools, signal } = call.request;
    const onPiece = (read: () => Draft): void =>
      call.request.onPiece?.(() => restoreNames(read(), tools));
    const cap = call.cap && roundCap(call.cap);
    const session = this.continue(messages, cap) ?? (await this.start({ ...call, cap }));
    if (signal.aborted) this.close();
    const listener = addAbortListener(signal, () => this.close());
    try {
      const turn = await session.program.readTurn({
        ...call,
        request: { ...call.request, onPiece },
      });
      Object.assign(session, { sent: messages.length, calls: turn.calls });
      // After such a reply, the program would go on in a way of its own.
      if (turn.truncated || turn.calls.length === 0) this.close();
      // A program refuses malformed arguments itself, so the loop must not repair and run them.
      const calls = turn.calls.map((each) => ({
        ...each,
        arguments: toValidArguments(each.arguments),
      }));
      return restoreNames({ ...turn, calls }, tools);
    } catch (error) {
      this.close();
      signal.throwIfAborted();
      throw error;
    } finally {
      listener[Symbol.dispose]();
    }
  }

  close(): void {
    const { session } = this;
    this.session = undefined;
    // The server stays until the program has gone, or it would tell the model that a call failed.
    void session?.program.stop().then(() => session.server.close());
  }

  /** Hands the results to the running program, if they are all that is new. */
  private continue(messages: Message[], cap: number | undefined): Session | undefined {
    const { session } = this;
    if (!session || (cap ?? Infinity) < (session.cap ?? Infinity)) return undefined;
    const added = messages.slice(session.sent + 1);
    const results = added.filter((message) => message.role === 'tool');
    const isNext =
      added.length === session.calls.length &&
      session.calls.every(({ id }, index) => results[index]?.callId === id);
    if (!isNext) return undefined;
    for (const { callId, parts } of results) session.server.answer(callId, parts);
    return session;
  }

  private async start(call: Call): Promise<Session> {
    this.close();
    const { system, tools, messages } = call.request;
    const server = new ToolServer(tools, () => {
      if (this.session?.server === server) this.close();
    });
    const { start } = await programs[this.command]();
    await server.listen();
    const request = {
      ...call.request,
      system: joinParagraphs(system, tools.length > 0 && toolNote),
      messages: messages.map(useFullNames),
    };
    try {
      const program = start({ ...call, request }, server);
      loadSdk().catch(() => undefined);
      return (this.session = { program, server, cap: call.cap, sent: 0, calls: [] });
    } catch (error) {
      server.close();
      throw error;
    }
  }
}

/** A program takes its cap at the start, and the budget lowers it at each call. Rounding down spares most restarts. */
function roundCap(cap: number): number {
  return minCap * 2 ** Math.floor(Math.log2(Math.max(cap / minCap, 1)));
}

function toFullName(name: string): string {
  return `${namespace}__${toServedName(name)}`;
}

/** Gives calls the names of troupe's tools. One to the program's own is marked, so that it is never taken for troupe's. */
function restoreNames<Reply extends Draft>(reply: Reply, tools: ToolSpec[]): Reply {
  const restore = (served: string): string =>
    tools.find(({ name }) => toFullName(name) === served)?.name ??
    (served.startsWith(`${namespace}__`) ? served : `cli:${served}`);
  return { ...reply, calls: reply.calls.map((call) => ({ ...call, name: restore(call.name) })) };
}

function useFullNames(message: Message): Message {
  if (message.role !== 'assistant') return message;
  const calls = message.calls.map((call) => ({ ...call, name: toFullName(call.name) }));
  return { ...message, calls };
}
