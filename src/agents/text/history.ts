import { isObject, parseJson } from '../../core/json.ts';
import { toldHeading } from '../../core/replies.ts';
import {
  type AssistantMessage,
  getImages,
  getText,
  type Image,
  type Message,
  type ToolCall,
  toParts,
} from '../../models/message.ts';
import type { TextRequest } from './context.ts';
import type { Action } from './formats.ts';

/**
 * What the text protocol stores with each turn, so that a conversation can resume from its journal.
 * Journals hold these field names.
 */
export interface TurnNote {
  textProtocol: true;
  /** Why the reply could not be used. */
  problem?: string;
  /** The reply is partial, and one more prompt completes it. */
  isHalf?: true;
}

export function readNote(message: AssistantMessage): TurnNote | undefined {
  const items = message.raw?.items;
  return isObject(items) && items.textProtocol ? (items as unknown as TurnNote) : undefined;
}

export function hasReplied(messages: Message[]): boolean {
  return messages.some((message) => message.role === 'assistant');
}

/**
 * Converts the conversation to alternating plain turns, as many chat templates require, ending in
 * the instruction. Unused replies are left out, since small models copy them and have small context
 * windows. So are rejected answers, if the next answer replaces them.
 */
export function toPlainHistory(
  messages: Message[],
  instruction: string,
  replacesAnswer = false,
): Message[] {
  const turns: Message[] = [];
  const calls = new Map<string, ToolCall>();
  let unused: AssistantMessage | undefined;

  function addUserText(text: string, images: Image[] = []): void {
    const last = turns.at(-1);
    const parts = [...toParts(text), ...images];
    if (last?.role === 'user') last.parts.push(...parts);
    else turns.push({ role: 'user', parts });
  }

  for (const message of messages) {
    if (message.role === 'assistant') {
      // If an answer came in two replies, its content is in the first.
      const said = unused && readNote(unused)?.isHalf ? unused : message;
      const isReplaced = replacesAnswer && message.calls.some((call) => call.name === 'submit');
      unused = message.calls.length === 0 || isReplaced ? message : undefined;
      for (const call of message.calls) calls.set(call.id, call);
      if (!unused)
        turns.push({
          role: 'assistant',
          text: readNote(message) ? said.text : formatToolTurn(message),
          calls: [],
        });
    } else if (!unused || getText(message.parts).startsWith(toldHeading)) {
      const path = message.role === 'tool' && parseArguments(calls.get(message.callId)).path;
      const text = getText(message.parts);
      addUserText(path ? `${path}:\n${text}` : text, getImages(message.parts));
    }
  }
  const latest = messages.findLast((message) => message.role === 'assistant');
  const result = messages.findLast((message) => message.role === 'tool');
  const rejection = unused?.calls.length && result ? getText(result.parts) : undefined;
  const problem = rejection ?? (latest && readNote(latest)?.problem);
  if (problem) addUserText(`Your last reply was not used. ${problem}`);
  addUserText(instruction);
  return turns;
}

/** Writes a turn that has tool calls as text protocol text. */
function formatToolTurn({ text, calls }: AssistantMessage): string {
  const parts = calls.map((call) => {
    const { path, content } = parseArguments(call);
    return typeof content === 'string'
      ? `File: ${path}\n\`\`\`\`\n${content.trimEnd()}\n\`\`\`\``
      : `${call.name} ${call.arguments}`;
  });
  return [text, ...parts].filter(Boolean).join('\n\n');
}

export function parseArguments(call: ToolCall | undefined): Record<string, unknown> {
  const args = parseJson(call?.arguments ?? '');
  return isObject(args) ? args : {};
}

/**
 * Replaces the actions with reads if they would overwrite a file that the model has not seen in
 * full, which would lose its content.
 */
export async function readBeforeReplacing(
  actions: Action[],
  request: TextRequest,
): Promise<{ actions: Action[]; problem?: string }> {
  const written = actions.flatMap(({ name, args }) =>
    name === 'write_file' && 'path' in args ? [String(args.path)] : [],
  );
  const unshown = written.filter((path) => !wasShownWhole(path, request.messages));
  const existing = unshown.length > 0 ? await request.context.listFiles() : [];
  const unseen = unshown.filter((path) => existing.includes(path));
  if (unseen.length === 0) return { actions };
  return {
    actions: unseen.map((path) => ({ name: 'read_file', args: { path } })),
    problem: `You had not seen all of ${unseen.join(', ')}. Send your files again, and keep what is already in them.`,
  };
}

/**
 * Whether the model sent a file back exactly as it was shown. Writing it would change nothing, and
 * cost a turn if the file is locked.
 */
export function isUnchangedCopy(path: string, content: string, messages: Message[]): boolean {
  return (
    listCallsOnFile(path, messages).length === 0 &&
    findQuotedFile(path, messages)?.trim() === content.trim()
  );
}

/** Returns all the text that the model has been shown. */
export function getShownText({ messages }: TextRequest): string {
  return messages
    .filter((message) => message.role !== 'assistant')
    .map((message) => getText(message.parts))
    .join('\n');
}

/** Whether the whole file was quoted in the task, read, or written by the model itself. */
function wasShownWhole(path: string, messages: Message[]): boolean {
  const ids = listCallsOnFile(path, messages)
    .filter((call) => !['edit_file', 'insert_lines'].includes(call.name))
    .map((call) => call.id);
  const results = messages.flatMap((message) =>
    message.role === 'tool' && ids.includes(message.callId) ? getText(message.parts) : [],
  );
  return (
    findQuotedFile(path, messages) !== undefined ||
    results.some((text) => !/ with offset \d+\.\]$/.test(text))
  );
}

/** Finds the file's content under its heading in the task, unless it was truncated. */
function findQuotedFile(path: string, [task]: Message[]): string | undefined {
  const section =
    (task?.role === 'user' ? getText(task.parts) : '').split(`\n## ${path}\n`)[1] ?? '';
  return /^(`{3,}).*\n((?:(?!\1).*\r?\n)*)\1(?!\n\[\w+: \d+ of )/.exec(section)?.[2];
}

function listCallsOnFile(path: string, messages: Message[]): ToolCall[] {
  return messages
    .flatMap((message) => (message.role === 'assistant' ? message.calls : []))
    .filter((call) => parseArguments(call).path === path);
}
