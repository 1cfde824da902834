import { splitFields } from './git.ts';

export interface TreeEntry {
  path: string;
  mode: string;
  id: string;
}

export interface Change {
  path: string;
  before: TreeEntry | undefined;
  after: TreeEntry | undefined;
}

/** Reads the output of `ls-tree -z`. */
export function parseListing(listing: string): TreeEntry[] {
  return splitFields(listing).map((line) => {
    const tab = line.indexOf('\t');
    const [mode = '', , id = ''] = line.slice(0, tab).split(' ');
    return { path: line.slice(tab + 1), mode, id };
  });
}

/** Reads the output of `diff-tree -z`. */
export function parseChanges(output: string): Change[] {
  const fields = splitFields(output);
  const changes: Change[] = [];
  for (let index = 0; index < fields.length; index += 2) {
    const [summary = '', path = ''] = fields.slice(index, index + 2);
    const [oldMode = '', newMode = '', oldId = '', newId = '', status] = summary
      .slice(1)
      .split(' ');
    changes.push({
      path,
      before: status === 'A' ? undefined : { path, mode: oldMode, id: oldId },
      after: status === 'D' ? undefined : { path, mode: newMode, id: newId },
    });
  }
  return changes;
}

/** Reads the output of `cat-file --batch` for these names. What is missing, or no blob, comes back undefined. */
export function parseBlobs(output: Buffer, names: string[]): (Buffer | undefined)[] {
  let offset = 0;
  return names.map((name) => {
    const missing = Buffer.from(`${name} missing\n`);
    if (output.subarray(offset, offset + missing.length).equals(missing)) {
      offset += missing.length;
      return undefined;
    }
    const start = output.indexOf('\n', offset) + 1;
    const [, type, size] = output.toString('ascii', offset, start).split(' ');
    offset = start + Number(size) + 1;
    return type === 'blob' ? output.subarray(start, offset - 1) : undefined;
  });
}
