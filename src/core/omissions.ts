import { listLostLines, listTrimmedLines } from './text-file.ts';

// Models shorten a file with a comment such as "rest of the code unchanged". Saved, that deletes code.

const commentLine = /^(?:#+|\/\/+|\{?\/\*+|<!--|--|;+|%+|\(\*|""")\s*(.*)$/;
const ellipsis = /^[([]?(\.{3}|…)/;
const bareEllipsis = /^(\.{3}|…)($|\s+(#|\/\/|\(|rest\b|existing\b))/;
const emptiedBody = /^(?!\*)[^'"`]*\{ ?(\.{3}|\/\* ?\.{3} ?\*\/) ?\}[;,]?$/;
const codeNoun =
  '(?:code|file|class|function|method|implementation|module|import|test|content|logic|helper|route|handler|style|rule|setting|config|entrie|definition)(?:e?s)?';
const trailingPunctuation = '[\\s.…)\\]*/}>-]*$';
const omissionPhrase = new RegExp(
  [
    `^[([]?(?:the )?(?:rest|remainder) of (?:the |your )?(?:\\w+ )?${codeNoun}\\b`,
    `^[([]?(?:keep |your )?(?:existing|previous|original|remaining|other) (?:\\w+ )?${codeNoun}(?: go(?:es)?)?(?: here| as is)?${trailingPunctuation}`,
    `\\b${codeNoun} (?:(?:above|below) )?(?:(?:remains?|stays?|is|are) (?:the same|unchanged|as before)|unchanged|omitted|as before)\\b`,
    '^[([]?(?:the )?(?:rest|everything else)(?: is| stays| remains)? (?:unchanged|the same|as before|omitted)\\b',
    '\\b(?:omitted|truncated|removed) for brevity\\b',
    `^[([]?(?:same as before|unchanged|no changes(?: here)?)${trailingPunctuation}`,
  ].join('|'),
  'i',
);

/**
 * Finds the first placeholder for omitted code, such as `// ... existing code`. A line that `shown`
 * has in the same place is part of the file.
 */
export function findPlaceholder(path: string, lines: string[], shown: string): string | undefined {
  return lines.find((line, index) => {
    const previous = lines[index - 1] ?? '';
    return (
      isPlaceholder(path, line.trim().slice(0, 200), previous.trim()) &&
      !(index > 0 && shown.includes(`${previous}\n${line}\n`))
    );
  });
}

function isPlaceholder(path: string, line: string, previous: string): boolean {
  if (/\.(md|txt|rst)$/.test(path))
    return (
      /^(<!-- ?)?([([]|\.{3}|…)/.test(line) && omissionPhrase.test(line.replace(/^[^a-z]+/i, ''))
    );
  const commentText = commentLine.exec(line)?.[1];
  if (commentText !== undefined)
    return ellipsis.test(commentText) || omissionPhrase.test(commentText);
  // Python writes an empty body and a doctest's second line this way, and YAML the end of a
  // document.
  if (/\.pyi?$/.test(path) && /(:|""")$|^(>>>|\.{3})/.test(previous)) return false;
  if (/\.ya?ml$/.test(path)) return false;
  return bareEllipsis.test(line) || emptiedBody.test(line);
}

/** Says what is wrong if a change puts a new placeholder where code was. */
export function explainOmission(path: string, before: string, after: string): string | undefined {
  const lost = listLostLines(before, after);
  if (lost.length < 2 && lost.join('').length < 200) return undefined;
  const existing = new Set(listTrimmedLines(before));
  const lines = after.split(/\r?\n/).map((line) => line.trim().slice(0, 200));
  // Real code has an ellipsis too, so one counts only if the file has got shorter.
  const isShorter = listTrimmedLines(after).length < listTrimmedLines(before).length;
  const placeholder = lines.find(
    (line, index) =>
      !existing.has(line) &&
      isPlaceholder(path, line, lines[index - 1] ?? '') &&
      (isShorter || omissionPhrase.test(line.replace(/^[^a-z]+/i, ''))),
  );
  return (
    placeholder &&
    `has the placeholder "${placeholder.slice(0, 100)}" where code was. Use edit_file to change a part of it.`
  );
}
