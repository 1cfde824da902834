import { isObject, parseJson } from '../../core/json.ts';
import type { LlmSettings } from '../../core/settings.ts';
import type { Endpoint } from '../endpoint.ts';
import { ModelError } from '../fault.ts';
import type { AssistantMessage, ToolCall } from '../message.ts';
import type { ModelRequest } from '../model.ts';
import type { Line } from './line.ts';

export interface Call {
  endpoint: Endpoint;
  request: ModelRequest;
  effort: LlmSettings['effort'];
  line: Line;
}

export interface Tokens {
  /** All input, cached or not. */
  input: number;
  cacheRead: number;
  cacheWrite: number;
  output: number;
}

export interface Turn {
  text: string;
  calls: ToolCall[];
  /** The model hit its output limit. */
  cut: boolean;
  /** What must go back to this model with the turn. */
  raw?: unknown;
  /** Zero where the server reported nothing. */
  tokens: Tokens;
  /** What the server says that it charged. */
  usd?: number;
}

/** Makes one attempt. Returns only a turn that the server has marked as ended, and throws a `Fault` for any other. */
export type Transport = (call: Call) => Promise<Turn>;

export function endedEarly(): ModelError {
  return new ModelError('passing', 'the reply broke off before its end');
}

/** Reasoning is signed or encrypted for the model that wrote it; any other would reject it. */
export function rawFor<Items>(message: AssistantMessage, endpoint: Endpoint): Items | undefined {
  return message.raw?.model === endpoint.name ? (message.raw.items as Items) : undefined;
}

/** Servers refuse a conversation that holds malformed arguments, even though their own model wrote them. */
export function wellFormed(args: string): string {
  return isObject(parseJson(args)) ? args : '{}';
}

/** Some servers and gateways answer a request for a stream with one JSON body. */
export function isWholeBody(response: Response): boolean {
  return response.headers.get('content-type')?.includes('application/json') ?? false;
}
