import type { Usage } from '../core/usage.ts';

export interface ToolSpec {
  name: string;
  description: string;
  /** JSON Schema of the arguments. */
  parameters: Record<string, unknown>;
}

export interface ToolCall {
  id: string;
  name: string;
  /** JSON text as the model wrote it, which may be malformed. */
  arguments: string;
}

export interface AssistantMessage {
  role: 'assistant';
  /** Without reasoning. */
  text: string;
  calls: ToolCall[];
  /** The turn as its provider sent it, so that reasoning goes back untouched to the model that wrote it. */
  raw?: { model: string; items: unknown };
}

export type Message =
  | { role: 'user'; text: string }
  | AssistantMessage
  | { role: 'tool'; callId: string; text: string };

export interface ModelRequest {
  system: string;
  tools: ToolSpec[];
  messages: Message[];
  /** Sent as the X-Troupe-* headers. */
  labels: { run: string; stage: string; task: string };
  signal: AbortSignal;
  /** Tells the user why a call is waiting, or that it goes another way. */
  notify: (text: string) => void;
  aids: TextAids;
  /** JSON Schema that the reply's text should fit, on a server that can enforce it. */
  replySchema?: Record<string, unknown>;
  temperature?: number;
}

/** What the text protocol must know of the work, since its model cannot look for itself. */
export interface TextAids {
  /** A two-sentence form of the system prompt. */
  brief: string;
  /** An earlier try at this work has failed. */
  isRetry: boolean;
  requirement(): Promise<string>;
  /** The one source file that the work is about, if that is plain. */
  productFile(): Promise<string | undefined>;
  /** The task to give in place of the first message, where repairs have led nowhere and the file is better written anew. */
  freshTask(): Promise<string | undefined>;
  /** The agent's files as they stand. */
  listFiles(): Promise<string[]>;
  isLocked(path: string): boolean;
}

export type Reply =
  /** A `cut` reply hit the output limit; it holds no calls. */
  | { kind: 'complete' | 'cut'; message: AssistantMessage; usage: Usage; model: string }
  /** The conversation does not fit the model's window. */
  | { kind: 'overflow' };

export interface Model {
  /** `provider/model`. */
  readonly name: string;
  /** In tokens, where it is known. */
  readonly contextWindow: number | undefined;
  /** The list price of a call of this size in dollars, or null if it is unknown. */
  priceOf(inputTokens: number, outputTokens: number): number | null;
  /** Waits out passing faults itself. Throws a `UserError` for lasting ones, and the signal's reason on an abort. */
  complete(request: ModelRequest): Promise<Reply>;
}
