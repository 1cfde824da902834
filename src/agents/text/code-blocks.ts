export interface CodeBlock {
  /** What follows the opening fence, such as `python`. */
  info: string;
  fence: string;
  lines: string[];
  /** The prose between the previous block and this one, without blank lines. */
  before: string[];
  closed: boolean;
}

const fenceLine = /^([ \t]*)(`{3,}|~{3,})([^`]*)$/;

/**
 * Finds a reply's fenced code blocks. Unlike in CommonMark, a fence that names a language opens a
 * nested block, since models write READMEs that way.
 */
export function parseCodeBlocks(text: string): CodeBlock[] {
  const blocks: CodeBlock[] = [];
  let before: string[] = [];
  let open: { block: CodeBlock; indent: string; depth: number } | undefined;

  for (const line of text.replace(/^\uFEFF/, '').split(/\r?\n/)) {
    const [, indent = '', fence = '', info = ''] = fenceLine.exec(line.trimEnd()) ?? [];
    if (!open) {
      if (fence) {
        open = {
          block: { info: info.trim(), fence, lines: [], before, closed: false },
          indent,
          depth: 1,
        };
        blocks.push(open.block);
        before = [];
      } else if (line.trim()) {
        before.push(line.trim());
      }
      continue;
    }
    if (fence.startsWith(open.block.fence) && indent.length <= open.indent.length)
      open.depth += info ? 1 : -1;
    if (open.depth > 0) {
      open.block.lines.push(line.startsWith(open.indent) ? line.slice(open.indent.length) : line);
    } else {
      open.block.closed = true;
      open = undefined;
    }
  }
  return blocks;
}

/** The paths that a block is given. More than one is a contradiction. */
export interface BlockPaths {
  paths: string[];
  /** The block's lines, without a first line that only names the file. */
  lines: string[];
}

const extensions = new Set(
  `
  bash bat c cc cfg cjs conf cpp cs css csv cts dart ex exs go gradle h hpp hs htm html in ini java js json jsonl jsx kt kts lua md
  mjs mod mts php pl properties proto ps1 py pyi r rb rs rst scala scss sh sql svelte svg swift tf toml ts tsx txt vue xml yaml yml
`
    .trim()
    .split(/\s+/),
);
const wellKnownFile =
  /^(Makefile|Dockerfile|Gemfile|Rakefile|Procfile|LICENSE|\.(env|editorconfig|\w+ignore|\w+rc))$/;
const libraryName = /^(Node|Next|Nuxt|Vue|React|Express|Three|Chart|D3)\.js$/;
const shellLanguage = /^(sh|bash|zsh|shell|console|powershell|cmd|output)$/i;
const maxLabelLength = 300;

const explicitLabel = /^(?:(?:new|updated) )?(?:file ?(?:name|path)?|path)(?: \d+)? ?: ?(\S+)$/i;
const looseLabel =
  /^(?:(?:\w+ )?(?:code|fix|fixes|module|file):? |(?:updated|create|fixed|corrected|new|final) )?(\S+)$/i;
