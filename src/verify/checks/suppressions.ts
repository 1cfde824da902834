import type { Store } from '../../git/store.ts';

/** A comment or an attribute that silences a check. */
export interface Suppression {
  path: string;
  line: number;
  text: string;
}

const suppression =
  /#\s*((ruff|flake8):\s*)?noqa\b|#\s*(type|pyright|ty):\s*ignore|#\s*(mypy|pyright):\s*\S|#\s*pylint:\s*(disable|skip)|#\s*(fmt|isort):\s*(off|skip)|#\s*nosec\b|pragma:\s*no cover|@ts-(ignore|nocheck|expect-error)|(es|ox|style)lint-disable|\/\*\s*eslint\s|(biome|prettier|deno-lint)-ignore|(istanbul|c8|v8) ignore|\/\/\s*(nolint|lint:(file-)?ignore|NOLINT)|#!?\[(cfg_attr\(.*)?(allow|expect)\(|rustfmt::skip|@SuppressWarnings|rubocop:disable|shellcheck disable/i;
const prose = /\.(md|rst|txt|adoc)$/;

/** Finds the suppressions that a change adds. A line that only moved within its file is not new. */
export async function findSuppressions(
  store: Store,
  from: string,
  to: string,
): Promise<Suppression[]> {
  const found: Suppression[] = [];
  for (const file of (await store.diff(from, to)).split(/^diff --git .*\n/m)) {
    const path = /^\+\+\+ "?b\/(.*?)"?\t?$/m.exec(file)?.[1];
    if (!path || prose.test(path) || !suppression.test(file)) continue;
    const lines = file.slice(file.indexOf('\n@@') + 1).split('\n');
    const removed = lines
      .filter((text) => text.startsWith('-'))
      .map((text) => text.slice(1).trim());
    let line = 0;
    for (const written of lines) {
      const start = /^@@ \S+ \+(\d+)/.exec(written)?.[1];
      if (start) line = Number(start) - 1;
      else if (/^[+ ]/.test(written)) line++;
      const text = written.slice(1).trim();
      if (!written.startsWith('+') || !suppression.test(text)) continue;
      if (removed.includes(text)) removed.splice(removed.indexOf(text), 1);
      else found.push({ path, line, text });
    }
  }
  return found;
}
