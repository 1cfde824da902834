/** The head and tail of a text that is too long, with a notice of what was cut. */
export function clipped(text: string, mostCharacters: number): string {
  if (text.length <= mostCharacters) return text;
  const half = Math.floor(mostCharacters / 2);
  return wellFormed(
    `${text.slice(0, half)}\n[… ${text.length - 2 * half} characters cut …]\n${text.slice(text.length - half)}`,
  );
}

/** The first line, shortened to fit. */
export function headline(text: string, mostCharacters: number): string {
  const line = text.trim().split('\n', 1)[0]?.trim() ?? '';
  return line.length <= mostCharacters ? line : wellFormed(`${line.slice(0, mostCharacters - 1)}…`);
}

/** With each run of blanks, line breaks and control characters as one space. */
export function oneLine(text: string): string {
  return text.replaceAll(/[\s\p{Cc}]+/gu, ' ').trim();
}

/** A document's first line, without the marks of a heading. */
export function titleOf(markdown: string, mostCharacters: number): string {
  return headline(markdown.replace(/^[#\s]+/, ''), mostCharacters);
}

/** The parts that are there, with a blank line between them. */
export function paragraphs(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join('\n\n');
}

/** A Markdown code block that nothing in the text can close. */
export function fenced(text: string, language = ''): string {
  const longestRun = (text.match(/`{3,}/g) ?? []).reduce(
    (longest, run) => Math.max(longest, run.length),
    2,
  );
  const fence = '`'.repeat(longestRun + 1);
  return `${fence}${language}\n${text.replace(/\n$/, '')}\n${fence}`;
}

/** A cut can split a surrogate pair, which model servers refuse. */
export function wellFormed(text: string): string {
  return text.replaceAll(/\p{Surrogate}/gu, '');
}
