import type { Block } from './blocks.ts';

/** The paths that a block is given. More than one is a contradiction. */
export interface Naming {
  paths: string[];
  /** The block's lines, less one that only named it. */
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
const productName = /^(Node|Next|Nuxt|Vue|React|Express|Three|Chart|D3)\.js$/;
const shellLanguage = /^(sh|bash|zsh|shell|console|powershell|cmd|output)$/i;
const longestLabel = 300;

const explicitLabel = /^(?:(?:new|updated) )?(?:file ?(?:name|path)?|path)(?: \d+)? ?: ?(\S+)$/i;
const looseLabel =
  /^(?:(?:\w+ )?(?:code|fix|fixes|module|file):? |(?:updated|create|fixed|corrected|new|final) )?(\S+)$/i;
// Only wording that promises a whole file: "add this to x.py" and "run x.py" introduce something else.
const introduction = new RegExp(
  "(?:^|[.!,] )(?:here is|here's|below is|(?:let's |we will |we'll )?create|save (?:this|it) as) " +
    '(?:(?:the|a|your|updated|complete|full|new|corrected|fixed|final|file|named|called|contents? of|version of) )*' +
    '(\\S+)(?: file| script)?(?: with the following (?:contents?|code))?$',
  'i',
);
const comment = /^(?:#+|\/\/|--|\/\*|<!--) ?(.+?) ?(?:\*\/|-->)?$/;

/** Models name a file on the line above its block, on the fence, or on the block's first line. */
export function namingOf(block: Block): Naming {
  const outside = [pathAbove(block.before.at(-1) ?? ''), pathOnFence(block.info)].filter(
    (path) => path !== undefined,
  );
  const first = (block.lines[0] ?? '').trim().slice(0, longestLabel);
  const commented = comment.exec(first)?.[1];
  // In a list of files or a document, a first line that looks like a path is content.
  const isText = outside.some(
    (path) => !/\w\.\w+$/.test(path) || /\.(md|txt|in|csv|rst)$/.test(path),
  );
  const isDiffHeader = block.lines[1]?.startsWith('+++ ');
  const inside = isText || isDiffHeader ? undefined : pathInLabel(commented ?? first);

  const named = [...outside, ...(inside ? [inside] : [])].filter((path) => !isAbout(block, path));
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

/** A plain path inside the project, or undefined. */
export function cleanPath(text: string): string | undefined {
  const path = text.replace(/^(\.\/)+/, '');
  const isPlain = path
    .split('/')
    .every((part) => /^[\p{L}\p{N}_.@+[\]-]+$/u.test(part) && !/^-|\.$/.test(part));
  return isPlain && !/(^|\/)(path\/to|\.git)\//i.test(path) ? path : undefined;
}

/** Unless it is called a file, a name must look like one: `Calculator.add` and `Node.js` head blocks too. */
export function filePath(text: string): string | undefined {
  const name = text.split('/').at(-1) ?? '';
  const extension = /.\.(\w+)$/.exec(name)?.[1] ?? '';
  return (extensions.has(extension) || wellKnownFile.test(name)) && !productName.test(text)
    ? cleanPath(text)
    : undefined;
}

export function isShell(block: Block): boolean {
  return shellLanguage.test(block.info);
}

function pathAbove(line: string): string | undefined {
  if (line.length > longestLabel) return undefined;
  return (
    pathInLabel(line) ?? asWritten(filePath(introduction.exec(undecorated(line))?.[1] ?? ''), line)
  );
}

function pathInLabel(line: string): string | undefined {
  const label = undecorated(line);
  const explicit = explicitLabel.exec(label)?.[1];
  return asWritten(
    explicit ? cleanPath(explicit) : filePath(looseLabel.exec(label)?.[1] ?? ''),
    line,
  );
}

/** Taking Markdown's marks away must not make a name, such as `test_.py` out of `test_*.py`. */
function asWritten(path: string | undefined, line: string): string | undefined {
  return path && line.replaceAll('\\_', '_').includes(path) ? path : undefined;
}

function pathOnFence(info: string): string | undefined {
  const name = /^(?:[\w+]+[: ] ?)?(?:(?:title|file|filename|path)=)?["']?([^\s"']+)["']?$/.exec(
    info.slice(0, longestLabel),
  )?.[1];
  return filePath(name ?? '');
}

function undecorated(line: string): string {
  return line
    .replace(/^<file (?:path|name)=(.+)>$/, 'File: $1')
    .replace(/[`*"]/g, '')
    .replace(/\\_/g, '_')
    .replace(/^(?:(?:#+|[->=]+|\d+[.)]) )+/, '')
    .replace(/(?: \((?:new|updated|modified|fixed)(?: file)?\))?[\s:=-]*$/i, '')
    .replace(/\s+/g, ' ')
    .trim();
}

/** Under a heading such as `main.py` there may stand the command that runs it. */
function isAbout(block: Block, path: string): boolean {
  if (isShell(block)) return /\w\.(?!(sh|bash|zsh|ps1|bat|env)$)\w+$/.test(path);
  const lines = block.lines.filter((line) => line.trim());
  return (
    lines.length === 1 &&
    /^(\$|python3?|node|pytest|go run|ruby|bash|sh) /.test(lines[0] ?? '') &&
    !path.endsWith('.sh')
  );
}
