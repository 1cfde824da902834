import { isUtf8 } from 'node:buffer';

// Reads text files in any encoding, and changes them so that every other line keeps its bytes.

/** `8-bit` is any other encoding. It is shown as Windows-1252, which has a letter for each byte. */
type Encoding = 'UTF-8' | 'UTF-16LE' | 'UTF-16BE' | '8-bit';

interface Line {
  text: string;
  end: string;
  /** The line's encoding, which in a file that mixes two is not the file's. */
  encoding: Encoding;
}

export interface TextFile {
  /** Without the byte-order mark. */
  text: string;
  encoding: Encoding;
  hasBom: boolean;
  lines: Line[];
}

/** A change that cannot be made without damage. The message continues a sentence about the file. */
export class EncodingError extends Error {
  override name = 'EncodingError';
}

/** Bytes 0x80 to 0x9F, where Windows-1252 differs from Latin-1. */
const windowsLetters = '€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8DŽ\x8F\x90‘’“”•–—˜™š›œ\x9DžŸ';
const nonAscii = /\P{ASCII}+/gu;
const lostLetter = '\uFFFD';

/** Decodes a file. Returns undefined if it is binary. */
export function decodeFile(bytes: Buffer): TextFile | undefined {
  const encodings = ['UTF-8', 'UTF-16LE', 'UTF-16BE'] as const;
  const marked = encodings.find((encoding) => {
    const bom = encode('\uFEFF', encoding);
    return bytes.subarray(0, bom.length).equals(bom);
  });
  const body = marked ? bytes.subarray(encode('\uFEFF', marked).length) : bytes;
  const isWide = marked === 'UTF-16LE' || marked === 'UTF-16BE';
  const lines = isWide ? decodeWideLines(body, marked) : decodeNarrowLines(body);
  if (!lines) return undefined;

  const accented = lines.filter(({ text }) => !isAscii(text));
  const legacy = accented.filter(({ encoding }) => encoding === '8-bit');
  const encoding = marked ?? (legacy.length > accented.length / 2 ? '8-bit' : 'UTF-8');
  const text = lines.map((line) => line.text + line.end).join('');
  return { text, encoding, hasBom: marked !== undefined, lines };
}

/** Decodes a file for display. Unlike `toString`, it loses no letter of a file that is not UTF-8. */
export function decodeText(bytes: Buffer): string {
  return (isUtf8(bytes) ? undefined : decodeFile(bytes)?.text) ?? bytes.toString();
}

/** Returns the bytes of `file` with a new text. Throws an `EncodingError` if that would damage it. */
export function rewriteFile(file: TextFile, text: string): Buffer {
  return encodeLike(file, splitLines(text.replace(/^\uFEFF/, ''), 'UTF-8'));
}

/**
 * Returns the content of `after` in the encoding, byte-order mark and line ends of `before`, for a
 * file that some program has rewritten. Throws an `EncodingError` if it cannot be repaired.
 */
export function restoreFormat(before: TextFile, after: Buffer): Buffer {
  const decoded = decodeFile(after);
  if (before.encoding.startsWith('UTF-16')) {
    const [previous, last] = after.subarray(-2);
    const hasNarrowEnd = decoded?.encoding.startsWith('UTF-16') && previous !== 0 && last === 10;
    if (!decoded || hasNarrowEnd)
      throw new EncodingError(`is ${before.encoding}, and got bytes in another encoding.`);
  }
  // An ASCII file has no encoding to keep.
  if (!decoded || (decoded.encoding === '8-bit' && !before.hasBom && isAscii(before.text)))
    return decoded ? encodeLike({ ...before, encoding: '8-bit' }, decoded.lines) : after;
  const hasLostLetters = before.encoding === '8-bit' && isAscii(decoded.text);
  return encodeLike(
    before,
    hasLostLetters ? restoreDroppedLetters(before, decoded.lines) : decoded.lines,
  );
}

