import { posix } from 'node:path';
import { mask } from '../core/secrets.ts';
import { listLostLines, listTrimmedLines } from '../core/text-file.ts';
import type { ToolCall } from '../models/message.ts';
import type { Entry } from './journal.ts';
import { readJson } from './tools/tool.ts';

/** The part of a command from which on a file's name is probably what it writes. */
const writingCommand = /(?:(?<![0-9&=-])>|\b(?:tee|cp|mv|touch|patch|sed +-\S*i|perl +-\S*i)\b).*/g;

const conflictMarker = /^([<>]{7} |={7}$)/;

/**
 * What an agent has been shown and what it has asked for, read off its journal. It goes by the text
 * itself, so it holds however a prompt or a tool quotes a file.
 */
export class AgentActions {
  readonly commands: string[];
  private readonly writtenPaths: string[];
  private readonly typed: Texts;
  private readonly shown: Texts;
  private targets: Set<string> | undefined;

  /** With `until`, what came after the reply that holds this call does not count. */
  constructor(journal: Entry[], until?: ToolCall) {
    const last = journal.findIndex(
      (entry) => entry.kind === 'reply' && until && entry.message.calls.includes(until),
    );
    const entries = last < 0 ? journal : journal.slice(0, last + 1);
    const calls = entries
      .flatMap((entry) => (entry.kind === 'reply' ? entry.message.calls : []))
      .map((call) => ({ name: call.name, args: readTextArguments(call) }));
    const pick = (names: string[], key: string): string[] =>
      calls.filter(({ name }) => names.includes(name)).flatMap(({ args }) => args[key] ?? []);
    this.commands = pick(['run'], 'command');
    this.writtenPaths = pick(['write_file', 'edit_file', 'insert_lines'], 'path').map(
      posix.normalize,
    );
    this.typed = new Texts(calls.flatMap(({ args }) => Object.values(args)));
    this.shown = new Texts(
      entries.flatMap((entry) => {
        if (entry.kind === 'prompt') return entry.text;
        return entry.kind === 'results' ? entry.messages.map(({ text }) => text) : [];
      }),
    );
  }

  /** Whether it wrote the file with a file tool. */
  hasWritten(path: string): boolean {
    return this.writtenPaths.some(
      (given) => given === path || (given.startsWith('/') && given.endsWith(`/tree/${path}`)),
    );
  }

  /** Whether a command names the file, or a file in the folder, as one to write. */
  hasTargeted(path: string): boolean {
    const name = posix.basename(path);
    return (this.targets ??= new Set(
      this.commands
        .flatMap((command) => command.split(/[\n;|]|&&/))
        .flatMap((part) => part.match(writingCommand) ?? [])
        .flatMap((part) => part.split(/[\s>'"/]+/)),
    )).has(name);
  }

  /** Whether one of its calls holds the name, as when it has moved a function to another file. */
  hasNamed(name: string): boolean {
    return this.typed.has(name);
  }

  /** Whether it spelled out every new line itself, as opposed to running a generator or a formatter. */
  hasTyped(before: string, after: string): boolean {
    return listLostLines(after, before).every((line) => this.typed.has(line));
  }

  /** The lines of `before` that `after` drops, and that the agent has never had in front of it. */
  listUnseenLosses(before: string, after: string): string[] {
    return listLostLines(before, after).filter(
      (line) => !conflictMarker.test(line) && !this.shown.has(line) && !this.typed.has(line),
    );
  }
}

/** Texts in which to look for the lines of a file. */
class Texts {
  private index: TextIndex | undefined;

  constructor(private readonly texts: string[]) {}

  has(line: string): boolean {
    const { text, lines, lossy, masked } = (this.index ??= indexText(this.texts.join('\n')));
    return (
      lines.has(line) ||
      text.includes(mask(line)) ||
      lossy.has(toAscii(line)) ||
      masked.some((parts) => parts.every((part) => line.includes(part)))
    );
  }
}

interface TextIndex {
  text: string;
  lines: Set<string>;
  /** Lines in which a command showed the letters of another encoding as U+FFFD. */
  lossy: Set<string>;
  /** Lines with a secret, as the parts around its placeholder. */
  masked: string[][];
}

function indexText(text: string): TextIndex {
  const lines = listTrimmedLines(text);
  const masked = lines.map((line) => line.split(/REDACTED_\w+/));
  return {
    text,
    lines: new Set(lines),
    lossy: new Set(lines.filter((line) => line.includes('\uFFFD')).map(toAscii)),
    masked: masked.filter((parts) => parts.length > 1 && parts.some(Boolean)),
  };
}

function toAscii(text: string): string {
  return text.replaceAll(/\P{ASCII}+/gu, '\uFFFD');
}

function readTextArguments(call: ToolCall): Record<string, string> {
  try {
    const entries = Object.entries(readJson(call.arguments) as object);
    return Object.fromEntries(entries.filter(([, value]) => typeof value === 'string'));
  } catch {
    return {};
  }
}
