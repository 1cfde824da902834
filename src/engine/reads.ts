import { type Entry, filterEntries } from '../agents/journal.ts';
import { isObject, parseJson } from '../core/json.ts';
import type { FileRead } from '../core/state.ts';

const maxReads = 40;

/** The files that an agent read, or named in a command, so that later agents can start from them. */
export function listReads(entries: Entry[], files: Set<string>): FileRead[] {
  const calls = filterEntries(entries, 'reply').flatMap(({ message }) => message.calls);
  const reads = calls.flatMap(({ name, arguments: text }): FileRead[] => {
    const args = parseJson(text);
    if (!isObject(args)) return [];
    if (name === 'run') return listReadsOfCommand(String(args.command));
    if (name !== 'read_file') return [];
    const path = String(args.path).replace(/^\.\//, '');
    const [first, count] = [Number(args.offset) || 1, Number(args.limit) || 0];
    return [
      count > 0 || first > 1 ? { path, lines: [first, first + (count || 200) - 1] } : { path },
    ];
  });
  return reads.filter(({ path }) => files.has(path));
}

function listReadsOfCommand(command: string): FileRead[] {
  return command.split(/[;&|\n]/).flatMap((part) => {
    if (!/^\s*(cat|sed|head|tail|nl)\s/.test(part)) return [];
    const [, first, last] = /(\d+),(\d+)p/.exec(part) ?? [];
    return part.split(/[\s'"]+/).map((word): FileRead => {
      const path = word.replace(/^\.\//, '');
      return first ? { path, lines: [Number(first), Number(last)] } : { path };
    });
  });
}

/** Both lists, with no repeats. The earliest are kept, since the first agent does the exploring. */
export function mergeReads(earlier: FileRead[], added: FileRead[]): FileRead[] {
  const byKey = new Map([...earlier, ...added].map((read) => [JSON.stringify(read), read]));
  return [...byKey.values()].slice(0, maxReads);
}