/** The lines of `before` that `after` lacks, trimmed. Blank lines and indentation do not count. */
export function listLostLines(before: string, after: string): string[] {
  const kept = new Set(listTrimmedLines(after));
  return listTrimmedLines(before).filter((line) => !kept.has(line));
}

export function listTrimmedLines(text: string): string[] {
  return text
    .split(/[\r\n]/)
    .map((line) => line.trim())
    .filter(Boolean);
}

function encodeLike(file: TextFile, given: Line[]): Buffer {
  const lines = restoreReplacedLetters(file, given);
  const ends = new Set(file.lines.map(({ end }) => end).filter(Boolean));
  const canEncode = createEncodingTest(file);
  const parts = alignLines(file.lines, lines).map(({ line, same, near }) => {
    // In a file that mixes line ends, a CRLF was chosen, while an LF may be a tool's default.
    const isChosen = !same && ends.size > 1 && line.end === '\r\n';
    const usual = (same ?? near)?.end || [...ends][0] || line.end;
    const end = line.end === '' || isChosen ? line.end : usual;
    if (same) return encode(line.text + end, same.encoding);
    if (file.encoding === '8-bit' && line.encoding !== '8-bit') {
      const letter = Array.from(line.text).find((each) => !canEncode(each));
      if (letter)
        throw new EncodingError(
          `is not UTF-8, and its encoding may not hold "${letter}". Use ASCII or an escape.`,
        );
    }
    return encode(line.text + end, file.encoding);
  });
  return Buffer.concat([encode(file.hasBom ? '\uFEFF' : '', file.encoding), ...parts]);
}

/**
 * Pairs each new line with the old line that it repeats, if any, and with the old line at its
 * place. Between the common start and end, only lines that occur once move that place.
 */
function alignLines(old: Line[], lines: Line[]): { line: Line; same?: Line; near?: Line }[] {
  const shortest = Math.min(old.length, lines.length);
  let head = 0;
  while (head < shortest && old[head]?.text === lines[head]?.text) head++;
  let tail = 0;
  while (head + tail < shortest && old.at(-1 - tail)?.text === lines.at(-1 - tail)?.text) tail++;

  const places = new Map<string, number[]>();
  for (const [index, { text }] of old.entries()) {
    if (!places.has(text)) places.set(text, []);
    places.get(text)?.push(index);
  }
  let place = head;
  return lines.map((line, index) => {
    if (index < head) return { line, same: old[index] };
    if (index >= lines.length - tail) return { line, same: old.at(index - lines.length) };
    const found = places.get(line.text) ?? [];
    const match = found.find((each) => each >= place) ?? found.at(-1);
    const near = old[Math.min(place, old.length - 1)];
    if (match !== undefined && (match === place || found.length === 1)) place = match + 1;
    return { line, same: match === undefined ? undefined : old[match], near };
  });
}

/** Puts back the lines in which decoding as UTF-8 turned letters into U+FFFD. */
function restoreReplacedLetters(file: TextFile, lines: Line[]): Line[] {
  if (!lines.some(({ text }) => text.includes(lostLetter))) return lines;
  const toOutline = (text: string): string => text.replaceAll(nonAscii, lostLetter);
  const originals = indexAccentedLines(file, (text) => [toOutline(text)]);
  const isLegacy = file.lines.some(({ encoding }) => encoding === '8-bit');
  return lines.map((line) => {
    if (!line.text.includes(lostLetter) || file.text.includes(line.text)) return line;
    const text = originals.get(toOutline(line.text));
    if (text === undefined && isLegacy)
      throw new EncodingError(
        'is not UTF-8, and its letters became U+FFFD. Use read_file and edit_file, which keep its encoding.',
      );
    return { ...line, text: text ?? line.text };
  });
}

