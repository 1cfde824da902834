const comment = /^(?:#+|\/\/+|\{?\/\*+|<!--|--)\s*(.*)$/;
const ellipsis = /^[([]?(\.{3}|…)/;
const bareEllipsis = /^(\.{3}|…)($|\s+(#|\/\/|\(|rest\b|existing\b))/;
const emptiedBody = /^(?!\*)[^'"`]*\{ ?(\.{3}|\/\* ?\.{3} ?\*\/) ?\}[;,]?$/;
const code =
  '(?:code|file|class|function|method|implementation|module|import|test|content|logic)(?:e?s)?';
const end = '[\\s.…)\\]*/}>-]*$';
const leftOut = new RegExp(
  [
    `^[([]?(?:the )?(?:rest|remainder) of (?:the |your )?(?:\\w+ )?${code}\\b`,
    `^[([]?(?:keep |your )?(?:existing|previous|original|remaining|other) (?:\\w+ )?${code}(?: go(?:es)?)?(?: here| as is)?${end}`,
    `\\b${code} (?:(?:remains?|stays?) (?:the same|unchanged)|unchanged|omitted)\\b`,
    '\\b(?:omitted|truncated|removed) for brevity\\b',
    `^[([]?(?:same as before|unchanged|no changes(?: here)?)${end}`,
  ].join('|'),
  'i',
);

/** The first line that stands for code which was left out. A line that `shown` has in the same place is the file's own. */
export function elisionIn(path: string, lines: string[], shown: string): string | undefined {
  return lines.find((line, index) => {
    const previous = lines[index - 1] ?? '';
    return (
      isElision(path, line.trim().slice(0, 200), previous.trim()) &&
      !(index > 0 && shown.includes(`${previous}\n${line}\n`))
    );
  });
}

function isElision(path: string, line: string, previous: string): boolean {
  if (/\.(md|txt|rst)$/.test(path))
    return /^(<!-- ?)?([([]|\.{3}|…)/.test(line) && leftOut.test(line.replace(/^[^a-z]+/i, ''));
  const remark = comment.exec(line)?.[1];
  if (remark !== undefined) return ellipsis.test(remark) || leftOut.test(remark);
  // Python writes an empty body and a doctest's second line this way, and YAML the end of a document.
  if (/\.pyi?$/.test(path) && /(:|""")$|^(>>>|\.{3})/.test(previous)) return false;
  if (/\.ya?ml$/.test(path)) return false;
  return bareEllipsis.test(line) || emptiedBody.test(line);
}
