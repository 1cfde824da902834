import { isUtf8 } from 'node:buffer';
import { createReadStream } from 'node:fs';
import type { Readable } from 'node:stream';
import { getErrorMessage } from '../core/errors.ts';
import { formatBytes, limits } from './limits.ts';

/**
 * A file's text. `error` completes the sentence "The file …". If it is set, `text` may be partial
 * or garbled, and serves only to tell whose file it is.
 */
export interface TextFile {
  text: string;
  error?: string;
}

const errorMessages: Record<string, string> = {
  ENOENT: 'does not exist. Check the path.',
  EISDIR: 'is a folder. Name a file.',
  EACCES: 'cannot be read: permission denied.',
};

/** Reads UTF-8, with Unix line ends and no byte-order mark. It stops reading at the limit. */
export async function readText(
  source: string | Readable,
  maxBytes: number = limits.maxFileBytes,
): Promise<TextFile> {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of typeof source === 'string' ? createReadStream(source) : source) {
      chunks.push(chunk);
      size += chunk.length;
      if (size > maxBytes) break;
    }
  } catch (error) {
    return {
      text: '',
      error:
        errorMessages[(error as NodeJS.ErrnoException).code ?? ''] ??
        `cannot be read: ${getErrorMessage(error)}`,
    };
  }

  const bytes = Buffer.concat(chunks);
  const text = new TextDecoder().decode(bytes).replace(/\r\n?/g, '\n');
  if (size > maxBytes)
    return { text, error: `is larger than the limit of ${formatBytes(maxBytes)}.` };
  if (!isUtf8(bytes) || bytes.includes(0))
    return { text, error: 'is not UTF-8 text. Save it with the encoding UTF-8.' };
  return { text };
}
