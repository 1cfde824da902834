import { stripVTControlCharacters } from 'node:util';
import type { LoadError } from '../../core/test-report.ts';
import { truncate } from '../../core/text.ts';

const maxMessageChars = 2000;
const maxFrames = 4;

const signsOfMissingCode = [
  // JavaScript and TypeScript
  /Cannot find (module|package)|MODULE_NOT_FOUND|Could not locate module|Failed to (resolve import|load url)|ENOENT/,
  /does not provide an export named|Named export .* not found|has no exported member|is not a (function|constructor)/,
  /ERR_PACKAGE_PATH_NOT_EXPORTED|Class extends value undefined|Cannot read properties of undefined|TS(2306|2339|2551|2554)\b/,
  // Python
  /ModuleNotFoundError|cannot import name|AttributeError: .* has no attribute|FileNotFoundError|NotImplementedError/,
  /unexpected keyword argument/,
  // Go
  /undefined: |has no field or method|unknown field|no non-test Go files|no required module provides|is not in (std|GOROOT)/,
  /cannot find module providing|(too many|not enough) arguments in call|assignment mismatch/,
  // Rust
  /error\[E0(061|405|412|422|425|432|433|463|531|532|560|583|599|609)\]|can't find (library|lib|`)|no targets specified/,
  /couldn't read .*\.rs|environment variable `CARGO_BIN_EXE/,
  // Java
  /cannot find symbol|package \S+ does not exist|cannot be applied to given types/,
];

/** `missing` only where the message says so: whatever is not understood counts against the test. */
export function loadError(file: string | null, message: string): LoadError {
  const plain = stripVTControlCharacters(message);
  return {
    file,
    message,
    cause: signsOfMissingCode.some((sign) => sign.test(plain)) ? 'missing' : 'broken',
  };
}

/** A failure as a fixer needs it: no colours, no frames of the runner, relative paths, and only the top of the trace. */
export function tidy(message: string, roots: string[]): string {
  let frames = 0;
  const lines = plainText(message, roots)
    .split('\n')
    .filter((line) => {
      if (!/^\s+at \S/.test(line)) return true;
      const isForeign =
        /node:|node_modules|-must-fail\.|<anonymous>\)$|at (org\.junit|org\.apache\.maven|java\.base)/.test(
          line,
        );
      return !isForeign && ++frames <= maxFrames;
    });
  return truncate(
    lines
      .join('\n')
      .replace(/\n{3,}/g, '\n\n')
      .trim(),
    maxMessageChars,
  );
}

/** Text without colours, and with paths under the checkout made relative. */
export function plainText(text: string, roots: string[]): string {
  let plain = stripVTControlCharacters(text);
  for (const root of roots)
    plain = plain.replaceAll(`file://${encodeURI(root)}/`, '').replaceAll(`${root}/`, '');
  return plain;
}
