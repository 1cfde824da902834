import { posix } from 'node:path';

interface Language {
  testRunner: string;
  /** Runs one source file. */
  program: string;
}

const javaScript: Language = { testRunner: 'node:test', program: 'node' };

const byEnding: Record<string, Language> = {
  '.py': { testRunner: 'pytest', program: 'python' },
  '.go': { testRunner: 'go test', program: 'go run' },
  '.js': javaScript,
  '.mjs': javaScript,
  '.cjs': javaScript,
};

/** A small model that is not told a tool's name makes one up. */
export function languageOf(path: string | undefined): Language | undefined {
  return byEnding[posix.extname(path ?? '')];
}
