import type { Usage } from '../core/usage.ts';
import type { AssistantMessage, Message } from './message.ts';

export interface ToolSpec {
  name: string;
  description: string;
  /** JSON Schema of the arguments. */
  parameters: Record<string, unknown>;
}

export interface ModelRequest {
  system: string;
  tools: ToolSpec[];
  messages: Message[];
  /** Sent as the X-Troupe-* headers. */
  labels: { run: string; stage: string; task: string };
  signal: AbortSignal;
  /** Tells the user why a call is waiting, or that it goes another way. */
  notify: (text: string) => void;

  /** JSON Schema that the reply's text should fit, on a server that can enforce it. */
  replySchema?: Record<string, unknown>;
  temperature?: number;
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
