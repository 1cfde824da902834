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
  /** Tells the user about a retry, a fallback or a switch of protocol. */
  notify: (text: string) => void;
  /** Adds a sentence to the run's closing lines. */
  warn: (text: string) => void;
  /** Called for each piece of a streamed reply. `read` gives the reply so far. */
  onPiece?: (read: () => Draft) => void;
  /** Called now and then during a wait for a retry. It throws if the user has paused the run. */
  checkPause?: () => Promise<unknown>;

  /** JSON Schema that the reply's text should fit, on a server that can enforce it. */
  replySchema?: Record<string, unknown>;
  temperature?: number;
  /** A cap on the reply, reasoning included. Without it, the model's own limit holds. */
  maxOutputTokens?: number;
}

/** A reply that is still arriving. The last call's arguments may break off anywhere. */
export interface Draft {
  text: string;
  calls: { name: string; arguments: string }[];
}

export type Reply =
  /** A `truncated` reply hit the output limit, and holds only the calls that were whole. */
  | { kind: 'complete' | 'truncated'; message: AssistantMessage; usage: Usage; model: string }
  /** The conversation does not fit the model's window. */
  | { kind: 'overflow' };

export interface Model {
  /** `provider/model`. */
  readonly name: string;
  /** The context window in tokens, if it is known. */
  readonly contextWindow: number | undefined;
  /** The list price of a call of this size in dollars, or null if it is unknown. */
  estimateCost(inputTokens: number, outputTokens: number): number | null;
  /**
   * Calls the model, retrying transient errors. Throws a `UserError` for other errors, and the
   * signal's reason on an abort.
   */
  complete(request: ModelRequest): Promise<Reply>;
}

/**
 * Returns the model with `complete` replaced. A spread would read `contextWindow`, and so load the
 * price package.
 */
export function wrapModel(model: Model, complete: Model['complete']): Model {
  return {
    name: model.name,
    get contextWindow() {
      return model.contextWindow;
    },
    estimateCost: (inputTokens, outputTokens) => model.estimateCost(inputTokens, outputTokens),
    complete,
  };
}
