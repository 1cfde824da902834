import { posix } from 'node:path';

/** What a small model makes up unless it is told. */
export interface Conventions {
  /** Runs the source file. */
  program: string;
  testRunner: string;
  /** Beside the source file, so that no set-up is needed. */
  testFile: string;
  howToImport: string;
}

export function conventionsFor(sourceFile: string | undefined): Conventions | undefined {
  const { dir, name, base, ext } = posix.parse(sourceFile ?? '');
  switch (ext) {
    case '.py':
      return {
        program: 'python',
        testRunner: 'pytest',
        testFile: posix.join(dir, `test_${base}`),
        howToImport: `Its first line is "from ${posix.join(dir, name).replaceAll('/', '.')} import" and the names to test.`,
      };
    case '.js':
    case '.mjs':
    case '.cjs':
      return {
        program: 'node',
        testRunner: 'node:test',
        // This ending can import either kind of module. Without the lines, a small model writes for jest.
        testFile: posix.join(dir, `${name}.test.mjs`),
        howToImport: `It begins with these lines, and checks with assert.deepEqual:
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { the names to test } from './${base}';
`,
      };
    case '.go':
      return {
        program: 'go run',
        testRunner: 'go test',
        testFile: posix.join(dir, `${name}_test.go`),
        howToImport: `It is in the same package as ${base}.`,
      };
    default:
      return undefined;
  }
}
