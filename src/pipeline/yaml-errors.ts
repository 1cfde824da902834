import {
  type Alias,
  CST,
  type Document,
  type ErrorCode,
  isMap,
  isScalar,
  Lexer,
  type LineCounter,
  type Node,
  visit,
  type YAMLError,
  type YAMLMap,
} from 'yaml';
import { formatCount } from '../core/text.ts';
import { formatBytes, limits } from './limits.ts';
import { quote } from './problem.ts';

export interface YamlError {
  offset: number;
  message: string;
}

const maxYamlDepth = 200;
const tooDeep = 'The file is nested too deeply.';

/**
 * Text left by pasting or merging. The parser would report another error, or read it as part of a
 * key.
 */
const pasteErrors = [
  {
    pattern: /^ *(- *|\w+:)?[\u00a0\u3000]/m,
    message:
      'This line has no-break spaces or wide ones, as pasted text often does. Use plain spaces.',
  },
  {
    pattern: /^```/m,
    message: 'This line is a Markdown fence. Remove it, and the one that closes it.',
  },
  { pattern: /^<{7} /m, message: 'A merge conflict starts here. Resolve it.' },
];

const errorMessages: Partial<Record<ErrorCode, string>> = {
  TAB_AS_INDENT: 'This line is indented with a tab, which YAML forbids. Indent with spaces.',
  MULTIPLE_DOCS: "A second YAML document starts here. Remove this '---'.",
  BLOCK_AS_IMPLICIT_KEY:
    "This value holds ': ', or the next line is indented too far. Put the value in quotes, or line the keys up.",
  MULTILINE_IMPLICIT_KEY:
    "This line is neither 'key: value' nor '- item'. Look for a missing space or colon, or a wrong indent.",
  RESOURCE_EXHAUSTION: tooDeep,
};

/**
 * Returns an error if the text is too large to parse. The lexer is lazy, so it stops at the limit.
 */
export function findSizeError(text: string): string | undefined {
  if (text.length > limits.maxFileBytes)
    return `The file is larger than the limit of ${formatBytes(limits.maxFileBytes)}.`;
  if (text.length <= limits.maxYamlTokens) return undefined;
  let count = 0;
  for (const token of new Lexer().lex(text)) {
    if (token !== CST.SCALAR && !/^[\s#]/.test(token)) count++;
    if (count > limits.maxYamlTokens)
      return `The file has more than the limit of ${formatCount(limits.maxYamlTokens)} values and punctuation marks.`;
  }
  return undefined;
}

/** Finds a document's syntax errors, worded for someone who does not know YAML's grammar. */
export function findSyntaxErrors(
  document: Document,
  text: string,
  lineCounter: LineCounter,
): YamlError[] {
  for (const { pattern, message } of pasteErrors) {
    const offset = text.search(pattern);
    if (offset !== -1) return [{ offset, message }];
  }

  const [first] = document.errors;
  if (!first) return findStructureErrors(document, lineCounter);

  // The parser's later errors mostly follow from its first.
  const tabs = document.errors.filter((error) => error.code === 'TAB_AS_INDENT');
  return (tabs.length > 0 ? tabs : [first]).map((error) => describeParseError(error, text));
}

function createErrorAt({ range }: Node, message: string): YamlError {
  return { offset: range?.[0] ?? 0, message };
}

function describeParseError({ code, pos, message }: YAMLError, text: string): YamlError {
  const offset = Math.min(pos[0], text.trimEnd().length);
  return { offset, message: errorMessages[code] ?? `This is not valid YAML: ${message}.` };
}

function findStructureErrors(document: Document, lineCounter: LineCounter): YamlError[] {
  const errors: YamlError[] = [];
  visit(document, (_key, node, ancestors) => {
    if (ancestors.length > maxYamlDepth) {
      errors.push({ offset: 0, message: tooDeep });
      return visit.BREAK;
    }
    if (isMap(node)) errors.push(...findKeyErrors(node, lineCounter));
    return undefined;
  });
  return errors;
}

function findKeyErrors(map: YAMLMap, lineCounter: LineCounter): YamlError[] {
  if (map.items.length > limits.maxKeysInGroup) {
    return [
      createErrorAt(map, `This group has more than the limit of ${limits.maxKeysInGroup} keys.`),
    ];
  }
  const firstLines = new Map<unknown, number>();
  const errors: YamlError[] = [];
  for (const { key } of map.items) {
    if (!isScalar(key)) continue;
    const offset = key.range?.[0] ?? 0;
    const first = firstLines.get(key.value);
    if (first === undefined) firstLines.set(key.value, lineCounter.linePos(offset).line);
    else
      errors.push({
        offset,
        message: `Duplicate key ${quote(key.value)}, first given on line ${first}. Keep one.`,
      });
  }
  return errors;
}

/**
 * Each alias's target. Kept here because the library's `resolve` walks the whole document at every
 * call.
 */
export type AliasTargets = Map<Alias, Node>;

/**
 * Finds each alias's target, and stops at the first error. The library's own limit counts copies
 * and not their size, so it allows a thousand copies of a long list.
 */
export function resolveAliases(document: Document): { targets: AliasTargets; error?: YamlError } {
  const anchors = new Map<string, Node>();
  const targets: AliasTargets = new Map();
  /** For the document and each node in it, how much text its aliases expand to. */
  const copied = new Map<unknown, number>();
  let error: YamlError | undefined;

  function follow(alias: Alias, ancestors: readonly unknown[]): string | undefined {
    const target = anchors.get(alias.source);
    if (!target)
      return `${quote(`*${alias.source}`)} names no earlier anchor. If it is text, put it in quotes.`;
    if (ancestors.includes(target)) return 'This alias is inside its own anchor.';

    targets.set(alias, target);
    if (targets.size > limits.maxAliases)
      return `The file has more than the limit of ${formatCount(limits.maxAliases)} aliases.`;

    const size = getSourceLength(target) + (copied.get(target) ?? 0);
    for (const ancestor of ancestors) copied.set(ancestor, (copied.get(ancestor) ?? 0) + size);
    if ((copied.get(document) ?? 0) <= limits.maxFileBytes) return undefined;
    return `The aliases up to here stand for more than the limit of ${formatBytes(limits.maxFileBytes)} of text.`;
  }

  visit(document, {
    Value(_key, node) {
      if (node.anchor) anchors.set(node.anchor, node);
    },
    Alias(_key, alias, ancestors) {
      const message = follow(alias, ancestors);
      if (!message) return undefined;
      error = createErrorAt(alias, message);
      return visit.BREAK;
    },
  });
  return { targets, error };
}

function getSourceLength({ range }: Node): number {
  return range ? range[1] - range[0] : 0;
}