/** Puts back the lines from which a program dropped letters, or turned them into question marks. */
function restoreDroppedLetters(file: TextFile, lines: Line[]): Line[] {
  const originals = indexAccentedLines(file, (text) =>
    ['', '?'].map((mark) => text.replaceAll(/\P{ASCII}/gu, mark)),
  );
  const existing = new Set(file.lines.map(({ text }) => text));
  return lines.map((line) => {
    if (existing.has(line.text) || !originals.has(line.text)) return line;
    const text = originals.get(line.text);
    if (text === undefined)
      throw new EncodingError('is not UTF-8, and lost its letters. Use read_file and edit_file.');
    return { ...line, text };
  });
}

/** The lines that are not ASCII, by their damaged forms. A form that two lines share has no line. */
function indexAccentedLines(
  file: TextFile,
  damage: (text: string) => string[],
): Map<string, string | undefined> {
  const originals = new Map<string, string | undefined>();
  for (const { text } of file.lines.filter((line) => !isAscii(line.text))) {
    for (const form of damage(text))
      originals.set(form, originals.has(form) && originals.get(form) !== text ? undefined : text);
  }
  return originals;
}

/**
 * Returns a test of whether an 8-bit file can take a letter. Western text has its accents one or two
 * at a time. Other files are in some other encoding, and take only the bytes that they already hold.
 */
function createEncodingTest({ encoding, text }: TextFile): (letter: string) => boolean {
  if (encoding !== '8-bit') return () => true;
  const isWestern = !/\P{ASCII}{3}|[\x81\x8D\x8F\x90\x9Dƒ‚]/u.test(text);
  return (letter) =>
    isAscii(letter) ||
    ((isWestern || text.includes(letter)) &&
      (/[\xA0-\xFF]/.test(letter) || windowsLetters.includes(letter)));
}

function decodeNarrowLines(body: Buffer): Line[] | undefined {
  if (body.includes(0)) return undefined;
  if (isUtf8(body)) return splitLines(body.toString(), 'UTF-8');
  if (body.some((byte) => byte < 8)) return undefined;
  return splitLines(body.toString('latin1'), '8-bit').map((line) => {
    const bytes = Buffer.from(line.text, 'latin1');
    if (isUtf8(bytes)) return { ...line, text: bytes.toString(), encoding: 'UTF-8' };
    const text = line.text.replaceAll(/[\x80-\x9F]/g, (byte) =>
      windowsLetters.charAt(byte.charCodeAt(0) - 0x80),
    );
    return { ...line, text };
  });
}

function decodeWideLines(body: Buffer, encoding: Encoding): Line[] | undefined {
  if (body.length % 2 !== 0) return undefined;
  const text = (encoding === 'UTF-16BE' ? Buffer.from(body).swap16() : body).toString('utf16le');
  return text.includes('\0') ? undefined : splitLines(text, encoding);
}

/** A lone CR ends a line only where nothing else does. */
function splitLines(text: string, encoding: Encoding): Line[] {
  const parts = text.split(text.includes('\n') ? /(\r?\n)/ : /(\r)/);
  const lines: Line[] = [];
  for (let index = 0; index < parts.length; index += 2)
    lines.push({ text: parts[index] ?? '', end: parts[index + 1] ?? '', encoding });
  return lines.at(-1)?.text === '' ? lines.slice(0, -1) : lines;
}

function encode(text: string, encoding: Encoding): Buffer {
  if (encoding === 'UTF-8') return Buffer.from(text);
  if (encoding === 'UTF-16LE') return Buffer.from(text, 'utf16le');
  if (encoding === 'UTF-16BE') return Buffer.from(text, 'utf16le').swap16();
  const latin = text.replaceAll(/[\u0100-\uFFFF]/g, (letter) =>
    String.fromCharCode(0x80 + windowsLetters.indexOf(letter)),
  );
  return Buffer.from(latin, 'latin1');
}

function isAscii(text: string): boolean {
  return !/\P{ASCII}/u.test(text);
}
