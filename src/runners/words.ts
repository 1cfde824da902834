import { parse, quote } from 'shell-quote';

const wordOrOperator = /&&|\|\||\d?>&\d|\d?>>?|[;|&\n]|(?:\\.|'[^']*'|"(?:\\.|[^"\\])*"|\$\([^)]*\)|`[^`]*`|[^\s;|&>])+/gs;

/**
 * Splits a command line into the commands that it runs one after another, each as words that keep their quoting.
 * What only filters output or excuses a failure (`| tee log`, `> out`, `|| true`) is left out.
 */
export function splitCommands(line: string): string[][] {
  const commands: string[][] = [];
  let words: string[] = [];
  let dropping = false;
  for (const word of [...(line.replaceAll('\\\n', ' ').match(wordOrOperator) ?? []), ';']) {
    if (['&&', ';', '&', '\n'].includes(word)) {
      if (words.length > 0) commands.push(words);
      words = [];
      dropping = false;
    } else if (/^(\||\d?>|#)/.test(word)) dropping = true;
    else if (!dropping) words.push(word);
  }
  return commands;
}

/** The text that a shell word stands for, with variables and globs left as written. */
export function unquote(word: string): string {
  if (!/['"\\]/.test(word) || word.includes('${')) return word;
  const parts = parse(word, (name) => `$${name}`);
  return parts.map((part) => (typeof part === 'string' ? part : 'pattern' in part ? part.pattern : '')).join('');
}

export function shellWord(text: string): string {
  return /^[\w./=:@+-]+$/.test(text) ? text : quote([text]);
}

/** Drops `switches`, and `valued` options with their values, from a list of shell words. */
export function withoutOptions(words: string[], switches: string[], valued: string[] = []): string[] {
  return words.filter((word, index) => {
    const name = word.split('=')[0] ?? word;
    return !switches.includes(name) && !valued.includes(name) && !valued.includes(words[index - 1] ?? '');
  });
}

/** The values that a list of shell words gives to these options, as `--name value` or `--name=value`. */
export function optionValues(words: string[], names: string[]): string[] {
  return words.flatMap((word, index) => {
    if (names.includes(words[index - 1] ?? '')) return [unquote(word)];
    const name = names.find((candidate) => word.startsWith(`${candidate}=`));
    return name ? [unquote(word.slice(name.length + 1))] : [];
  });
}
