import type { Entry } from '../../agents/journal.ts';
import type {} from '../../models/model.ts';
import type { ToolCall } from '../../models/message.ts';

/** Describes a journal entry for `logs`, as titled sections. */
export function describeEntry(entry: Entry): [title: string, body: string][] {
  switch (entry.kind) {
    case 'prompt':
      return [
        ['instructions', entry.system],
        ['prompt', entry.text],
      ];
    case 'reply':
      return [
        [
          `reply from ${entry.model} (${entry.usage.inputTokens} tokens in, ${entry.usage.outputTokens} out)`,
          entry.message.text,
        ],
        ...entry.message.calls.map((call): [string, string] => [call.name, formatArguments(call)]),
      ];
    case 'results':
    case 'done':
      return entry.messages.map((message) => ['result', message.text]);
    case 'told':
      return [['told', entry.text]];
    case 'claim':
      return [['resumed', '']];
    case 'gave-up':
      return [['stopped', entry.reason]];
    case 'external':
    case 'snapshot':
      return [];
  }
}

function formatArguments(call: ToolCall): string {
  try {
    return Object.entries(JSON.parse(call.arguments))
      .map(
        ([name, value]) => `${name}: ${typeof value === 'string' ? value : JSON.stringify(value)}`,
      )
      .join('\n');
  } catch {
    return call.arguments;
  }
}
