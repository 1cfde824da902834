import { isObject, parseJson } from '../../core/json.ts';
import {
  type AssistantMessage,
  getText,
  type Message,
  type ToolCall,
  toParts,
} from '../../models/message.ts';

/** Kept with each turn of the text protocol, so that a conversation can go on from its journal alone. */
export interface Note {
  textProtocol: true;
  /** Why the reply could not be used. */
  problem?: string;
  /** One more question completes the answer. */
  isHalf?: true;
}

export function readNote(message: AssistantMessage): Note | undefined {
  const items = message.raw?.items;
  return isObject(items) && items.textProtocol ? (items as unknown as Note) : undefined;
}

export function hasReplied(messages: Message[]): boolean {
  return messages.some((message) => message.role === 'assistant');
}

/**
 * The conversation as plain turns that alternate, as many chat templates demand, and end in the instruction.
 * Replies that came to nothing are left out, since small models copy them and have little room. So are answers that were
 * refused, where the next answer replaces them whole.
 */
export function plainHistory(
  messages: Message[],
  instruction: string,
  replacesAnswer = false,
): Message[] {
  const turns: Message[] = [];
  const calls = new Map<string, ToolCall>();
  let unused: AssistantMessage | undefined;

  function tell(text: string): void {
    const last = turns.at(-1);
    if (last?.role === 'user') last.parts.push(...toParts(text));
    else turns.push({ role: 'user', parts: toParts(text) });
  }

  for (const message of messages) {
    if (message.role === 'assistant') {
      // An answer that came in two replies has its substance in the first.
      const said = unused && readNote(unused)?.isHalf ? unused : message;
      const isReplaced = replacesAnswer && message.calls.some((call) => call.name === 'submit');
      unused = message.calls.length === 0 || isReplaced ? message : undefined;
      for (const call of message.calls) calls.set(call.id, call);
      if (!unused)
        turns.push({
          role: 'assistant',
          text: readNote(message) ? said.text : describe(message),
          calls: [],
        });
    } else if (!unused) {
      const path = message.role === 'tool' && argumentsOf(calls.get(message.callId)).path;
      const text = getText(message.parts);
      tell(path ? `${path}:\n${text}` : text);
    }
  }
  const latest = messages.findLast((message) => message.role === 'assistant');
  const result = messages.findLast((message) => message.role === 'tool');
  const refusal = unused?.calls.length && result ? getText(result.parts) : undefined;
  const problem = refusal ?? (latest && readNote(latest)?.problem);
  if (problem) tell(`Your last reply was not used. ${problem}`);
  tell(instruction);
  return turns;
}

/** A turn that was made with tool calls, as the text protocol would have it. */
function describe({ text, calls }: AssistantMessage): string {
  const parts = calls.map((call) => {
    const { path, content } = argumentsOf(call);
    return typeof content === 'string'
      ? `File: ${path}\n\`\`\`\`\n${content.trimEnd()}\n\`\`\`\``
      : `${call.name} ${call.arguments}`;
  });
  return [text, ...parts].filter(Boolean).join('\n\n');
}

export function argumentsOf(call: ToolCall | undefined): Record<string, unknown> {
  const args = parseJson(call?.arguments ?? '');
  return isObject(args) ? args : {};
}