// Only wording that promises a whole file: "add this to x.py" and "run x.py" introduce something
// else.
const introduction = new RegExp(
  "(?:^|[.!,] )(?:here is|here's|below is|(?:let's |we will |we'll )?create|save (?:this|it) as) " +
    '(?:(?:the|a|your|updated|complete|full|new|corrected|fixed|final|file|named|called|contents? of|version of) )*' +
    '(\\S+)(?: file| script)?(?: with the following (?:contents?|code))?$',
  'i',
);
const comment = /^(?:#+|\/\/|--|\/\*|<!--) ?(.+?) ?(?:\*\/|-->)?$/;

/** Finds a block's path: on the line above it, on its fence, or on its first line. */
export function findBlockPaths(block: CodeBlock): BlockPaths {
  const outside = [findPathAbove(block.before.at(-1) ?? ''), findPathOnFence(block.info)].filter(
    (path) => path !== undefined,
  );
  const first = (block.lines[0] ?? '').trim().slice(0, maxLabelLength);
  const commented = comment.exec(first)?.[1];
  // In a list of files or a document, a first line that looks like a path is content.
  const isText = outside.some(
    (path) => !/\w\.\w+$/.test(path) || /\.(md|txt|in|csv|rst)$/.test(path),
  );
  const isDiffHeader = block.lines[1]?.startsWith('+++ ');
  const inside = isText || isDiffHeader ? undefined : findPathInLabel(commented ?? first);

  const named = [...outside, ...(inside ? [inside] : [])].filter(
    (path) => !isCommandFor(block, path),
  );
  const paths = [...new Set(named)].filter(
    (path) => !named.some((other) => other.endsWith(`/${path}`)),
  );
  const isOwnComment =
    commented &&
    outside.length > 0 &&
    !paths[0]?.endsWith('.json') &&
    !block.lines[1]?.startsWith('#!');
  return { paths, lines: inside && !isOwnComment ? block.lines.slice(1) : block.lines };
}

/** Returns a plain relative path inside the project, or undefined. */
export function toRelativePath(text: string): string | undefined {
  const path = text.replace(/^(\.\/)+/, '');
  const isPlain = path
    .split('/')
    .every((part) => /^[\p{L}\p{N}_.@+[\]-]+$/u.test(part) && !/^-|\.$/.test(part));
  return isPlain && !/(^|\/)(path\/to|\.git)\//i.test(path) ? path : undefined;
}

/**
 * Returns the path only if it looks like a file's. `Calculator.add` and `Node.js` appear above
 * blocks too.
 */
export function toFilePath(text: string): string | undefined {
  const name = text.split('/').at(-1) ?? '';
  const extension = /.\.(\w+)$/.exec(name)?.[1] ?? '';
  return (extensions.has(extension) || wellKnownFile.test(name)) && !libraryName.test(text)
    ? toRelativePath(text)
    : undefined;
}

export function isShell(block: CodeBlock): boolean {
  return shellLanguage.test(block.info);
}

function findPathAbove(line: string): string | undefined {
  if (line.length > maxLabelLength) return undefined;
  return (
    findPathInLabel(line) ??
    keepIfVerbatim(toFilePath(introduction.exec(stripMarkup(line))?.[1] ?? ''), line)
  );
}

function findPathInLabel(line: string): string | undefined {
  const label = stripMarkup(line);
  const explicit = explicitLabel.exec(label)?.[1];
  return keepIfVerbatim(
    explicit ? toRelativePath(explicit) : toFilePath(looseLabel.exec(label)?.[1] ?? ''),
    line,
  );
}

/**
 * Returns the path only if the line really has it. Stripping Markdown must not turn `test_*.py`
 * into `test_.py`.
 */
function keepIfVerbatim(path: string | undefined, line: string): string | undefined {
  return path && line.replaceAll('\\_', '_').includes(path) ? path : undefined;
}

function findPathOnFence(info: string): string | undefined {
  const name = /^(?:[\w+]+[: ] ?)?(?:(?:title|file|filename|path)=)?["']?([^\s"']+)["']?$/.exec(
    info.slice(0, maxLabelLength),
  )?.[1];
  return toFilePath(name ?? '');
}

function stripMarkup(line: string): string {
  return line
    .replace(/^<file (?:path|name)=(.+)>$/, 'File: $1')
    .replace(/[`*"]/g, '')
    .replace(/\\_/g, '_')
    .replace(/^(?:(?:#+|[->=]+|\d+[.)]) )+/, '')
    .replace(/(?: \((?:new|updated|modified|fixed)(?: file)?\))?[\s:=-]*$/i, '')
    .replace(/\s+/g, ' ')
    .trim();
}

/** Whether the block is a command about the file, such as `python main.py`, and not its content. */
function isCommandFor(block: CodeBlock, path: string): boolean {
  if (isShell(block)) return /\w\.(?!(sh|bash|zsh|ps1|bat|env)$)\w+$/.test(path);
  const lines = block.lines.filter((line) => line.trim());
  return (
    lines.length === 1 &&
    /^(\$|python3?|node|pytest|go run|ruby|bash|sh) /.test(lines[0] ?? '') &&
    !path.endsWith('.sh')
  );
}
