import { parseDocument } from 'yaml';
import { isObject } from '../../core/json.ts';

/** Splits a Markdown file that was written for another agent, which reads its YAML leniently. */
export function splitFrontMatter(text: string): { fields: Record<string, unknown>; body: string } {
  const [head = '', yaml = ''] = /^\uFEFF?---[ \t]*\r?\n([\s\S]*?)^---[ \t]*\r?$/m.exec(text) ?? [];
  if (!text.startsWith(head)) return { fields: {}, body: text };
  const document = parseDocument(yaml);
  // People leave out the quotes around a glob, or around a description that holds a colon.
  const lines = [...yaml.matchAll(/^([\w-]+):[ \t]+(.*?)\r?$/gm)].map(([, key, value]) => [
    key,
    value,
  ]);
  const fields: unknown =
    document.errors.length > 0 || /^[\w-]+: +\*/m.test(yaml)
      ? Object.fromEntries(lines)
      : document.toJS();
  return { fields: isObject(fields) ? fields : {}, body: text.slice(head.length).trim() };
}
