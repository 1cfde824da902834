import { parse } from 'shell-quote';

/** A word such as `TZ=UTC`. */
export const assignment: RegExp = /^\w+=/;

const commentOrOperator = /#[^\n]*|&&|\|\||\d?>&\d|\d?>>?|[;|&\n]/;
/** One part of a word. Quoted text, substitutions and subshells may hold spaces and operators. */
const partOfWord = /\\.|'[^']*'|"(?:\\.|[^"\\])*"|\$?\([^)]*\)|`[^`]*`|[^\s;|&>]/;
const wordOrOperator = new RegExp(`${commentOrOperator.source}|(?:${partOfWord.source})+`, 'gs');

/**
 * Splits a line into its commands, and each into words that keep their quotes. A `(subshell)` is
 * one word.
 */
export function splitCommands(line: string): string[][] {
  const commands: string[][] = [];
  let words: string[] = [];
  for (const word of [...(line.replaceAll('\\\n', ' ').match(wordOrOperator) ?? []), ';']) {
    if (['&&', ';', '&', '\n'].includes(word)) {
      if (words.length > 0) commands.push(words);
      words = [];
    } else if (!word.startsWith('#')) words.push(word);
  }
  return commands;
}

/** Removes pipes, redirections and fallbacks from a command: `| tee log`, `> out`, `|| true`. */
export function stripRedirects(words: string[]): string[] {
  const end = words.findIndex((word) => /^(\||\d?>)/.test(word));
  return end < 0 ? words : words.slice(0, end);
}

/** Quotes any text, line breaks and all, as one shell word. */
export function quote(text: string): string {
  return /^[\w./=:@+-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
}

export function toExports(env: Record<string, string>): string[] {
  return Object.entries(env).map(([name, value]) => `export ${name}=${quote(value)}`);
}

/** The text that a shell word stands for, with variables and globs left as written. */
export function unquote(word: string): string {
  if (!/['"\\]/.test(word) || word.includes('${')) return word;
  const parts = parse(word, (name) => `$${name}`);
  return parts
    .map((part) => (typeof part === 'string' ? part : 'pattern' in part ? part.pattern : ''))
    .join('');
}

/**
 * The values that a list of shell words gives to these options, as `--name value` or
 * `--name=value`.
 */
export function getOptionValues(words: string[], names: string[]): string[] {
  return words.flatMap((word, index) => {
    if (names.includes(words[index - 1] ?? '')) return [unquote(word)];
    const name = names.find((candidate) => word.startsWith(`${candidate}=`));
    return name ? [unquote(word.slice(name.length + 1))] : [];
  });
}
