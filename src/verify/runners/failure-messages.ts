import { stripVTControlCharacters } from 'node:util';
import type { LoadError, TestReport } from '../../core/test-report.ts';
import { truncate } from '../../core/text.ts';

const maxMessageChars = 2000;
const maxFrames = 4;
const maxLastLines = 25;
const maxLineChars = 300;

/** A name that does not exist yet, or a signature or type that is not yet as the tests need it. */
const missingCodePatterns = [
  // JavaScript and TypeScript
  /Cannot find (module|package)|MODULE_NOT_FOUND|Could not locate module|Failed to (resolve import|load url)|ENOENT/,
  /does not provide an export named|Named export .* not found|has no exported member|is not a (function|constructor)/,
  /ERR_PACKAGE_PATH_NOT_EXPORTED|Class extends value undefined|Cannot read properties of undefined/,
  // Every error of types, but a name that the file itself lacks or declares twice.
  /\bTS(2(?!300|304|451|552|582|593)\d{3}|7053)\b/,
  // Python
  /ModuleNotFoundError|cannot import name|AttributeError: .* has no attribute|FileNotFoundError|NotImplementedError/,
  /TypeError: .*(keyword argument|positional argument|is not (subscriptable|callable))/,
  // Go
  /undefined: |has no field or method|unknown field|no non-test Go files|no required module provides|is not in (std|GOROOT)/,
  /cannot find module providing|(too many|not enough) arguments in call|assignment mismatch/,
  /cannot (use .* as|convert|range over|infer)|does not (implement|satisfy)|mismatched types|used as value|invalid operation: /,
  // Rust: every numbered error, but those of borrowing and of a name that is declared twice.
  /error\[E0(?!25[25]|38[24]|428|499|50[256]|59[67]|716)\d+\]|can't find (library|lib|`)|no targets specified/,
  /cannot find (derive macro|macro|attribute) `|no rules expected /,
  /couldn't read .*\.rs|environment variable `CARGO_BIN_EXE/,
  // Java and Kotlin
  /cannot find symbol|package \S+ does not exist|cannot be applied to given types/,
  /incompatible types|no suitable (method|constructor)|has (private|protected) access|is not public|does not override|is never thrown/,
  /Unresolved reference|[Tt]ype mismatch|Too many arguments for|No parameter with name|Cannot find a parameter/,
  // C and C++
  /undefined reference to|implicit declaration of|was not declared in|fatal error: \S+ No such file|Cannot find source file/,
  /error: .*(been declared|undeclared|member (of|named)|no match(ing)? |no viable|name a type|unknown type|too (many|few) arguments)/,
  /error: .*(not convert|invalid conversion|incomplete type|\bprivate\b|static.assert.* failed|file not found)|Undefined symbols/,
  // The web server of a Playwright suite
  /config\.webServer/,
];

/**
 * Classifies a load error. The cause is `missing` only if the message says that code is missing; an
 * unknown message counts as a broken test.
 */
export function toLoadError(file: string | null, message: string): LoadError {
  const plain = stripVTControlCharacters(message);
  return {
    file,
    message,
    cause: missingCodePatterns.some((pattern) => pattern.test(plain)) ? 'missing' : 'broken',
  };
}

/**
 * Shortens a failure for a prompt: removes colours and library frames, makes paths relative, and
 * keeps only the top of the stack trace.
 */
export function cleanMessage(message: string, roots: string[]): string {
  let frames = 0;
  const lines = toPlainText(message, roots)
    .split('\n')
    .filter((line) => {
      if (!/^\s+at \S/.test(line)) return true;
      const isLibraryFrame =
        /node:|node_modules|(jest|node|vitest)-canary\.|<anonymous>\)$|at (org\.junit|org\.apache\.maven|java\.base)/.test(
          line,
        );
      return !isLibraryFrame && ++frames <= maxFrames;
    });
  return truncate(
    lines
      .join('\n')
      .replace(/\n{3,}/g, '\n\n')
      .trim(),
    maxMessageChars,
  );
}

/** The end of a command's output, where the error usually is, less the frames of stack traces. */
export function getLastLines(output: string): string {
  const lines = output.split('\n').filter((line) => line.trim() && !/^\s+at \S/.test(line));
  return lines
    .slice(-maxLastLines)
    .map((line) => line.slice(0, maxLineChars))
    .join('\n');
}

/** Text without colours, and with paths under the checkout made relative. */
export function toPlainText(text: string, roots: string[]): string {
  let plain = stripVTControlCharacters(text);
  for (const root of roots)
    plain = plain
      .replaceAll(`file://${encodeURI(root)}/`, '')
      .replaceAll(`${root}/`, '')
      .replaceAll(root, '.');
  return plain;
}

/** The space reserved for a notice that entries or characters were left out. */
const noticeChars = 60;
const minEntryChars = 500;

/** Describes a failed report for a prompt: its detail, then load errors, then failed tests. */
export function describeFailures(report: TestReport, maxChars: number): string {
  const failed = report.cases.filter((test) => test.status === 'failed');
  const failures = [
    ...report.loadErrors.map(({ file, message }) => ({
      title: file ? `DID NOT LOAD ${file}` : 'ERROR',
      message,
    })),
    ...failed.map(({ id, message = '' }) => ({ title: `FAILED ${id}`, message })),
  ];
  const entries = [report.detail, ...sortDistinctFirst(failures)].filter(Boolean);
  const whole = entries.join('\n\n');
  if (whole.length <= maxChars) return whole;

  let remaining = maxChars - noticeChars;
  const share = Math.min(
    remaining,
    Math.max(minEntryChars, Math.floor(remaining / entries.length)),
  );
  const shown: string[] = [];
  for (const entry of entries.map((text) => truncate(text, Math.max(share - noticeChars, 0)))) {
    remaining -= `${entry}\n\n`.length;
    if (remaining < 0) break;
    shown.push(entry);
  }
  if (shown.length < entries.length)
    shown.push(`… and ${entries.length - shown.length} more. Run the tests to see them.`);
  return shown.join('\n\n').slice(0, Math.max(maxChars, 0));
}

/** Puts failures with a repeated message last, so that they cannot crowd out a different one. */
function sortDistinctFirst(failures: { title: string; message: string }[]): string[] {
  const seen = new Set<string>();
  const distinct: string[] = [];
  const repeated: string[] = [];
  for (const { title, message } of failures) {
    const reason = message.replace(/^\s+at .*$/gm, '').trim();
    (seen.has(reason) ? repeated : distinct).push(`${title}\n${message}`.trim());
    seen.add(reason);
  }
  return [...distinct, ...repeated];
}
